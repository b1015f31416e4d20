#include "sim/agenda.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { ITEMS_PER_PERIOD = 2 };

struct agenda_waiter {
    struct agenda_item item;
    uint32_t next;
};

void agenda_begin(struct agenda *agenda, double duration, size_t expected)
{
    const size_t wanted = expected / ITEMS_PER_PERIOD;
    agenda->count = agenda->heap_count = agenda->waiter_count = 0;
    agenda->unused = agenda->present = 0;
    agenda->last = wanted < AGENDA_MAX_PERIODS ? (uint32_t)wanted : AGENDA_MAX_PERIODS - 1;
    agenda->periods_per_tick = (agenda->last + 1) / duration;
    memset(agenda->periods, 0, (agenda->last + 1) * sizeof *agenda->periods);
}

void agenda_free(struct agenda *agenda)
{
    free(agenda->heap);
    free(agenda->waiters);
}

static inline void rise_from(struct agenda_item *heap, size_t hole, const struct agenda_item *item)
{
    for (; hole > 0 && item->time < heap[(hole - 1) / 2].time; hole = (hole - 1) / 2)
        heap[hole] = heap[(hole - 1) / 2];
    heap[hole] = *item;
}

static inline void heap_add(struct agenda *agenda, const struct agenda_item *item)
{
    if (agenda->heap_count == agenda->heap_capacity)
        agenda->heap = memory_reserve(agenda->heap, &agenda->heap_capacity, agenda->heap_count + 1,
                                      sizeof *item);
    rise_from(agenda->heap, agenda->heap_count++, item);
}

/* Returns a link to a waiter that is free to use. */
static uint32_t claim_waiter(struct agenda *agenda)
{
    const uint32_t link = agenda->unused;
    if (link != 0) {
        agenda->unused = agenda->waiters[link - 1].next;
        return link;
    }
    if (agenda->waiter_count == agenda->waiter_capacity)
        agenda->waiters = memory_reserve(agenda->waiters, &agenda->waiter_capacity,
                                         agenda->waiter_count + 1, sizeof *agenda->waiters);
    return (uint32_t)++agenda->waiter_count;
}

void agenda_add(struct agenda *agenda, const struct agenda_item *item)
{
    const double exact = item->time * agenda->periods_per_tick;
    const uint32_t period = exact < agenda->last ? (uint32_t)exact : agenda->last;
    agenda->count++;
    if (period <= agenda->present) {
        heap_add(agenda, item);
        return;
    }
    const uint32_t link = claim_waiter(agenda);
    agenda->waiters[link - 1] = (struct agenda_waiter){*item, agenda->periods[period]};
    agenda->periods[period] = link;
}

static void open_next_period(struct agenda *agenda)
{
    for (uint32_t link = agenda->periods[++agenda->present]; link != 0;) {
        struct agenda_waiter *waiter = &agenda->waiters[link - 1];
        const uint32_t next = waiter->next;
        heap_add(agenda, &waiter->item);
        waiter->next = agenda->unused;
        agenda->unused = link;
        link = next;
    }
}

/* The hole goes all the way down, which takes no branch that is hard to predict. */
struct agenda_item agenda_take(struct agenda *agenda)
{
    while (agenda->heap_count == 0)
        open_next_period(agenda);
    struct agenda_item *heap = agenda->heap;
    const struct agenda_item first = heap[0];
    const size_t last = --agenda->heap_count;
    size_t hole = 0;
    for (size_t child = 1; child < last; child = 2 * hole + 1) {
        child += heap[child + 1].time < heap[child].time;
        heap[hole] = heap[child];
        hole = child;
    }
    rise_from(heap, hole, &heap[last]);
    agenda->count--;
    return first;
}

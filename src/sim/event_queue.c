#include "sim/event_queue.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { ITEMS_PER_PERIOD = 2 };

struct event_queue_waiter {
    struct queued_event item;
    uint32_t next;
};

void event_queue_begin(struct event_queue *queue, double duration, size_t expected)
{
    const size_t wanted = expected / ITEMS_PER_PERIOD;
    queue->count = queue->heap_count = queue->waiter_count = 0;
    queue->unused = queue->present = 0;
    queue->last = wanted < EVENT_QUEUE_MAX_PERIODS ? (uint32_t)wanted : EVENT_QUEUE_MAX_PERIODS - 1;
    queue->periods_per_tick = (queue->last + 1) / duration;
    memset(queue->periods, 0, (queue->last + 1) * sizeof *queue->periods);
}

void event_queue_free(struct event_queue *queue)
{
    free(queue->heap);
    free(queue->waiters);
}

static inline void rise_from(struct queued_event *heap, size_t hole,
                             const struct queued_event *item)
{
    for (; hole > 0 && item->time < heap[(hole - 1) / 2].time; hole = (hole - 1) / 2)
        heap[hole] = heap[(hole - 1) / 2];
    heap[hole] = *item;
}

static inline void heap_add(struct event_queue *queue, const struct queued_event *item)
{
    if (queue->heap_count == queue->heap_capacity)
        queue->heap =
            memory_reserve(queue->heap, &queue->heap_capacity, queue->heap_count + 1, sizeof *item);
    rise_from(queue->heap, queue->heap_count++, item);
}

/* Returns a link to a waiter that is free to use. */
static uint32_t claim_waiter(struct event_queue *queue)
{
    const uint32_t link = queue->unused;
    if (link != 0) {
        queue->unused = queue->waiters[link - 1].next;
        return link;
    }
    if (queue->waiter_count == queue->waiter_capacity)
        queue->waiters = memory_reserve(queue->waiters, &queue->waiter_capacity,
                                        queue->waiter_count + 1, sizeof *queue->waiters);
    return (uint32_t)++queue->waiter_count;
}

void event_queue_add(struct event_queue *queue, const struct queued_event *item)
{
    const double exact = item->time * queue->periods_per_tick;
    const uint32_t period = exact < queue->last ? (uint32_t)exact : queue->last;
    queue->count++;
    if (period <= queue->present) {
        heap_add(queue, item);
        return;
    }
    const uint32_t link = claim_waiter(queue);
    queue->waiters[link - 1] = (struct event_queue_waiter){*item, queue->periods[period]};
    queue->periods[period] = link;
}

static void open_next_period(struct event_queue *queue)
{
    for (uint32_t link = queue->periods[++queue->present]; link != 0;) {
        struct event_queue_waiter *waiter = &queue->waiters[link - 1];
        const uint32_t next = waiter->next;
        heap_add(queue, &waiter->item);
        waiter->next = queue->unused;
        queue->unused = link;
        link = next;
    }
}

/* The hole goes all the way down, which takes no branch that is hard to predict. */
struct queued_event event_queue_take(struct event_queue *queue)
{
    while (queue->heap_count == 0)
        open_next_period(queue);
    struct queued_event *heap = queue->heap;
    const struct queued_event first = heap[0];
    const size_t last = --queue->heap_count;
    size_t hole = 0;
    for (size_t child = 1; child < last; child = 2 * hole + 1) {
        child += heap[child + 1].time < heap[child].time;
        heap[hole] = heap[child];
        hole = child;
    }
    rise_from(heap, hole, &heap[last]);
    queue->count--;
    return first;
}

#include "sim/agenda.h"

#include "base/memory.h"

#include <stdlib.h>

void agenda_free(struct agenda *agenda)
{
    free(agenda->items);
}

static void rise_from(struct agenda_item *items, size_t hole, const struct agenda_item *item)
{
    for (; hole > 0 && item->time < items[(hole - 1) / 2].time; hole = (hole - 1) / 2)
        items[hole] = items[(hole - 1) / 2];
    items[hole] = *item;
}

void agenda_add(struct agenda *agenda, const struct agenda_item *item)
{
    agenda->items =
        memory_reserve(agenda->items, &agenda->capacity, agenda->count + 1, sizeof *agenda->items);
    rise_from(agenda->items, agenda->count++, item);
}

/* The hole sinks to a leaf before the last item fills it: that way no branch is hard to predict. */
struct agenda_item agenda_take(struct agenda *agenda)
{
    struct agenda_item *items = agenda->items;
    const struct agenda_item first = items[0], last = items[--agenda->count];
    size_t hole = 0;
    for (size_t child = 1; child < agenda->count; child = 2 * hole + 1) {
        child += items[child + 1].time < items[child].time;
        items[hole] = items[child];
        hole = child;
    }
    rise_from(items, hole, &last);
    return first;
}

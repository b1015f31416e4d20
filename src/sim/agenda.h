/* What is foreseen in a slice, in order of time: a binary heap. */
#ifndef SIM_AGENDA_H
#define SIM_AGENDA_H

#include <stddef.h>
#include <stdint.h>

struct agenda_item {
    double time;
    uint32_t ball, partner;
    uint32_t ball_stamp, partner_stamp; /* the item is void if either has changed */
};

/* An agenda starts zeroed. */
struct agenda {
    struct agenda_item *items;
    size_t count, capacity;
};

void agenda_free(struct agenda *agenda);
void agenda_add(struct agenda *agenda, const struct agenda_item *item);

/* Removes the earliest item. There must be one. */
struct agenda_item agenda_take(struct agenda *agenda);

#endif

/*
 * What is foreseen in a slice, in order of time. The slice is cut into short periods. Items of a
 * later period wait unsorted, so the heap that sorts the present one stays small.
 */
#ifndef SIM_AGENDA_H
#define SIM_AGENDA_H

#include <stddef.h>
#include <stdint.h>

enum { AGENDA_MAX_PERIODS = 2048 };

struct agenda_item {
    double time;
    uint32_t ball, partner;
    uint32_t ball_stamp, partner_stamp; /* the item is void if either has changed */
};

/* An agenda starts zeroed. Lists are linked by index plus one, and end with 0. */
struct agenda {
    size_t count; /* of all the items not yet taken */

    struct agenda_item *heap;
    size_t heap_count, heap_capacity;

    struct agenda_waiter *waiters;
    size_t waiter_count, waiter_capacity;
    uint32_t unused;                      /* a list of waiters */
    uint32_t periods[AGENDA_MAX_PERIODS]; /* a list for each */
    uint32_t present, last;               /* periods */
    double periods_per_tick;
};

/* Empties it, for times from 0 to `duration` and about that many items. */
void agenda_begin(struct agenda *agenda, double duration, size_t expected);
void agenda_free(struct agenda *agenda);
void agenda_add(struct agenda *agenda, const struct agenda_item *item);

/* Removes the earliest item. There must be one. */
struct agenda_item agenda_take(struct agenda *agenda);

#endif

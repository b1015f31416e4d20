/*
 * What is predicted in a substep, in order of time. The substep is cut into short periods. Items of
 * a later period wait unsorted, so the heap that sorts the present one stays small.
 */
#ifndef SIM_EVENT_QUEUE_H
#define SIM_EVENT_QUEUE_H

#include <stddef.h>
#include <stdint.h>

enum { EVENT_QUEUE_MAX_PERIODS = 2048 };

struct queued_event {
    double time;
    uint32_t ball, partner;
    uint32_t ball_stamp, partner_stamp; /* the item is void if either has changed */
};

/* An event queue starts zeroed. Lists are linked by index plus one, and end with 0. */
struct event_queue {
    size_t count; /* of all the items not yet taken */

    struct queued_event *heap;
    size_t heap_count, heap_capacity;

    struct event_queue_waiter *waiters;
    size_t waiter_count, waiter_capacity;
    uint32_t unused;                           /* a list of waiters */
    uint32_t periods[EVENT_QUEUE_MAX_PERIODS]; /* a list for each */
    uint32_t present, last;                    /* periods */
    double periods_per_tick;
};

/* Empties it, for times from 0 to `duration` and about that many items. */
void event_queue_begin(struct event_queue *queue, double duration, size_t expected);
void event_queue_free(struct event_queue *queue);
void event_queue_add(struct event_queue *queue, const struct queued_event *item);

/* Removes the earliest item. There must be one. */
struct queued_event event_queue_take(struct event_queue *queue);

#endif

/* Balls that rest on each other form an island, which falls asleep and wakes as one. */
#ifndef SIM_SLEEP_H
#define SIM_SLEEP_H

#include "sim/contacts.h"

struct sleeper {
    struct vector spot; /* where it has been lying */
    uint32_t calm_ticks;
    uint32_t parent; /* towards the root of its island; itself between ticks */
};

void sleep_wake(struct sleeper *sleepers, struct body *balls, uint32_t ball);

/* Joins the islands of the balls in contact, and marks those balls as touched. */
void sleep_join(struct sleeper *sleepers, struct body *balls, const struct contact_list *contacts);

/* Ends a tick: decides which balls are asleep, and stops them. */
void sleep_decide(struct sleeper *sleepers, const struct slice *slice);

#endif

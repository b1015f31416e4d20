/* The resting contacts of a substep: bodies that touch and do not bounce. */
#ifndef SIM_CONTACT_H
#define SIM_CONTACT_H

#include "sim/substep.h"

/* A contact between two balls belongs to the smaller, or else to the first. */
struct contact {
    uint32_t ball, partner;
    struct vector normal; /* from the ball to its partner */
    float gap;            /* below 0 for an overlap */
    float
        push; /* the speed of approach it takes away in a substep, over the length of the substep */
    uint32_t next; /* of the same ball: an index plus one, or 0 */
    bool has_acted;
};

/* The contacts that belong to one ball. */
struct contact_chain {
    uint32_t first;
    uint16_t length;
    uint16_t deep; /* overlaps with balls */
};

struct contact_list {
    struct contact *items;
    size_t count, capacity;
    struct contact_chain *chains; /* for each ball */
};

/* Starts zeroed. */
struct contacts {
    struct contact_list now, before;
};

/* Call whenever balls were added. */
void contacts_resize(struct contacts *contacts, size_t old_balls, size_t balls);
void contacts_free(struct contacts *contacts);

void contacts_begin_substep(struct contacts *contacts);

/* Lists the walls that a ball rests on. */
void contacts_consider_walls(struct contacts *contacts, const struct substep *substep,
                             uint32_t ball);

/* Lists the pair if it rests or overlaps. A ball with many deep overlaps is marked as deeply
 * overlapping. */
void contacts_consider(struct contacts *contacts, const struct substep *substep, uint32_t ball,
                       uint32_t partner);

#endif

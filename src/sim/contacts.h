/* The resting contacts of a slice: bodies that touch and do not bounce. */
#ifndef SIM_CONTACTS_H
#define SIM_CONTACTS_H

#include "sim/slice.h"

/* A ball lists each contact with a peg or a wall, and about half of those with balls. */
enum { CONTACTS_PER_BALL = 12 };

struct contact {
    uint32_t ball, partner;
    struct vector normal; /* from the ball to its partner */
    double gap;           /* below 0 for an overlap */
    double push;          /* the speed of approach that it takes away in each substep */
};

struct contact_list {
    struct contact *items;
    size_t count, capacity;
    uint32_t *firsts; /* for each ball, where its contacts begin if it has any */
};

/* Starts zeroed. */
struct contacts {
    struct contact_list now, before;
    size_t ball_first; /* of the ball being listed */
    int ball_deep;     /* how many deep overlaps it has */
};

/* Call whenever balls were added. */
void contacts_resize(struct contacts *contacts, size_t old_balls, size_t balls);
void contacts_free(struct contacts *contacts);

void contacts_begin_slice(struct contacts *contacts);

/* Starts on a ball, and lists the walls that it rests on. */
void contacts_begin_ball(struct contacts *contacts, const struct slice *slice, uint32_t ball);

/* Lists the pair if it rests or overlaps. A ball with many deep overlaps is marked as buried. */
void contacts_consider(struct contacts *contacts, const struct slice *slice, uint32_t ball,
                       uint32_t partner);

#endif

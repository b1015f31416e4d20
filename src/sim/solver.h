/* Steps a world that is more than the one-ball rule: many balls, pegs, gravity or losses. */
#ifndef SIM_SOLVER_H
#define SIM_SOLVER_H

#include "sim/world.h"

struct solver *solver_create(void);
void solver_destroy(struct solver *solver);

/* Of all that bears on later ticks. Its size is added to `*bytes`. */
struct solver *solver_copy(const struct solver *solver, size_t *bytes);

void solver_allow_vectors(struct solver *solver, bool allowed);

void solver_note_balls_changed(struct solver *solver);
void solver_note_pegs_changed(struct solver *solver);
void solver_wake(struct solver *solver, uint32_t number);
void solver_wake_all(struct solver *solver);

/* Moves the balls, already slowed by friction, by one tick. True if they have come to rest. */
bool solver_step(struct solver *solver, struct world *world);

#endif

/* The passes over every ball that start and end a tick and a substep. */
#ifndef SIM_INTEGRATE_H
#define SIM_INTEGRATE_H

#include "sim/substep.h"

/* Copies each ball's place and velocity to its body. Returns the sum of their speeds. */
double integrate_load(struct body *bodies, const struct world *world);

/* Gives each body its path through the substep, and its velocity at the end. */
void integrate_velocities(const struct substep *substep);

/* Moves each body along its path until `end`, and lets its counts of impacts fade. */
void integrate_positions(const struct substep *substep, double end);

/* Rounds each body into its ball. True if every ball is at rest. */
bool integrate_store(struct body *bodies, struct world *world);

#endif

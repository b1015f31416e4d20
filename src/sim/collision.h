/* One impact: the textbook impulse, and what becomes of balls that have no room to bounce. */
#ifndef SIM_COLLISION_H
#define SIM_COLLISION_H

#include "sim/substep.h"

/* Changes the lines of a ball and its partner, which touch at that time, and reports the impact. */
void collide(const struct substep *substep, uint32_t ball, struct partner partner, double time);

#endif

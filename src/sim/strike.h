/* One impact: the textbook impulse, and what becomes of balls that have no room to bounce. */
#ifndef SIM_STRIKE_H
#define SIM_STRIKE_H

#include "sim/slice.h"

/* Changes the lines of a ball and its partner, which touch at that time, and reports the impact. */
void strike(const struct slice *slice, uint32_t ball, uint32_t partner, double time);

#endif

/* What becomes of the balls that a smaller world leaves outside. */
#ifndef SIM_RESIZE_H
#define SIM_RESIZE_H

#include "sim/world.h"

/*
 * Moves each to the nearest place inside. Balls that would crush each other there lose speed, so
 * in a world of perfect bounces they go on to free places nearby, as far as there are any.
 */
void resize_bring_inside(struct world *world);

#endif

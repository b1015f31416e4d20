/* The world's account of what the last step did. */
#ifndef SIM_REPORT_H
#define SIM_REPORT_H

#include "sim/world.h"

static inline void report_impact(struct world *world, const struct impact *impact)
{
    world->hits[impact->ball] |= (uint8_t)impact->hit;
    if (impact->hit == HIT_BALL)
        world->hits[impact->other] |= HIT_BALL;
    if (world->impact_count < WORLD_MAX_IMPACTS)
        world->impacts[world->impact_count++] = *impact;
    world->impacts_total++;
}

#endif

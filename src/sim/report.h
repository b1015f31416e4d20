/* The world's account of what the last step did. */
#ifndef SIM_REPORT_H
#define SIM_REPORT_H

#include "base/memory.h"
#include "sim/world.h"

static inline void report_append(struct world *world, const struct impact *impact)
{
    if (world->logged_count == world->impact_capacity)
        world->impacts = memory_reserve(world->impacts, &world->impact_capacity,
                                        world->logged_count + 1, sizeof *impact);
    world->impacts[world->logged_count++] = *impact;
}

static inline void report_impact(struct world *world, const struct impact *impact)
{
    world->hits[impact->ball] |= (uint16_t)impact->hit;
    if (impact->hit == HIT_BALL)
        world->hits[impact->other] |= HIT_BALL;
    else if (impact->hit < HIT_BALL)
        world->wall_impulse += impact->change * (double)world->balls[impact->ball].mass;
    world->impacts_total++;
    if (world->impact_count < WORLD_MAX_IMPACTS)
        world->impact_count++;
    else if (!world->logs_impacts)
        return;
    report_append(world, impact);
}

#endif

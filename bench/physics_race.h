/* Times engines against each other, on a machine whose speed varies from moment to moment. */
#ifndef BENCH_PHYSICS_RACE_H
#define BENCH_PHYSICS_RACE_H

#include "bench/physics_engine.h"

struct entrant {
    const struct engine *engine;
    const struct world *start;
    int ticks;

    /* Set by race(). */
    double us_per_tick;                 /* of its fastest run, counting only the steps */
    double energy_change;               /* as a share of the energy at the start */
    double worst_overlap, last_overlap; /* of twenty looks, in radii */
    int64_t spent_us;
};

/* Runs them in turns, each up to fifteen times or until it has had a second and a half. */
void race(struct entrant *entrants, size_t count);

#endif

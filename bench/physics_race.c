#include "bench/physics_race.h"

#include "base/clock.h"
#include "base/memory.h"
#include "tests/sim/measure.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LOOKS = 20, ROUNDS = 15 };

#define ALLOWANCE_US (3 * US_PER_SECOND / 2)

static void run_once(struct entrant *entrant)
{
    const struct engine *engine = entrant->engine;
    const struct world *start = entrant->start;
    struct world seen = {.rules = start->rules, .ball_count = start->ball_count};
    seen.balls = memory_zeroed(seen.ball_count, sizeof *seen.balls);
    memcpy(seen.balls, start->balls, seen.ball_count * sizeof *seen.balls);

    void *state = engine->create(start);
    int64_t taken_us = 0;
    for (int look = 1, tick = 0; look <= LOOKS; look++) {
        const int64_t began_us = clock_now_us();
        for (; tick < entrant->ticks * look / LOOKS; tick++)
            engine->step(state);
        taken_us += clock_now_us() - began_us;
        engine->read(state, seen.balls);
        entrant->last_overlap = measure_overlap(&seen);
        entrant->worst_overlap = fmax(entrant->worst_overlap, entrant->last_overlap);
    }
    entrant->energy_change = measure_energy(&seen) / measure_energy(start) - 1;
    entrant->us_per_tick = fmin(entrant->us_per_tick, (double)taken_us / entrant->ticks);
    entrant->spent_us += taken_us;
    engine->destroy(state);
    free(seen.balls);
}

void race(struct entrant *entrants, size_t count)
{
    for (size_t i = 0; i < count; i++)
        entrants[i].us_per_tick = HUGE_VAL;
    for (int round = 0; round < ROUNDS; round++)
        for (size_t i = 0; i < count; i++)
            if (entrants[i].spent_us < ALLOWANCE_US)
                run_once(&entrants[i]);
}

/* bench/physics [NAME]...: the engine alone, beside whichever peers configure found. */
#include "base/memory.h"
#include "bench/physics_race.h"
#include "bench/report.h"
#include "tests/sim/worlds.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { CROWD = 10000, CROWD_TICKS = 200, FIRST_PEER = 2 };

static const struct engine *const engines[] = {
    &engine_own,           &engine_own_scalar,
#ifdef HAVE_CHIPMUNK
    &engine_chipmunk_tree, &engine_chipmunk_hash,
#endif
#ifdef HAVE_BOX2D
    &engine_box2d,
#endif
};

static void compare(const struct world *start, int ticks, double target)
{
    struct entrant entrants[COUNT_OF(engines)];
    for (size_t i = 0; i < COUNT_OF(engines); i++)
        entrants[i] = (struct entrant){.engine = engines[i], .start = start, .ticks = ticks};
    race(entrants, COUNT_OF(engines));

    printf("  %5zu balls, %4d ticks    %12s %15s %14s %11s\n", start->ball_count, ticks,
           "us a tick", "energy", "worst overlap", "at the end");
    double peer_us = HUGE_VAL;
    for (size_t i = 0; i < COUNT_OF(engines); i++) {
        const struct entrant *row = &entrants[i];
        printf("    %-24s %12.1f %+14.6f%% %13.4f%% %10.4f%%\n", row->engine->name,
               row->us_per_tick, 100 * row->energy_change, 100 * row->worst_overlap,
               100 * row->last_overlap);
        peer_us = i >= FIRST_PEER ? fmin(peer_us, row->us_per_tick) : peer_us;
    }
    if (isinf(peer_us))
        puts("  not compared: install libchipmunk-dev and libbox2d-dev, and configure again");
    else
        report("speed, against the faster peer", peer_us / entrants[0].us_per_tick, "times",
               AT_LEAST, target);
}

static void bench_gas(void)
{
    for (size_t count = 100; count <= CROWD; count *= 10) {
        struct world gas = worlds_gas(count, 1);
        compare(&gas, count < CROWD ? 2000 : CROWD_TICKS, 4);
        world_free(&gas);
    }
}

/* A pile that is asleep costs nothing, so only the ticks before that are compared. */
static void bench_pile(void)
{
    struct world pile = worlds_pile(1000, 1), trial = worlds_pile(1000, 1);
    compare(&pile, worlds_run_to_rest(&trial, 6000), 3);
    world_free(&pile);
    world_free(&trial);
}

static struct world crowd_with(float speed, float radius, float mass)
{
    struct world world = worlds_empty(1, 0, 1);
    world_add_ball(&world, &(struct ball){.x = 400,
                                          .y = 300,
                                          .dx = 0.8F * speed,
                                          .dy = 0.6F * speed,
                                          .radius = radius,
                                          .mass = mass});
    worlds_cover(&world, CROWD - 1, 0.2, 1);
    return world;
}

static void bench_scale(void)
{
    enum { FEW, MANY, FAST, BULLET, LARGE, HOT, PILE, WORLDS };
    const float radius = 1.748F, mass = radius * radius; /* of the crowd's own balls */
    struct world worlds[WORLDS] = {
        [FEW] = worlds_gas(CROWD / 10, 1),       [MANY] = worlds_gas(CROWD, 1),
        [FAST] = crowd_with(100, radius, mass),  [BULLET] = crowd_with(5000, radius, mass / 10000),
        [LARGE] = crowd_with(1, 150, 150 * 150), [HOT] = crowd_with(1000, radius, mass),
        [PILE] = worlds_pile(CROWD, 1),
    };
    struct entrant entrants[WORLDS];
    for (size_t i = 0; i < WORLDS; i++)
        entrants[i] =
            (struct entrant){.engine = &engine_own, .start = &worlds[i], .ticks = CROWD_TICKS};
    race(entrants, WORLDS);

    double us[WORLDS], impacts[WORLDS], each_ns[WORLDS];
    for (size_t i = 0; i < WORLDS; i++) {
        us[i] = entrants[i].us_per_tick;
        impacts[i] = (double)worlds_run(&worlds[i], CROWD_TICKS) / CROWD_TICKS;
        each_ns[i] = 1000 * us[i] / ((double)worlds[i].ball_count + impacts[i]);
        world_free(&worlds[i]);
    }
    report("a tick of 10,000 balls", us[MANY] / 1000, "ms", UNDER, 2.5);
    remark("each ball and impact, of 1,000", each_ns[FEW], "ns");
    remark("each ball and impact, of 10,000", each_ns[MANY], "ns");
    report("the second against the first", each_ns[MANY] / each_ns[FEW], "times", AT_MOST, 2);
    report("with one ball of radius 150", us[LARGE] / us[MANY], "times", AT_MOST, 2);
    report("with one ball at 100 px/tick", us[FAST] / us[MANY], "times", AT_MOST, 2);
    report("with a light one at 5,000 px/tick", us[BULLET] / us[MANY], "times", AT_MOST, 2);
    /* This one has 37 times the energy of all the others, and soon shares it out. */
    report("with one ball at 1,000 px/tick", us[HOT] / us[MANY], "times", AT_MOST, 2);
    remark("  which heats the gas: impacts", impacts[HOT] / impacts[MANY], "times");
    remark("a tick of a falling pile of 10,000", us[PILE] / 1000, "ms");
}

static const struct benchmark benchmarks[] = {
    {"gas", "Equal balls covering 20%, with no losses", bench_gas},
    {"pile", "Equal balls covering 40%, gravity 0.025, restitution 0.5", bench_pile},
    {"scale", "How the cost of the gas grows", bench_scale},
};

int main(int argc, char **argv)
{
#ifdef HAVE_CHIPMUNK
    puts("Debian's Chipmunk is a debug build, and slower than a release build of it.");
#endif
    run_benchmarks(benchmarks, COUNT_OF(benchmarks), argv + (argc > 0));
    return EXIT_SUCCESS;
}

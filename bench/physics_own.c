/* The game's engine, with and without vector instructions. */
#include "base/memory.h"
#include "bench/physics_engine.h"

#include <stdlib.h>
#include <string.h>

static void *create(const struct world *start)
{
    struct world *world = memory_zeroed(1, sizeof *world);
    world_init(world, &start->rules);
    for (size_t i = 0; i < start->ball_count; i++)
        world_add_ball(world, &start->balls[i]);
    return world;
}

static void *create_scalar(const struct world *start)
{
    struct world *world = create(start);
    world_allow_vectors(world, false);
    return world;
}

static void step(void *state)
{
    world_step(state);
}

static void read_balls(void *state, struct ball *balls)
{
    const struct world *world = state;
    memcpy(balls, world->balls, world->ball_count * sizeof *balls);
}

static void destroy(void *state)
{
    world_free(state);
    free(state);
}

const struct engine engine_own = {"happyball", create, step, read_balls, destroy};
const struct engine engine_own_scalar = {"happyball, scalar", create_scalar, step, read_balls,
                                         destroy};

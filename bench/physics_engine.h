/* An engine under comparison. Each starts from a copy of the same world. */
#ifndef BENCH_PHYSICS_ENGINE_H
#define BENCH_PHYSICS_ENGINE_H

#include "sim/world.h"

/* The peers think in seconds, and their defaults suit the game's usual tick. */
#define ENGINE_TICK_SECONDS 0.005

struct engine {
    const char *name;
    void *(*create)(const struct world *start);
    void (*step)(void *state);
    void (*read)(void *state, struct ball *balls); /* sets the positions and velocities */
    void (*destroy)(void *state);
};

extern const struct engine engine_own, engine_own_scalar;
extern const struct engine engine_chipmunk_tree, engine_chipmunk_hash, engine_box2d;

#endif

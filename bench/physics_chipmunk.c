/* Chipmunk, in pixels and seconds, with each of its two broad phases. */
#include "base/memory.h"
#include "bench/physics_engine.h"

#include <chipmunk/chipmunk.h>
#include <stdlib.h>

enum { WALLS = 4, WALL_RADIUS_PX = 20, HASH_CELLS_PER_BALL = 10 };

struct chipmunk {
    cpSpace *space;
    cpShape **shapes; /* the balls, then the walls */
    size_t ball_count;
};

static cpShape *add_ball(cpSpace *space, const struct ball *ball)
{
    cpBody *body = cpSpaceAddBody(space, cpBodyNew((double)ball->mass, HUGE_VAL));
    cpBodySetPosition(body, cpv((double)ball->x, (double)ball->y));
    cpBodySetVelocity(body,
                      cpvmult(cpv((double)ball->dx, (double)ball->dy), 1 / ENGINE_TICK_SECONDS));
    return cpSpaceAddShape(space, cpCircleShapeNew(body, (double)ball->radius, cpvzero));
}

static cpShape *add_wall(cpSpace *space, const struct world_rules *rules, size_t wall)
{
    const double near = -WALL_RADIUS_PX;
    const double right = (double)rules->width - near, bottom = (double)rules->height - near;
    const cpVect corners[WALLS] = {{near, near}, {right, near}, {right, bottom}, {near, bottom}};
    return cpSpaceAddShape(space, cpSegmentShapeNew(cpSpaceGetStaticBody(space), corners[wall],
                                                    corners[(wall + 1) % WALLS], WALL_RADIUS_PX));
}

static void *create_with_tree(const struct world *start)
{
    const size_t count = start->ball_count;
    struct chipmunk *chipmunk = memory_zeroed(1, sizeof *chipmunk);
    *chipmunk =
        (struct chipmunk){cpSpaceNew(), memory_zeroed(count + WALLS, sizeof(cpShape *)), count};
    const double gravity = (double)start->rules.gravity / ENGINE_TICK_SECONDS / ENGINE_TICK_SECONDS;
    cpSpaceSetGravity(chipmunk->space, cpv(0, gravity));
    if (gravity != 0)
        cpSpaceSetSleepTimeThreshold(chipmunk->space, 0.5);
    for (size_t i = 0; i < count + WALLS; i++) {
        chipmunk->shapes[i] = i < count ? add_ball(chipmunk->space, &start->balls[i])
                                        : add_wall(chipmunk->space, &start->rules, i - count);
        /* It multiplies the two shapes' values. */
        cpShapeSetElasticity(chipmunk->shapes[i], sqrt((double)start->rules.restitution));
    }
    return chipmunk;
}

static void *create_with_hash(const struct world *start)
{
    struct chipmunk *chipmunk = create_with_tree(start);
    cpSpaceUseSpatialHash(chipmunk->space, 4 * (double)start->balls[0].radius,
                          HASH_CELLS_PER_BALL * (int)start->ball_count);
    return chipmunk;
}

static void step(void *state)
{
    const struct chipmunk *chipmunk = state;
    cpSpaceStep(chipmunk->space, ENGINE_TICK_SECONDS);
}

static void read_balls(void *state, struct ball *balls)
{
    const struct chipmunk *chipmunk = state;
    for (size_t i = 0; i < chipmunk->ball_count; i++) {
        const cpBody *body = cpShapeGetBody(chipmunk->shapes[i]);
        const cpVect place = cpBodyGetPosition(body);
        const cpVect velocity = cpvmult(cpBodyGetVelocity(body), ENGINE_TICK_SECONDS);
        balls[i].x = (float)place.x;
        balls[i].y = (float)place.y;
        balls[i].dx = (float)velocity.x;
        balls[i].dy = (float)velocity.y;
    }
}

static void destroy(void *state)
{
    struct chipmunk *chipmunk = state;
    cpSpaceFree(chipmunk->space);
    for (size_t i = 0; i < chipmunk->ball_count + WALLS; i++) {
        cpBody *body = cpShapeGetBody(chipmunk->shapes[i]);
        cpShapeFree(chipmunk->shapes[i]);
        if (i < chipmunk->ball_count)
            cpBodyFree(body);
    }
    free(chipmunk->shapes);
    free(chipmunk);
}

const struct engine engine_chipmunk_tree = {"Chipmunk, tree", create_with_tree, step, read_balls,
                                            destroy};
const struct engine engine_chipmunk_hash = {"Chipmunk, hash", create_with_hash, step, read_balls,
                                            destroy};

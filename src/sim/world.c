#include "sim/world.h"

#include "base/memory.h"
#include "sim/motion.h"

#include <stdlib.h>
#include <string.h>

/* Far beyond any use, and small enough that its square is finite in single precision. */
#define TOP_SPEED_PX 1e12F

static float clamp(float value, float low, float high)
{
    return value > high ? high : value > low ? value : low;
}

static float tame(float velocity)
{
    return isnan(velocity) || velocity == 0 ? 0.0F : clamp(velocity, -TOP_SPEED_PX, TOP_SPEED_PX);
}

static void move_inside(struct ball *ball, const struct world_rules *rules)
{
    ball->x = clamp(ball->x, ball->radius, motion_limit(rules->width, ball->radius));
    ball->y = clamp(ball->y, ball->radius, motion_limit(rules->height, ball->radius));
}

void world_init(struct world *world, const struct world_rules *rules)
{
    *world = (struct world){
        .rules = *rules,
        .impacts = memory_resize(NULL, WORLD_MAX_IMPACTS, sizeof *world->impacts),
    };
}

void world_free(struct world *world)
{
    free(world->balls);
    free(world->pegs);
    free(world->hits);
    free(world->impacts);
    *world = (struct world){0};
}

void world_set_rules(struct world *world, const struct world_rules *rules)
{
    world->rules = *rules;
    for (size_t i = 0; i < world->ball_count; i++)
        move_inside(&world->balls[i], rules);
}

bool world_add_ball(struct world *world, const struct ball *ball)
{
    const float diameter = ball->radius + ball->radius;
    if (world->ball_count == WORLD_MAX_BALLS || diameter > world->rules.width ||
        diameter > world->rules.height)
        return false;

    struct ball added = *ball;
    move_inside(&added, &world->rules);
    added.dx = tame(added.dx);
    added.dy = tame(added.dy);
    if (world->ball_count == world->ball_capacity) {
        world->balls = memory_reserve(world->balls, &world->ball_capacity, world->ball_count + 1,
                                      sizeof *world->balls);
        world->hits = memory_resize(world->hits, world->ball_capacity, sizeof *world->hits);
    }
    world->hits[world->ball_count] = 0;
    world->balls[world->ball_count++] = added;
    return true;
}

bool world_add_peg(struct world *world, const struct peg *peg)
{
    if (world->peg_count == WORLD_MAX_PEGS)
        return false;
    const struct peg added = *peg;
    world->pegs = memory_reserve(world->pegs, &world->peg_capacity, world->peg_count + 1,
                                 sizeof *world->pegs);
    world->pegs[world->peg_count++] = added;
    return true;
}

void world_remove_peg(struct world *world, size_t peg)
{
    world->peg_count--;
    memmove(&world->pegs[peg], &world->pegs[peg + 1],
            (world->peg_count - peg) * sizeof *world->pegs);
}

void world_set_velocity(struct world *world, size_t ball, float dx, float dy)
{
    world->balls[ball].dx = tame(dx);
    world->balls[ball].dy = tame(dy);
}

void world_step(struct world *world)
{
    world->impact_count = world->impacts_total = 0;
    world->cut_short = false;
    for (uint32_t i = 0; i < world->ball_count; i++) {
        struct ball *ball = &world->balls[i];
        world->hits[i] = 0;
        ball->dx = motion_flush(ball->dx * world->rules.friction);
        ball->dy = motion_flush(ball->dy * world->rules.friction);
        motion_move_and_report(world, i);
    }
}

bool world_at_rest(const struct world *world)
{
    for (size_t i = 0; i < world->ball_count; i++)
        if (world->balls[i].dx != 0 || world->balls[i].dy != 0)
            return false;
    return true;
}

/* FNV-1a, a 32-bit word at a time so that byte order does not matter. */
uint64_t world_hash(const struct world *world)
{
    uint64_t hash = UINT64_C(0xcbf29ce484222325);
    for (size_t i = 0; i < world->ball_count; i++) {
        const struct ball *ball = &world->balls[i];
        const float state[] = {ball->x, ball->y, ball->dx, ball->dy};
        uint32_t words[COUNT_OF(state)];
        memcpy(words, state, sizeof words);
        for (size_t word = 0; word < COUNT_OF(words); word++)
            hash = (hash ^ words[word]) * UINT64_C(0x100000001b3);
    }
    return hash;
}

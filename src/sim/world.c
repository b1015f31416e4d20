#include "sim/world.h"

#include "base/memory.h"
#include "sim/motion.h"
#include "sim/solver.h"

#include <stdlib.h>
#include <string.h>

/* No trace shows -0. */
static float clamp_speed(float velocity)
{
    return isnan(velocity) || velocity == 0 ? 0.0F : motion_clamp_speed(velocity);
}

static void move_inside(struct ball *ball, const struct world_rules *rules)
{
    ball->x = motion_clamp(ball->x, ball->radius, motion_limit(rules->width, ball->radius));
    ball->y = motion_clamp(ball->y, ball->radius, motion_limit(rules->height, ball->radius));
}

const char *hit_name(enum hit hit)
{
    static const char *const names[] = {"left", "right", "top", "bottom", "ball",
                                        "peg",  "line",  "arc", "drain"};
    return names[__builtin_ctz(hit)];
}

static void note(struct world *world, enum solver_change change)
{
    world->is_settled = false;
    world->wall_force = 0;
    solver_note(world->solver, change);
}

void world_init(struct world *world, const struct world_rules *rules)
{
    *world = (struct world){
        .rules = *rules,
        .format = format_numbered(FORMAT_NEWEST),
        .solver = solver_create(),
    };
}

void world_free(struct world *world)
{
    free(world->balls);
    free(world->pegs);
    free(world->hits);
    free(world->impacts);
    solver_destroy(world->solver);
    *world = (struct world){0};
}

size_t world_copy(struct world *copy, const struct world *world)
{
    size_t bytes = 0;
    *copy = *world;
    copy->balls = MEMORY_COPY(world->balls, world->ball_count, &bytes);
    copy->hits = MEMORY_COPY(world->hits, world->ball_count, &bytes);
    copy->ball_capacity = world->ball_count;
    copy->pegs = MEMORY_COPY(world->pegs, world->peg_count, &bytes);
    copy->peg_capacity = world->peg_count;
    copy->impacts = NULL;
    copy->impact_count = copy->logged_count = copy->impact_capacity = 0;
    copy->solver = solver_copy(world->solver, &bytes);
    return bytes;
}

void world_set_rules(struct world *world, const struct world_rules *rules)
{
    world->rules = *rules;
    for (size_t i = 0; i < world->ball_count; i++)
        move_inside(&world->balls[i], rules);
    note(world, SOLVER_RULES);
}

bool world_add_ball(struct world *world, const struct ball *ball)
{
    const float diameter = ball->radius + ball->radius;
    if (world->ball_count == WORLD_MAX_BALLS || world->next_number == UINT32_MAX ||
        diameter > world->rules.width || diameter > world->rules.height)
        return false;

    struct ball added = *ball;
    added.number = world->next_number++;
    move_inside(&added, &world->rules);
    added.dx = clamp_speed(added.dx);
    added.dy = clamp_speed(added.dy);
    if (world->ball_count == world->ball_capacity) {
        world->balls = memory_reserve(world->balls, &world->ball_capacity, world->ball_count + 1,
                                      sizeof *world->balls);
        world->hits = memory_resize(world->hits, world->ball_capacity, sizeof *world->hits);
    }
    world->hits[world->ball_count] = 0;
    world->balls[world->ball_count++] = added;
    note(world, SOLVER_BALLS);
    return true;
}

void world_remove_ball(struct world *world, size_t ball)
{
    MEMORY_REMOVE(world->balls, world->ball_count, ball);
    MEMORY_REMOVE(world->hits, world->ball_count, ball);
    world->ball_count--;
    world->impact_count = world->logged_count = 0;
    note(world, SOLVER_BALLS);
}

static int compare_numbers(const void *number, const void *ball)
{
    const uint32_t a = *(const uint32_t *)number, b = ((const struct ball *)ball)->number;
    return (a > b) - (a < b);
}

const struct ball *world_find_ball(const struct world *world, uint32_t number)
{
    if (world->ball_count == 0)
        return NULL;
    return bsearch(&number, world->balls, world->ball_count, sizeof *world->balls, compare_numbers);
}

bool world_add_peg(struct world *world, const struct peg *peg)
{
    if (world->peg_count == WORLD_MAX_PEGS)
        return false;
    const struct peg added = *peg;
    world->pegs = memory_reserve(world->pegs, &world->peg_capacity, world->peg_count + 1,
                                 sizeof *world->pegs);
    world->pegs[world->peg_count++] = added;
    note(world, SOLVER_PEGS);
    return true;
}

void world_remove_peg(struct world *world, size_t peg)
{
    MEMORY_REMOVE(world->pegs, world->peg_count, peg);
    world->peg_count--;
    note(world, SOLVER_PEGS);
}

void world_set_velocity(struct world *world, size_t ball, float dx, float dy)
{
    struct ball *changed = &world->balls[ball];
    if (changed->dx == dx && changed->dy == dy)
        return;
    changed->dx = clamp_speed(dx);
    changed->dy = clamp_speed(dy);
    world->is_settled = false;
    solver_wake(world->solver, (uint32_t)ball, changed->number);
}

void world_allow_vectors(struct world *world, bool allowed)
{
    solver_allow_vectors(world->solver, allowed);
}

static bool is_motion_rule_alone(const struct world *world)
{
    return world->ball_count == 1 && world->peg_count == 0 && world->rules.gravity == 0 &&
           world->rules.restitution == 1;
}

void world_step(struct world *world)
{
    world->impact_count = world->logged_count = world->impacts_total = 0;
    world->wall_impulse = 0;
    world->cut_short = false;
    if (world->ball_count == 0)
        return;
    memset(world->hits, 0, world->ball_count);
    const float friction = world->rules.friction;
    for (struct ball *ball = world->balls, *end = ball + world->ball_count; ball < end; ball++) {
        ball->dx = motion_flush(ball->dx * friction);
        ball->dy = motion_flush(ball->dy * friction);
    }
    if (world_at_rest(world))
        return;
    world->wall_force = 0;
    if (is_motion_rule_alone(world))
        motion_move_and_report(world, 0);
    else
        world->is_settled = solver_step(world->solver, world);
}

bool world_at_rest(const struct world *world)
{
    if (is_motion_rule_alone(world))
        return world->balls[0].dx == 0 && world->balls[0].dy == 0;
    return world->is_settled || world->ball_count == 0;
}

static float ticks_to_wall(float position, float velocity, float radius, float size)
{
    const float gap = velocity > 0 ? motion_limit(size, radius) - position : position - radius;
    /* Rounding can lengthen each step by this much. */
    return gap / (fabsf(velocity) + size * 0x1p-23F);
}

uint32_t world_clear_ticks(const struct world *world)
{
    if (!is_motion_rule_alone(world))
        return 0;
    const struct ball *ball = &world->balls[0];
    return (uint32_t)fminf(ticks_to_wall(ball->x, ball->dx, ball->radius, world->rules.width),
                           ticks_to_wall(ball->y, ball->dy, ball->radius, world->rules.height));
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

#include "sim/solver.h"

#include "base/memory.h"
#include "sim/random.h"
#include "sim/sleep.h"
#include "sim/support.h"
#include "sim/sweep.h"

#include <stdlib.h>

enum {
    MAX_SLICES = 256,
    MAX_BALL_SLICES = 60000, /* in a tick */
    MAX_WORK = 40000000,     /* in a tick: about a twentieth of a second */
};

/* Slices are short enough that gravity moves a resting ball by less than this in one. */
#define SLICE_FALL_RADII 0.005

#define CHATTER_KEPT 0.9375F
#define BURIED_DRIFT_RADII_PER_TICK 0.05

/* A ball that moves less than this from one impact to the next is wedged. */
#define WEDGED_RADII 1e-4

struct solver {
    struct slice slice;
    struct grid ball_grid, peg_grid;
    struct sweep sweep;
    struct contacts contacts;
    struct support support;
    struct sleeper *sleepers;
    uint32_t ball_count; /* that it knows of */
    double mean_radius;
    bool pegs_changed;
    bool wake_all;
};

struct solver *solver_create(void)
{
    struct solver *solver = memory_zeroed(1, sizeof *solver);
    solver->sweep = (struct sweep){
        .slice = &solver->slice, .ball_grid = &solver->ball_grid, .peg_grid = &solver->peg_grid};
    solver_allow_vectors(solver, true);
    return solver;
}

void solver_destroy(struct solver *solver)
{
    if (solver == NULL)
        return;
    free(solver->slice.balls);
    free(solver->slice.pegs);
    grid_free(&solver->ball_grid);
    grid_free(&solver->peg_grid);
    agenda_free(&solver->sweep.agenda);
    contacts_free(&solver->contacts);
    support_free(&solver->support);
    free(solver->sleepers);
    free(solver);
}

void solver_allow_vectors(struct solver *solver, bool allowed)
{
    solver->ball_grid.sieve.use_vectors = allowed && sieve_has_vectors();
    solver->peg_grid.sieve.use_vectors = solver->ball_grid.sieve.use_vectors;
}

void solver_note_pegs_changed(struct solver *solver)
{
    solver->pegs_changed = solver->wake_all = true;
}

void solver_wake(struct solver *solver, size_t ball)
{
    if (ball < solver->ball_count)
        sleep_wake(solver->sleepers, solver->slice.balls, (uint32_t)ball);
}

void solver_wake_all(struct solver *solver)
{
    solver->wake_all = true;
}

static void adopt_balls(struct solver *solver, const struct world *world)
{
    const uint32_t count = (uint32_t)world->ball_count;
    struct body *balls = memory_resize(solver->slice.balls, count, sizeof *balls);
    solver->slice.balls = balls;
    solver->sleepers = memory_resize(solver->sleepers, count, sizeof *solver->sleepers);
    for (uint32_t i = solver->ball_count; i < count; i++) {
        balls[i] = body_of_ball(&world->balls[i]);
        sleep_wake(solver->sleepers, balls, i);
        solver->mean_radius += (balls[i].radius - solver->mean_radius) / (i + 1);
    }
    grid_assign(&solver->ball_grid, balls, count);
    contacts_resize(&solver->contacts, solver->ball_count, count);
    support_resize(&solver->support, balls, count);
    solver->ball_count = count;
}

static void adopt_pegs(struct solver *solver, const struct world *world)
{
    struct body *pegs = memory_resize(solver->slice.pegs, world->peg_count, sizeof *pegs);
    solver->slice.pegs = pegs;
    for (size_t i = 0; i < world->peg_count; i++)
        pegs[i] = body_of_peg(&world->pegs[i]);
    grid_assign(&solver->peg_grid, pegs, world->peg_count);
    grid_build(&solver->peg_grid, 0, 0);
}

static void load(struct solver *solver, const struct world *world)
{
    if (solver->ball_count != world->ball_count)
        adopt_balls(solver, world);
    if (solver->pegs_changed)
        adopt_pegs(solver, world);
    for (uint32_t i = 0; i < solver->ball_count; i++) {
        struct body *body = &solver->slice.balls[i];
        body->origin = vector_of(world->balls[i].x, world->balls[i].y);
        body->velocity = vector_of(world->balls[i].dx, world->balls[i].dy);
        body->touched = false;
        if (solver->wake_all)
            solver_wake(solver, i);
    }
    solver->pegs_changed = solver->wake_all = false;
}

/* Returns how many slices the tick has. */
static uint32_t cut_tick(struct solver *solver, struct world *world)
{
    struct slice *slice = &solver->slice;
    slice->world = world;
    slice->gravity = (double)world->rules.gravity;
    slice->restitution = (double)world->rules.restitution;
    slice->is_lossy = world->rules.restitution < 1 || world->rules.friction < 1;

    const double wanted = sqrt(fabs(slice->gravity) / (SLICE_FALL_RADII * solver->mean_radius));
    const double allowed = lesser(MAX_SLICES, floor((double)MAX_BALL_SLICES / solver->ball_count));
    const double slices = greater(1, lesser(ceil(wanted), allowed));
    slice->duration = 1 / slices;
    slice->fall = fabs(slice->gravity) * slice->duration;
    return (uint32_t)slices;
}

static void launch(struct solver *solver)
{
    const struct slice *slice = &solver->slice;
    for (uint32_t i = 0; i < solver->ball_count; i++) {
        struct body *body = &slice->balls[i];
        const double fall = body->asleep ? 0 : slice->gravity * slice->duration;
        body->path = (struct vector){body->velocity.x, body->velocity.y + fall / 2};
        body->velocity.y += fall;
    }
}

static void survey_among(struct solver *solver, struct grid *grid, uint32_t first_partner,
                         uint32_t first_row, uint32_t ball, double until)
{
    const struct body *body = &solver->slice.balls[ball];
    const size_t count = grid_search(grid, body, 0, until, first_row);
    for (size_t i = 0; i < count && !body->buried; i++) {
        contacts_consider(&solver->contacts, &solver->slice, ball, first_partner + grid->found[i]);
        sweep_foresee_pair(&solver->sweep, ball, first_partner + grid->found[i], 0, until);
    }
}

/* Looks at each close pair once, for both its contact and its impact. */
static void survey(struct solver *solver)
{
    contacts_begin_slice(&solver->contacts);
    sweep_begin(&solver->sweep);
    for (uint32_t row = 0; row < solver->ball_count; row++) {
        const uint32_t ball = solver->ball_grid.sieve.body[row];
        struct body *body = &solver->slice.balls[ball];
        if (!body->buried) {
            const double until = sweep_foresee_alone(&solver->sweep, ball, 0);
            contacts_begin_ball(&solver->contacts, &solver->slice, ball);
            if (solver->peg_grid.body_count > 0)
                survey_among(solver, &solver->peg_grid, PARTNER_PEG, 0, ball, until);
            survey_among(solver, &solver->ball_grid, 0, row + 1, ball, until);
        } else {
            body->path = vector_plus_scaled(body->path, random_direction(ball),
                                            BURIED_DRIFT_RADII_PER_TICK * body->radius);
        }
        if (body->buried)
            sweep_cancel(&solver->sweep, ball);
    }
}

static void hold_resting_balls(struct solver *solver)
{
    struct support *support = &solver->support;
    support_solve(support, &solver->slice, &solver->contacts.now);
    sleep_join(solver->sleepers, solver->slice.balls, &solver->contacts.now);
    for (size_t i = 0; i < support->moved_count; i++)
        sweep_cancel(&solver->sweep, support->moved[i]);
    for (size_t i = 0; i < support->moved_count; i++)
        sweep_plan(&solver->sweep, support->moved[i], 0);
}

/* Time has stopped early. Balls that were stopping it for good are themselves stopped. */
static void cut_short(struct solver *solver, double end)
{
    const struct slice *slice = &solver->slice;
    for (uint32_t i = 0; i < solver->ball_count; i++) {
        struct body *body = &slice->balls[i];
        if (vector_length(body->path) * end < WEDGED_RADII * body->radius * body->impacts)
            body->velocity = (struct vector){0, 0};
        else if (!body->touched && !body->asleep)
            body->velocity = slice_velocity(slice, body, end);
    }
    slice->world->cut_short = true;
}

static void land(struct solver *solver, double end)
{
    const struct slice *slice = &solver->slice;
    const struct world_rules *rules = &slice->world->rules;
    for (uint32_t i = 0; i < solver->ball_count; i++) {
        struct body *body = &slice->balls[i];
        const struct vector place = body_position(body, end);
        const struct vector limit = vector_of(motion_limit(rules->width, (float)body->radius),
                                              motion_limit(rules->height, (float)body->radius));
        body->origin.x = greater(lesser(place.x, limit.x), body->radius);
        body->origin.y = greater(lesser(place.y, limit.y), body->radius);
        body->chatter = motion_flush(body->chatter * CHATTER_KEPT) + (float)body->impacts;
        body->impacts = 0;
        body->leaning = false;
    }
    for (size_t i = 0; i < solver->contacts.now.count; i++) {
        const struct contact *contact = &solver->contacts.now.items[i];
        if (contact->push > 0 && contact->partner < PARTNER_WALL)
            slice->balls[contact->ball].leaning = slice_body(slice, contact->partner)->leaning =
                true;
    }
}

static void run_slice(struct solver *solver)
{
    const struct slice *slice = &solver->slice;
    const struct world_rules *rules = &slice->world->rules;
    launch(solver);
    grid_build(&solver->ball_grid, slice->duration, (double)rules->width * (double)rules->height);
    survey(solver);
    hold_resting_balls(solver);
    sweep_play(&solver->sweep, MAX_WORK);
    if (solver->sweep.end < slice->duration)
        cut_short(solver, solver->sweep.end);
    land(solver, solver->sweep.end);
}

/* Where only walls were struck, the one-ball rule gives the last bit. */
static bool follows_motion_rule(const struct world *world, const struct body *body, uint32_t ball)
{
    const unsigned hits = world->hits[ball];
    return hits != 0 && (hits & (HIT_BALL | HIT_PEG)) == 0 && !body->touched && !world->cut_short &&
           world->rules.gravity == 0 && world->rules.restitution == 1;
}

/* True if every ball is at rest. */
static bool store(const struct solver *solver, struct world *world)
{
    bool at_rest = !world->cut_short;
    for (uint32_t i = 0; i < solver->ball_count; i++) {
        const struct body *body = &solver->slice.balls[i];
        const struct ball before = world->balls[i];
        struct ball *ball = &world->balls[i];
        if (follows_motion_rule(world, body, i)) {
            world->hits[i] = (uint8_t)motion_move(ball, &world->rules);
        } else {
            ball->x = (float)body->origin.x;
            ball->y = (float)body->origin.y;
            ball->dx = motion_flush(motion_tame((float)body->velocity.x));
            ball->dy = motion_flush(motion_tame((float)body->velocity.y));
        }
        at_rest = at_rest &&
                  (body->asleep || (!body->touched && world->hits[i] == 0 && ball->dx == 0 &&
                                    ball->dy == 0 && ball->x == before.x && ball->y == before.y));
    }
    return at_rest;
}

bool solver_step(struct solver *solver, struct world *world)
{
    load(solver, world);
    solver->sweep.work = 0;
    for (uint32_t left = cut_tick(solver, world); left > 0 && !world->cut_short; left--)
        run_slice(solver);
    sleep_decide(solver->sleepers, &solver->slice);
    return store(solver, world);
}

#include "sim/solver.h"

#include "base/memory.h"
#include "sim/random.h"
#include "sim/sleep.h"
#include "sim/support.h"
#include "sim/sweep.h"

#include <stdlib.h>

enum {
    CHATTER_KEPT_16THS = 15, /* from slice to slice */
    MAX_SLICES = 256,
    MAX_BALL_SLICES = 400000, /* in a tick */
};

/* A unit of work is roughly a nanosecond, but it is counted, never timed. */
enum { WORK_PER_BALL = 40, WORK_PER_CONTACT = 120, MAX_WORK_IN_TICK = 60000000 };

/* Slices are short enough that gravity moves a resting ball by less than this in one. */
#define SLICE_FALL_RADII 0.005

/* And that the typical ball covers less than this share of the way to the next. */
#define SLICE_TRAVEL_SPACINGS 0.3

#define BURIED_DRIFT_RADII_PER_TICK 0.05

struct solver {
    struct slice slice;
    struct grid ball_grid, peg_grid;
    struct sweep sweep;
    struct contacts contacts;
    struct support support;
    struct sleeper *sleepers;
    uint32_t ball_count;  /* that it knows of */
    double inverse_radii; /* their sum: in the harmonic mean, small balls count the most */
    double mean_speed;
    bool has_contacts; /* in this tick */
    bool pegs_changed;
    bool wake_all;
};

struct solver *solver_create(void)
{
    struct solver *solver = memory_zeroed(1, sizeof *solver);
    solver->sweep = (struct sweep){
        .slice = &solver->slice, .ball_grid = &solver->ball_grid, .peg_grid = &solver->peg_grid};
    solver->ball_grid.buries = true;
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
        solver->inverse_radii += 1 / balls[i].radius;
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
    grid_build(&solver->peg_grid, 0);
}

static void load(struct solver *solver, const struct world *world)
{
    if (solver->ball_count != world->ball_count)
        adopt_balls(solver, world);
    if (solver->pegs_changed)
        adopt_pegs(solver, world);
    struct body *body = solver->slice.balls;
    double speeds = 0;
    for (const struct ball *ball = world->balls, *end = ball + world->ball_count; ball < end;
         ball++, body++) {
        body->origin = vector_of(ball->x, ball->y);
        body->velocity = vector_of(ball->dx, ball->dy);
        speeds += vector_extent(body->velocity);
    }
    solver->mean_speed = speeds / solver->ball_count;
    if (solver->wake_all)
        for (uint32_t i = 0; i < solver->ball_count; i++)
            solver_wake(solver, i);
    solver->pegs_changed = solver->wake_all = false;
}

/* Returns how many slices the tick has. */
static uint32_t cut_tick(struct solver *solver, struct world *world)
{
    struct slice *slice = &solver->slice;
    slice->world = world;
    slice->size = vector_of(world->rules.width, world->rules.height);
    slice->gravity = (double)world->rules.gravity;
    slice->restitution = (double)world->rules.restitution;
    slice->is_lossy = world->rules.restitution < 1 || world->rules.friction < 1;

    const double mean_radius = solver->ball_count / solver->inverse_radii;
    const double spacing = sqrt(slice->size.x * slice->size.y / solver->ball_count);
    const double wanted = greater(sqrt(fabs(slice->gravity) / (SLICE_FALL_RADII * mean_radius)),
                                  solver->mean_speed / (SLICE_TRAVEL_SPACINGS * spacing));
    const double allowed = lesser(MAX_SLICES, floor((double)MAX_BALL_SLICES / solver->ball_count));
    const double slices = greater(1, lesser(ceil(wanted), allowed));
    slice->duration = 1 / slices;
    slice->least_bounce = (slice->is_lossy ? 2 : 1) * fabs(slice->gravity) * slice->duration;
    slice->sink_rate = SLICE_SINK_RADII * slices;
    return (uint32_t)slices;
}

static void launch(const struct slice *slice, uint32_t count)
{
    const double free_fall = slice->gravity * slice->duration;
    for (struct body *body = slice->balls; body < slice->balls + count; body++) {
        const double fall = body->asleep ? 0 : free_fall;
        body->path = (struct vector){body->velocity.x, body->velocity.y + fall / 2};
        body->velocity.y += fall;
    }
}

static void list_fixed_contacts(struct solver *solver)
{
    const struct slice *slice = &solver->slice;
    const struct sieve_query touching = {.wants_parting = true};
    const bool has_pegs = solver->peg_grid.body_count > 0;
    const struct body *body = slice->balls;
    for (uint32_t ball = 0, balls = solver->ball_count; ball < balls; ball++, body++) {
        if (slice_is_near_wall(slice, body, body->origin))
            contacts_consider_walls(&solver->contacts, slice, ball);
        if (!has_pegs)
            continue;
        const size_t count = search_for_guest(&solver->peg_grid, &touching, body);
        solver->sweep.work += count;
        for (size_t i = 0; i < count; i++)
            contacts_consider(&solver->contacts, slice, ball,
                              PARTNER_PEG + solver->peg_grid.found[i].other);
    }
}

/*
 * Looks at each close pair for a resting contact. While there are none, as in a gas, no line will
 * change, so the same look serves to foresee the impacts.
 */
static void list_contacts(struct solver *solver)
{
    struct contacts *contacts = &solver->contacts;
    const struct sieve_query query = {.until = solver->slice.duration, .wants_parting = true};
    const struct pair *pairs = solver->ball_grid.found;
    contacts_begin_slice(contacts);
    list_fixed_contacts(solver);
    for (uint32_t cursor = 0; cursor < solver->ball_count;) {
        const size_t count = search_pairs(&solver->ball_grid, &query, &cursor);
        for (size_t i = 0; i < count; i++) {
            contacts_consider(contacts, &solver->slice, pairs[i].probe, pairs[i].other);
            if (contacts->now.count == 0)
                sweep_foresee_pair(&solver->sweep, pairs[i].probe, pairs[i].other, 0, query.until);
        }
    }
}

static void hold_resting_balls(struct solver *solver)
{
    const struct slice *slice = &solver->slice;
    support_solve(&solver->support, slice, &solver->contacts.now);
    sleep_join(solver->sleepers, slice->balls, &solver->contacts.now);
    solver->has_contacts = true;
    solver->sweep.work += WORK_PER_CONTACT * solver->contacts.now.count;
    for (uint32_t i = 0; i < solver->ball_count; i++) {
        struct body *body = &slice->balls[i];
        if (body->buried)
            body->path = vector_plus_scaled(body->path, random_direction(i),
                                            BURIED_DRIFT_RADII_PER_TICK * body->radius);
        grid_update(&solver->ball_grid, i);
    }
}

static void foresee_pairs(struct solver *solver)
{
    const struct body *balls = solver->slice.balls;
    const struct sieve_query query = {.until = solver->slice.duration};
    const struct pair *pairs = solver->ball_grid.found;
    for (uint32_t cursor = 0; cursor < solver->ball_count;) {
        const size_t count = search_pairs(&solver->ball_grid, &query, &cursor);
        for (size_t i = 0; i < count; i++)
            if (!balls[pairs[i].probe].buried && !balls[pairs[i].other].buried)
                sweep_foresee_pair(&solver->sweep, pairs[i].probe, pairs[i].other, 0, query.until);
    }
}

/* Time has stopped early, so gravity has not added all of its speed. */
static void cut_short(struct solver *solver, double end)
{
    const struct slice *slice = &solver->slice;
    for (uint32_t i = 0; i < solver->ball_count; i++) {
        struct body *body = &slice->balls[i];
        if (!body->touched && !body->asleep)
            body->velocity = slice_velocity(slice, body, end);
    }
    slice->world->cut_short = true;
}

static void note_leaning(const struct slice *slice, const struct contact_list *contacts)
{
    for (size_t i = 0; i < contacts->count; i++) {
        const struct contact *contact = &contacts->items[i];
        const unsigned hit = contact->has_acted ? slice_hit_of(contact->partner) : 0;
        slice->balls[contact->ball].leaning |= (uint8_t)hit;
        if (contact->partner < PARTNER_PEG)
            slice->balls[contact->partner].leaning |= (uint8_t)hit;
    }
}

static void land(struct solver *solver, double end)
{
    const struct slice *slice = &solver->slice;
    const struct world_rules rules = slice->world->rules;
    for (struct body *body = slice->balls, *last = body + solver->ball_count; body < last; body++) {
        const struct vector near = {body->radius, body->radius};
        const struct vector far = vector_of(motion_limit(rules.width, (float)body->radius),
                                            motion_limit(rules.height, (float)body->radius));
        body->origin = vector_greatest(vector_least(body_position(body, end), far), near);
        body->struck -= end;
        body->chatter = (uint16_t)(body->chatter * CHATTER_KEPT_16THS / 16 +
                                   body->impacts * SLICE_CHATTER_PER_IMPACT);
        body->impacts = 0;
        /* It stays wedged for as long as something bears on it. */
        if (slice_is_wedged(body) && body->leaning == 0 && body->struck < -end)
            body->stalls = 0;
        body->leaning = 0;
    }
    note_leaning(slice, &solver->contacts.now);
}

static void run_slice(struct solver *solver)
{
    struct sweep *sweep = &solver->sweep;
    launch(&solver->slice, solver->ball_count);
    grid_build(&solver->ball_grid, solver->slice.duration);
    sweep->work += (uint64_t)WORK_PER_BALL * solver->ball_count;
    sweep_begin(sweep);
    list_contacts(solver);
    if (solver->contacts.now.count > 0) {
        hold_resting_balls(solver);
        sweep_begin(sweep);
        foresee_pairs(solver);
    }
    sweep_foresee_each(sweep);
    sweep_play(sweep, MAX_WORK_IN_TICK);
    if (sweep->end < solver->slice.duration)
        cut_short(solver, sweep->end);
    land(solver, sweep->end);
}

/* Where only walls were struck, the one-ball rule gives the last bit. */
static bool follows_motion_rule(const struct world *world, const struct body *body, uint32_t ball)
{
    return world->hits[ball] - 1U < HIT_BALL - 1U && !body->touched && !slice_is_wedged(body) &&
           !world->cut_short && world->rules.gravity == 0 && world->rules.restitution == 1;
}

static inline float rounded_velocity(double velocity)
{
    const float rounded = (float)velocity, size = fabsf(rounded);
    const bool is_ordinary = size >= MOTION_LEAST_SPEED_PX && size <= MOTION_TOP_SPEED_PX;
    return is_ordinary ? rounded : motion_flush(motion_tame(rounded));
}

/* True if every ball is at rest. */
static bool store(const struct solver *solver, struct world *world)
{
    bool at_rest = !world->cut_short;
    struct body *body = solver->slice.balls;
    struct ball *ball = world->balls;
    for (uint32_t i = 0, count = solver->ball_count; i < count; i++, body++, ball++) {
        const float x = ball->x, y = ball->y;
        if (follows_motion_rule(world, body, i)) {
            world->hits[i] = (uint8_t)motion_move(ball, &world->rules);
        } else {
            ball->x = (float)body->origin.x;
            ball->y = (float)body->origin.y;
            ball->dx = rounded_velocity(body->velocity.x);
            ball->dy = rounded_velocity(body->velocity.y);
        }
        if (at_rest && !body->asleep)
            at_rest = !body->touched && world->hits[i] == 0 && ball->dx == 0 && ball->dy == 0 &&
                      ball->x == x && ball->y == y;
        body->touched = false;
    }
    return at_rest;
}

bool solver_step(struct solver *solver, struct world *world)
{
    const bool had_contacts = solver->has_contacts;
    solver->has_contacts = false;
    solver->sweep.work = 0;
    load(solver, world);
    for (uint32_t left = cut_tick(solver, world); left > 0 && !world->cut_short; left--) {
        run_slice(solver);
        world->cut_short |= left > 1 && solver->sweep.work > MAX_WORK_IN_TICK;
    }
    if (had_contacts || solver->has_contacts)
        sleep_decide(solver->sleepers, &solver->slice);
    return store(solver, world);
}

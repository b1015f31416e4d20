#include "sim/sweep.h"

#include "sim/strike.h"

enum {
    PARTNER_LEASH = PARTNER_WALL + WALL_COUNT, /* not an impact: time for a new anchor */
    MAX_AGENDA_ITEMS = 1 << 19,
};

/* What each costs, beside a grid's visit to one cell or body. */
enum { WORK_PER_PLAN = 100, WORK_PER_PAIR = 10, WORK_PER_ITEM = 40 };

/* Under a hail of impacts, bodies that have sunk this far into each other must sink more slowly. */
#define SUNK_RADII 0.02
#define SUNK_SPEED_SHARE 0.25

void sweep_begin(struct sweep *sweep)
{
    agenda_begin(&sweep->agenda, sweep->slice->duration, sweep->played);
    sweep->end = sweep->slice->duration;
}

static uint32_t stamp_of(const struct sweep *sweep, uint32_t partner)
{
    return partner < PARTNER_PEG ? sweep->slice->balls[partner].stamp : 0;
}

static void schedule(struct sweep *sweep, double time, uint32_t ball, uint32_t partner)
{
    if (sweep->agenda.count == MAX_AGENDA_ITEMS) {
        sweep->end = lesser(sweep->end, time);
        return;
    }
    sweep->work += WORK_PER_ITEM;
    agenda_add(&sweep->agenda, &(struct agenda_item){time, ball, partner, stamp_of(sweep, ball),
                                                     stamp_of(sweep, partner)});
}

static double sunk_speed(const struct slice *slice, double resting)
{
    return lesser(resting, greater(slice->least_bounce, SUNK_SPEED_SHARE * resting));
}

/* Returns the time of the impact if there is one before `until`, and else `until`. */
static double wall_time(const struct slice *slice, const struct body *ball, enum wall wall,
                        double now, double until)
{
    const struct vector normal = slice_wall_normal(wall);
    const double gap = slice_wall_gap(slice, ball, wall), speed = vector_dot(ball->path, normal);
    if (speed <= 0 || speed * until <= gap)
        return until;
    const double time = greater(now, gap / speed);
    const double closing = vector_dot(slice_velocity(slice, ball, time), normal);
    /* A wall does not give: what sinks into it is put back, and into the balls behind. */
    const double resting = sunk_speed(slice, slice_wall_resting_speed(slice, ball, wall));
    return closing > resting + (double)MOTION_LEAST_SPEED_PX / 2 ? time : until;
}

static void foresee_pegs(struct sweep *sweep, uint32_t ball, double now, double until)
{
    const struct sieve_query query = {.from = now, .until = until};
    const size_t count = search_for_guest(sweep->peg_grid, &query, &sweep->slice->balls[ball]);
    for (size_t i = 0; i < count; i++)
        sweep_foresee_pair(sweep, ball, PARTNER_PEG + sweep->peg_grid->found[i].other, now, until);
}

/* Foresees a ball's next wall or peg, or the end of its leash. Returns when its line ends. */
static double foresee_alone(struct sweep *sweep, uint32_t ball, double now)
{
    const struct slice *slice = sweep->slice;
    const struct body *body = &slice->balls[ball];
    double until = greater(now, grid_horizon(sweep->ball_grid, ball, slice->duration));
    uint32_t partner = PARTNER_LEASH;
    if (slice_is_near_wall(slice, body, body_position(body, until))) {
        for (enum wall wall = 0; wall < WALL_COUNT; wall++) {
            const double time = wall_time(slice, body, wall, now, until);
            if (time < until) {
                until = time;
                partner = PARTNER_WALL + wall;
            }
        }
    }
    if (until < slice->duration)
        schedule(sweep, until, ball, partner);
    if (sweep->peg_grid->body_count > 0)
        foresee_pegs(sweep, ball, now, until);
    return until;
}

void sweep_foresee_each(struct sweep *sweep)
{
    const struct slice slice = *sweep->slice;
    const struct grid *grid = sweep->ball_grid;
    const bool has_pegs = sweep->peg_grid->body_count > 0;
    for (uint32_t ball = 0; ball < grid->body_count; ball++) {
        const struct body *body = &slice.balls[ball];
        if (has_pegs || !grid_is_on_leash(grid, ball, slice.duration) ||
            slice_is_near_wall(&slice, body, body_position(body, slice.duration)))
            foresee_alone(sweep, ball, 0);
    }
}

/* When two bodies come to touch, or infinity. */
static double meeting_time(const struct body *a, const struct body *b, double now)
{
    const struct vector apart = vector_minus(body_position(b, now), body_position(a, now));
    const struct vector speed = vector_minus(a->path, b->path);
    const double approach = vector_dot(apart, speed);
    if (approach <= 0)
        return HUGE_VAL;

    const double touching = a->radius + b->radius, distance_squared = vector_dot(apart, apart);
    const double excess = distance_squared - touching * touching;
    if (excess <= 0) {
        const double deep = touching - slice_deep_overlap(a, b);
        return distance_squared < deep * deep ? HUGE_VAL : now;
    }
    /* The smaller root of the quadratic, in the form that does not cancel. */
    const double discriminant = approach * approach - vector_dot(speed, speed) * excess;
    return discriminant > 0 ? now + excess / (approach + sqrt(discriminant)) : HUGE_VAL;
}

void sweep_foresee_pair(struct sweep *sweep, uint32_t ball, uint32_t partner, double now,
                        double until)
{
    const struct slice *slice = sweep->slice;
    const struct body *a = &slice->balls[ball], *b = slice_body(slice, partner);
    sweep->work += WORK_PER_PAIR;
    const double time = meeting_time(a, b, now);
    if (time > until)
        return;

    const struct vector apart = vector_minus(body_position(b, time), body_position(a, time));
    const double distance = vector_length(apart);
    const struct vector normal = vector_scaled(apart, 1 / distance);
    double resting = slice_resting_speed(slice, a, b, normal);
    if (resting > 0 && a->radius + b->radius - distance > SUNK_RADII * lesser(a->radius, b->radius))
        resting = sunk_speed(slice, resting);

    /* Balls that move as one still differ by the rounding of their velocities. */
    const double rounding = (vector_extent(a->velocity) + vector_extent(b->velocity)) * 0x1p-23;
    if (slice_closing(slice, a, b, normal, time) >
        resting + rounding + (double)MOTION_LEAST_SPEED_PX / 2)
        schedule(sweep, time, ball, partner);
}

static void plan(struct sweep *sweep, uint32_t ball, double now)
{
    const struct body *balls = sweep->slice->balls;
    sweep->work += WORK_PER_PLAN;
    const struct sieve_query query = {.from = now, .until = foresee_alone(sweep, ball, now)};
    if (balls[ball].buried)
        return;
    const size_t count = search_neighbours(sweep->ball_grid, &query, ball);
    for (size_t i = 0; i < count; i++) {
        const uint32_t other = sweep->ball_grid->found[i].other;
        if (!balls[other].buried)
            sweep_foresee_pair(sweep, ball, other, now, query.until);
    }
}

static void play_item(struct sweep *sweep, const struct agenda_item *item)
{
    if (item->partner == PARTNER_LEASH) {
        grid_anchor(sweep->ball_grid, item->ball, item->time, sweep->slice->duration);
    } else {
        strike(sweep->slice, item->ball, item->partner, item->time);
        grid_update(sweep->ball_grid, item->ball);
        if (item->partner < PARTNER_PEG)
            grid_update(sweep->ball_grid, item->partner);
    }
    plan(sweep, item->ball, item->time);
    if (item->partner < PARTNER_PEG)
        plan(sweep, item->partner, item->time);
}

void sweep_play(struct sweep *sweep, uint64_t work_limit)
{
    for (sweep->played = 0; sweep->agenda.count > 0; sweep->played++) {
        const struct agenda_item item = agenda_take(&sweep->agenda);
        if (item.time >= sweep->end)
            return;
        if (item.ball_stamp != stamp_of(sweep, item.ball) ||
            item.partner_stamp != stamp_of(sweep, item.partner))
            continue;
        play_item(sweep, &item);

        sweep->work += sweep->ball_grid->visited + sweep->peg_grid->visited;
        sweep->ball_grid->visited = sweep->peg_grid->visited = 0;
        if (sweep->work > work_limit)
            sweep->end = item.time;
    }
}

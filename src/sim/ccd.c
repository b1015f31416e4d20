#include "sim/ccd.h"

#include "sim/collision.h"

enum {
    PARTNER_MARGIN = PARTNER_WALL + WALL_COUNT, /* not an impact: time for a new anchor */
    MAX_EVENT_QUEUE_ITEMS = 1 << 19,
};

/* What each costs, beside a grid's visit to one cell or body. */
enum { WORK_PER_PLAN = 100, WORK_PER_PAIR = 10, WORK_PER_ITEM = 40 };

/* Under a hail of impacts, bodies that have sunk this far into each other must sink more slowly. */
#define SUNK_RADII 0.02
#define SUNK_SPEED_SHARE 0.25

void ccd_begin(struct ccd *ccd)
{
    event_queue_begin(&ccd->queue, ccd->substep->duration, ccd->played);
    ccd->end = ccd->substep->duration;
}

static uint32_t stamp_of(const struct ccd *ccd, uint32_t partner)
{
    return partner < PARTNER_PEG ? ccd->substep->balls[partner].stamp : 0;
}

static void schedule(struct ccd *ccd, double time, uint32_t ball, uint32_t partner)
{
    if (ccd->queue.count == MAX_EVENT_QUEUE_ITEMS) {
        ccd->end = min(ccd->end, time);
        return;
    }
    ccd->work += WORK_PER_ITEM;
    event_queue_add(&ccd->queue, &(struct queued_event){time, ball, partner, stamp_of(ccd, ball),
                                                        stamp_of(ccd, partner)});
}

static double sunk_speed(const struct substep *substep, double resting)
{
    return min(resting, max(substep->least_bounce, SUNK_SPEED_SHARE * resting));
}

/* Returns the time of the impact if there is one before `until`, and else `until`. */
static double wall_time(const struct substep *substep, const struct body *ball, enum wall wall,
                        double now, double until)
{
    const struct vector normal = substep_wall_normal(wall);
    const double gap = substep_wall_gap(substep, ball, wall),
                 speed = vector_dot(ball->path, normal);
    if (speed <= 0 || speed * until <= gap)
        return until;
    const double time = max(now, gap / speed);
    const double closing = vector_dot(substep_velocity(substep, ball, time), normal);
    /* A wall does not give: what sinks into it is put back, and into the balls behind. */
    const double resting = sunk_speed(substep, substep_wall_resting_speed(substep, ball, wall));
    return closing > resting + (double)MOTION_LEAST_SPEED_PX / 2 ? time : until;
}

static void predict_pegs(struct ccd *ccd, uint32_t ball, double now, double until)
{
    const struct pair_filter_query query = {.from = now, .until = until};
    const size_t count = broad_phase_query(ccd->peg_grid, &query, &ccd->substep->balls[ball]);
    for (size_t i = 0; i < count; i++)
        ccd_predict_pair(ccd, ball, PARTNER_PEG + ccd->peg_grid->found[i].other, now, until);
}

/* Predicts a ball's next wall or peg, or the end of its margin. Returns when its line ends. */
static double predict_alone(struct ccd *ccd, uint32_t ball, double now)
{
    const struct substep *substep = ccd->substep;
    const struct body *body = &substep->balls[ball];
    double until = max(now, grid_horizon(ccd->ball_grid, ball, substep->duration));
    uint32_t partner = PARTNER_MARGIN;
    if (substep_is_near_wall(substep, body, body_position(body, until))) {
        for (enum wall wall = 0; wall < WALL_COUNT; wall++) {
            const double time = wall_time(substep, body, wall, now, until);
            if (time < until) {
                until = time;
                partner = PARTNER_WALL + wall;
            }
        }
    }
    if (until < substep->duration)
        schedule(ccd, until, ball, partner);
    if (ccd->peg_grid->body_count > 0)
        predict_pegs(ccd, ball, now, until);
    return until;
}

void ccd_predict_each(struct ccd *ccd)
{
    const struct substep substep = *ccd->substep;
    const struct grid *grid = ccd->ball_grid;
    const bool has_pegs = ccd->peg_grid->body_count > 0;
    for (uint32_t ball = 0; ball < grid->body_count; ball++) {
        const struct body *body = &substep.balls[ball];
        if (has_pegs || !grid_is_within_margin(grid, ball, substep.duration) ||
            substep_is_near_wall(&substep, body, body_position(body, substep.duration)))
            predict_alone(ccd, ball, 0);
    }
}

/* When two bodies come to touch, or infinity. */
static double time_of_impact(const struct body *a, const struct body *b, double now)
{
    const struct vector apart = vector_minus(body_position(b, now), body_position(a, now));
    const struct vector speed = vector_minus(a->path, b->path);
    const double approach = vector_dot(apart, speed);
    if (approach <= 0)
        return HUGE_VAL;

    const double touching = a->radius + b->radius, distance_squared = vector_dot(apart, apart);
    const double excess = distance_squared - touching * touching;
    if (excess <= 0) {
        const double deep = touching - substep_deep_overlap(a, b);
        return distance_squared < deep * deep ? HUGE_VAL : now;
    }
    /* The smaller root of the quadratic, in the form that does not cancel. */
    const double discriminant = approach * approach - vector_dot(speed, speed) * excess;
    return discriminant > 0 ? now + excess / (approach + sqrt(discriminant)) : HUGE_VAL;
}

void ccd_predict_pair(struct ccd *ccd, uint32_t ball, uint32_t partner, double now, double until)
{
    const struct substep *substep = ccd->substep;
    const struct body *a = &substep->balls[ball], *b = substep_body(substep, partner);
    ccd->work += WORK_PER_PAIR;
    const double time = time_of_impact(a, b, now);
    if (time > until)
        return;

    const struct vector apart = vector_minus(body_position(b, time), body_position(a, time));
    const double distance = vector_length(apart);
    const struct vector normal = vector_scaled(apart, 1 / distance);
    double resting = substep_resting_speed(substep, a, b, normal);
    if (resting > 0 && a->radius + b->radius - distance > SUNK_RADII * min(a->radius, b->radius))
        resting = sunk_speed(substep, resting);

    /* Balls that move as one still differ by the rounding of their velocities. */
    const double rounding = (vector_extent(a->velocity) + vector_extent(b->velocity)) * 0x1p-23;
    if (substep_closing(substep, a, b, normal, time) >
        resting + rounding + (double)MOTION_LEAST_SPEED_PX / 2)
        schedule(ccd, time, ball, partner);
}

static void plan(struct ccd *ccd, uint32_t ball, double now)
{
    const struct body *balls = ccd->substep->balls;
    ccd->work += WORK_PER_PLAN;
    const struct pair_filter_query query = {.from = now, .until = predict_alone(ccd, ball, now)};
    if (balls[ball].deeply_overlapping)
        return;
    const size_t count = broad_phase_neighbours(ccd->ball_grid, &query, ball);
    for (size_t i = 0; i < count; i++) {
        const uint32_t other = ccd->ball_grid->found[i].other;
        if (!balls[other].deeply_overlapping)
            ccd_predict_pair(ccd, ball, other, now, query.until);
    }
}

static void play_item(struct ccd *ccd, const struct queued_event *item)
{
    if (item->partner == PARTNER_MARGIN) {
        grid_anchor(ccd->ball_grid, item->ball, item->time, ccd->substep->duration);
    } else {
        collide(ccd->substep, item->ball, item->partner, item->time);
        grid_update(ccd->ball_grid, item->ball);
        if (item->partner < PARTNER_PEG)
            grid_update(ccd->ball_grid, item->partner);
    }
    plan(ccd, item->ball, item->time);
    if (item->partner < PARTNER_PEG)
        plan(ccd, item->partner, item->time);
}

void ccd_play(struct ccd *ccd, uint64_t work_limit)
{
    for (ccd->played = 0; ccd->queue.count > 0; ccd->played++) {
        const struct queued_event item = event_queue_take(&ccd->queue);
        if (item.time >= ccd->end)
            return;
        if (item.ball_stamp != stamp_of(ccd, item.ball) ||
            item.partner_stamp != stamp_of(ccd, item.partner))
            continue;
        play_item(ccd, &item);

        ccd->work += ccd->ball_grid->visited + ccd->peg_grid->visited;
        ccd->ball_grid->visited = ccd->peg_grid->visited = 0;
        if (ccd->work > work_limit)
            ccd->end = item.time;
    }
}

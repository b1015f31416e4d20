#include "sim/room.h"

#include "base/memory.h"
#include "sim/obstacles.h"
#include "sim/random.h"

#include <stdlib.h>

enum { REVIEW_TICKS = 8, MAX_WATCHED_TICKS = 2000, MAX_NUDGES = 4 };

/* A ball that gains less than this from one review to the next is stuck. */
#define PROGRESS_RADII 0.02

#define LEAD_RADII_PER_TICK 0.125
#define NUDGE_RADII 0.25

/* The deepest overlap of a ball in a span of time, in radii of the smaller of the two. */
struct overlap {
    double depth;
    struct vector normal;
};

enum cramped_state {
    CRAMPED_WATCHED,
    CRAMPED_PINCHED, /* it is being pushed into something fixed, and needs a way out at once */
    CRAMPED_LED,     /* to `target`, a corner of its way out */
    CRAMPED_NUDGED,  /* to `target` */
    CRAMPED_PINNED,  /* at `target`, since it has no way out but through something */
};

struct cramped_ball {
    uint32_t number;
    uint32_t ticks;
    uint32_t nudges;
    enum cramped_state state;
    bool was_reported;
    struct vector home, target;
    struct overlap fixed, balls;               /* in this tick */
    struct overlap former_fixed, former_balls; /* at the last review */
};

void room_free(struct room *room)
{
    free(room->balls);
    free(room->velocities);
}

void room_copy(struct room *copy, const struct room *room, size_t *bytes)
{
    *copy = (struct room){.balls = MEMORY_COPY(room->balls, room->count, bytes),
                          .count = room->count,
                          .capacity = room->count};
}

static void note_overlap(struct room *room, struct body *body, struct overlap overlap,
                         bool is_fixed)
{
    if (body->cramped == 0) {
        room->balls =
            memory_reserve(room->balls, &room->capacity, room->count + 1, sizeof *room->balls);
        room->balls[room->count++] =
            (struct cramped_ball){.number = body->number, .home = body->origin};
        body->cramped = (uint16_t)room->count;
    }
    struct cramped_ball *ball = &room->balls[body->cramped - 1];
    struct overlap *deepest = is_fixed ? &ball->fixed : &ball->balls;
    if (overlap.depth > deepest->depth)
        *deepest = overlap;
}

/* Left to the contact solver, such a ball would be squeezed through a gap that it does not fit. */
static void note_pinch(const struct room *room, const struct substep *substep,
                       const struct contact *contact)
{
    const struct body *body = &substep->balls[contact->ball];
    const double depth = -(double)contact->gap / body->radius;
    if (body->cramped == 0 || contact->partner.kind == PARTNER_BALL ||
        depth < OBSTACLES_PINCHED_RADII)
        return;
    struct cramped_ball *ball = &room->balls[body->cramped - 1];
    const bool is_opposed = vector_dot(contact->normal, ball->fixed.normal) < 0;
    const bool is_shoved = ball->balls.depth > ball->fixed.depth && ball->fixed.depth > 0;
    if (ball->state == CRAMPED_WATCHED && (is_opposed || is_shoved))
        ball->state = CRAMPED_PINCHED;
}

void room_watch(struct room *room, const struct substep *substep,
                const struct contact_list *contacts)
{
    for (size_t i = 0; i < contacts->count; i++) {
        const struct contact *contact = &contacts->items[i];
        const bool is_fixed = contact->partner.kind != PARTNER_BALL;
        struct body *a = &substep->balls[contact->ball];
        struct body *b = is_fixed ? a : &substep->balls[contact->partner.index];
        const struct overlap overlap = {-(double)contact->gap / a->radius, contact->normal};
        if (overlap.depth < OBSTACLES_CRAMPED_RADII ||
            !(room->has_new_things || a->cramped || b->cramped))
            continue;
        note_overlap(room, a, overlap, is_fixed);
        note_overlap(room, b, overlap, is_fixed);
    }
    for (size_t i = 0; i < contacts->count && room->count > 0; i++)
        note_pinch(room, substep, &contacts->items[i]);
    for (size_t i = 0; i < room->count && room->has_new_things; i++)
        if (room->balls[i].state >= CRAMPED_LED && room->balls[i].state != CRAMPED_NUDGED)
            room->balls[i].state = CRAMPED_PINCHED;
    room->has_new_things = false;
    if (room->count == 0 || substep->is_lossy)
        return;
    const size_t count = substep->world->ball_count;
    room->velocities = memory_resize(room->velocities, count, sizeof *room->velocities);
    for (size_t i = 0; i < count; i++)
        room->velocities[i] = substep->balls[i].velocity;
}

/*
 * A contact stops what closes, and so takes energy. Twice its change turns that into a bounce, and
 * the exact factor is the one that leaves the energy as it was.
 */
void room_keep_energy(const struct room *room, const struct substep *substep)
{
    if (room->count == 0 || substep->is_lossy)
        return;
    const size_t count = substep->world->ball_count;
    double along = 0, square = 0;
    for (size_t i = 0; i < count; i++) {
        const struct body *body = &substep->balls[i];
        const struct vector change = vector_minus(body->velocity, room->velocities[i]);
        along += vector_dot(room->velocities[i], change) / body->inverse_mass;
        square += vector_dot(change, change) / body->inverse_mass;
    }
    for (size_t i = 0; i < count && along < 0; i++) {
        struct body *body = &substep->balls[i];
        const struct vector change = vector_minus(body->velocity, room->velocities[i]);
        body->velocity = vector_plus_scaled(room->velocities[i], change, -2 * along / square);
    }
}

/* What the reviews of one tick share. */
struct review {
    struct world *world;
    struct obstacles obstacles; /* made when first needed */
};

static struct obstacles *obstacles_of(struct review *review)
{
    if (review->obstacles.world == NULL)
        obstacles_init(&review->obstacles, review->world);
    return &review->obstacles;
}

static void report_no_room(struct world *world, struct cramped_ball *ball)
{
    if (ball->was_reported || world->lacks_room)
        return;
    world->roomless_ball = ball->number;
    world->lacks_room = ball->was_reported = true;
}

/* A ball that the work of this tick does not reach waits where it is. */
static void find_way_out(struct review *review, struct cramped_ball *ball, struct vector from,
                         double radius)
{
    struct obstacles *obstacles = obstacles_of(review);
    ball->target = from;
    if (obstacles->work > OBSTACLES_MAX_WORK / 2)
        return;
    const struct way way = {radius, ball->home, from};
    struct vector corner;
    const bool is_found = obstacles_find_way_out(obstacles, &way, &corner) == WAY_OUT_FOUND;
    ball->state = is_found ? CRAMPED_LED : CRAMPED_PINNED;
    ball->target = is_found ? corner : from;
}

/* A row that is too long for its space stays straight until something bends it. */
static bool nudge(struct review *review, struct cramped_ball *ball, const struct way *way)
{
    if (ball->nudges++ == MAX_NUDGES) {
        if (ball->balls.depth > SUBSTEP_DEEP_RADII)
            report_no_room(review->world, ball);
        return false;
    }
    const struct vector aside =
        random_direction((uint64_t)ball->number * MAX_NUDGES + ball->nudges);
    ball->target =
        obstacles_inside(review->world, way->radius,
                         vector_plus_scaled(way->from, aside, NUDGE_RADII * way->radius));
    if (obstacles_allow(obstacles_of(review), way, ball->target))
        ball->state = CRAMPED_NUDGED;
    return true;
}

/* Returns whether the ball is still to be watched. */
static bool review_ball(struct review *review, struct cramped_ball *ball, const struct body *body)
{
    const struct overlap fixed = ball->former_fixed, balls = ball->former_balls;
    ball->former_fixed = ball->fixed;
    ball->former_balls = ball->balls;
    const struct way way = {body->radius, ball->home, body->origin};
    if (ball->fixed.depth > 0 && fixed.depth > 0 &&
        ball->fixed.depth > fixed.depth - PROGRESS_RADII)
        ball->state = CRAMPED_PINCHED;
    else if (ball->balls.depth > 0 && ball->balls.depth > balls.depth - PROGRESS_RADII &&
             vector_dot(ball->balls.normal, balls.normal) > 1 - 1e-12)
        return nudge(review, ball, &way);
    if (ball->ticks >= MAX_WATCHED_TICKS && ball->balls.depth > SUBSTEP_DEEP_RADII)
        report_no_room(review->world, ball);
    /* The last of an overlap takes a few ticks more. */
    return ball->fixed.depth + ball->balls.depth + fixed.depth + balls.depth > 0 &&
           ball->ticks < MAX_WATCHED_TICKS;
}

/* From where the tick began, so that whatever pushed it back counts for nothing. */
static void lead(struct review *review, struct cramped_ball *ball, struct body *body,
                 struct vector from)
{
    const struct vector left = vector_minus(ball->target, from);
    const double distance = vector_length(left), step = LEAD_RADII_PER_TICK * body->radius;
    const struct vector place =
        distance > step ? vector_plus_scaled(from, left, step / distance) : ball->target;
    body->origin = obstacles_inside(review->world, body->radius, place);
    body->touched = true;
    ball->former_fixed = ball->former_balls = (struct overlap){0};
    if (distance > step || ball->state == CRAMPED_PINCHED)
        return;
    const struct way way = {body->radius, ball->home, place};
    const bool is_out =
        ball->state == CRAMPED_NUDGED || obstacles_allow(obstacles_of(review), &way, place);
    ball->state = is_out ? CRAMPED_WATCHED : CRAMPED_PINCHED;
    ball->home = is_out ? place : ball->home;
}

/* Returns whether the ball is still cramped. */
static bool tend(struct review *review, struct cramped_ball *ball, struct body *body,
                 struct vector from)
{
    if (ball->state == CRAMPED_WATCHED)
        return ball->ticks++ % REVIEW_TICKS != 0 || review_ball(review, ball, body);
    if (ball->state == CRAMPED_PINCHED)
        find_way_out(review, ball, from, body->radius);
    if (ball->state == CRAMPED_PINNED) {
        report_no_room(review->world, ball);
        body->origin = from;
        body->velocity = (struct vector){0, 0};
    } else {
        lead(review, ball, body, from);
    }
    return true;
}

void room_make(struct room *room, const struct substep *substep, struct sleeper *sleepers)
{
    struct review review = {.world = substep->world};
    size_t kept = 0;
    for (size_t i = 0; i < room->count; i++) {
        struct cramped_ball ball = room->balls[i];
        const struct ball *start = world_find_ball(review.world, ball.number);
        if (start == NULL)
            continue;
        const uint32_t index = (uint32_t)(start - review.world->balls);
        struct body *body = &substep->balls[index];
        if (room->has_new_things && ball.state == CRAMPED_PINNED)
            ball.state = CRAMPED_WATCHED; /* it touches nothing any more */
        const bool is_cramped = !substep_is_drained(substep, index) &&
                                tend(&review, &ball, body, vector_of(start->x, start->y));
        if (ball.state != CRAMPED_WATCHED && ball.state != CRAMPED_PINNED)
            island_wake(sleepers, substep->balls, index);
        ball.fixed = ball.balls = (struct overlap){0};
        room->balls[kept] = ball;
        kept += is_cramped;
        body->cramped = is_cramped ? (uint16_t)kept : 0;
    }
    room->count = kept;
    room->has_new_things = false;
    if (review.obstacles.world != NULL)
        obstacles_free(&review.obstacles);
}

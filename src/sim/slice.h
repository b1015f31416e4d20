/* What holds during one slice of a tick, and the line between an impact and a resting contact. */
#ifndef SIM_SLICE_H
#define SIM_SLICE_H

#include "sim/body.h"
#include "sim/motion.h"

/* What a ball meets is a ball's index, or one of these plus a peg's index or a wall's. */
enum { PARTNER_PEG = WORLD_MAX_BALLS, PARTNER_WALL = PARTNER_PEG + WORLD_MAX_PEGS };

/* In the order of the bits of enum hit. */
enum wall { WALL_LEFT, WALL_RIGHT, WALL_TOP, WALL_BOTTOM, WALL_COUNT };

/* A ball with this much chatter is being pressed against something. */
#define SLICE_PRESSED_CHATTER 4.0F

/* Lossy impacts can come infinitely fast. A ball with this many in a slice is heading that way. */
enum { SLICE_COLLAPSE_IMPACTS = 8 };

/* The overlap that a resting approach may make in a slice. */
#define SLICE_SINK_RADII 0.03

struct slice {
    struct world *world;
    struct body *balls;
    struct body *pegs;
    double duration; /* in ticks; times run from 0 to this */
    double gravity;
    double restitution;
    double fall;   /* the speed that gravity adds in the slice */
    bool is_lossy; /* by friction or by restitution */
};

static inline struct body *slice_body(const struct slice *slice, uint32_t partner)
{
    return partner < PARTNER_PEG ? &slice->balls[partner] : &slice->pegs[partner - PARTNER_PEG];
}

/* Impulses are worked out from this and not from the path, which keeps the energy exact. */
static inline struct vector slice_velocity(const struct slice *slice, const struct body *body,
                                           double time)
{
    const double to_come = body->inverse_mass > 0 ? slice->gravity * (slice->duration - time) : 0;
    return (struct vector){body->velocity.x, body->velocity.y - to_come};
}

/* The speed at which two bodies approach along the unit normal from `a` to `b`. */
static inline double slice_closing(const struct slice *slice, const struct body *a,
                                   const struct body *b, struct vector normal, double time)
{
    return vector_dot(vector_minus(slice_velocity(slice, a, time), slice_velocity(slice, b, time)),
                      normal);
}

/* Points out of the world. */
static inline struct vector slice_wall_normal(enum wall wall)
{
    static const struct vector normals[WALL_COUNT] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    return normals[wall];
}

/* How far the origin of a ball is from touching a wall. */
static inline double slice_wall_gap(const struct slice *slice, const struct body *ball,
                                    enum wall wall)
{
    const struct world_rules *rules = &slice->world->rules;
    const bool is_across = wall == WALL_LEFT || wall == WALL_RIGHT;
    const double position = is_across ? ball->origin.x : ball->origin.y;
    if (wall == WALL_LEFT || wall == WALL_TOP)
        return position - ball->radius;
    const float size = is_across ? rules->width : rules->height;
    return (double)motion_limit(size, (float)ball->radius) - position;
}

/* A quick test that rules out most balls. */
static inline bool slice_is_near_wall(const struct slice *slice, const struct body *ball,
                                      struct vector position)
{
    const struct vector size = vector_of(slice->world->rules.width, slice->world->rules.height);
    const double nearest =
        lesser(lesser(position.x, size.x - position.x), lesser(position.y, size.y - position.y));
    return nearest < ball->radius * (1 + 2 * BODY_MARGIN_RADII);
}

static inline bool slice_is_pressed(const struct body *body)
{
    return body->leaning || body->chatter >= SLICE_PRESSED_CHATTER;
}

/*
 * An approach up to this speed is a resting contact: silent, and without a bounce. It is 0 for
 * bodies that nothing presses together, so that a lone touch is an impact however slow it is.
 * For a wall, `b` is NULL.
 */
static inline double slice_resting_speed(const struct slice *slice, const struct body *a,
                                         const struct body *b, struct vector normal)
{
    const double radius = b != NULL ? lesser(a->radius, b->radius) : a->radius;
    const double least = 2 * slice->fall; /* a slower bounce would be over within the slice */
    const bool is_collapsing =
        a->impacts >= SLICE_COLLAPSE_IMPACTS || (b != NULL && b->impacts >= SLICE_COLLAPSE_IMPACTS);
    if (is_collapsing && slice->restitution < 1)
        return greater(least, SLICE_SINK_RADII * radius / slice->duration);

    const bool is_pressed = slice_is_pressed(a) || (b != NULL && slice_is_pressed(b));
    if (is_pressed && slice->is_lossy)
        return greater(least, lesser(5 * least, SLICE_SINK_RADII * radius / slice->duration));
    if (is_pressed)
        return least;
    return b == NULL || b->inverse_mass == 0 ? least * fabs(normal.y) : 0;
}

#endif

#include "sim/collision.h"

#include "sim/report.h"

/* A light ball between heavy ones is not stopped by losses alone: it would take for ever. */
enum { JAMMED_STALLS = 2048 };

/* An impact is a stall if the bodies have moved by less than this since the last one. */
#define STALL_RADII 1e-5

static inline void count_impact(const struct substep *substep, struct body *ball, double speed,
                                double time)
{
    const double travel = speed * (time - ball->struck);
    if (travel >= STALL_RADII * ball->radius + body_rounding(ball))
        ball->stalls = 0;
    else if (ball->stalls < JAMMED_STALLS)
        ball->stalls++;
    ball->struck = time;
    ball->stamp++;
    ball->asleep = false;

    /* Resting contacts take energy, so without losses only low bounces may lead to them. */
    if (ball->impacts < BODY_MAX_IMPACTS &&
        (substep->is_lossy || speed < SUBSTEP_LOW_BOUNCES * substep->least_bounce))
        ball->impacts++;
}

/* Changes a ball's velocity at a given time, leaving it where it is. */
static inline void deflect(struct body *ball, struct vector normal, double change, double time)
{
    ball->origin = vector_plus_scaled(ball->origin, normal, -change * time);
    ball->path = vector_plus_scaled(ball->path, normal, change);
    ball->velocity = vector_plus_scaled(ball->velocity, normal, change);
}

static inline void report(const struct substep *substep, uint32_t ball, struct partner partner,
                          double speed, double time)
{
    const struct vector place = body_position(&substep->balls[ball], time);
    report_impact(substep->world, &(struct impact){partner_hit(partner), ball, partner.index,
                                                   (float)place.x, (float)place.y, (float)speed});
}

static void collide_with_fixed(const struct substep *substep, uint32_t ball, struct partner partner,
                               double time)
{
    struct body *body = &substep->balls[ball];
    const bool is_wall = partner.kind == PARTNER_WALL;
    const struct vector normal = is_wall ? substep_wall_normal(partner.index)
                                         : body_normal(body, substep_body(substep, partner), time);
    const struct vector velocity = substep_velocity(substep, body, time);
    const double closing = vector_dot(velocity, normal);
    report(substep, ball, partner, closing, time);
    count_impact(substep, body, vector_extent(velocity), time);

    const bool fills_world = is_wall && fabs(vector_dot(substep->size, normal)) <= 2 * body->radius;
    const double restitution = fills_world || substep_is_wedged(body) ? 0 : substep->restitution;
    deflect(body, normal, -(1 + restitution) * closing, time);
}

static void collide_with_ball(const struct substep *substep, uint32_t ball, struct partner partner,
                              double time)
{
    struct body *a = &substep->balls[ball], *b = &substep->balls[partner.index];
    const struct vector normal = body_normal(a, b, time);
    const struct vector velocity_a = substep_velocity(substep, a, time);
    const struct vector velocity_b = substep_velocity(substep, b, time);
    const struct vector relative = vector_minus(velocity_a, velocity_b);
    const double closing = vector_dot(relative, normal);
    report(substep, ball, partner, closing, time);
    count_impact(substep, a, vector_extent(relative), time);
    count_impact(substep, b, vector_extent(relative), time);

    if (a->stalls == JAMMED_STALLS || b->stalls == JAMMED_STALLS) {
        /* Each is a wall to the other. */
        deflect(a, normal, -max(vector_dot(velocity_a, normal), 0), time);
        deflect(b, normal, -min(vector_dot(velocity_b, normal), 0), time);
        return;
    }
    const double restitution =
        substep_is_wedged(a) || substep_is_wedged(b) ? 0 : substep->restitution;
    const double impulse = (1 + restitution) * closing / (a->inverse_mass + b->inverse_mass);
    deflect(a, normal, -impulse * a->inverse_mass, time);
    deflect(b, normal, impulse * b->inverse_mass, time);
}

void collide(const struct substep *substep, uint32_t ball, struct partner partner, double time)
{
    if (partner.kind == PARTNER_BALL)
        collide_with_ball(substep, ball, partner, time);
    else
        collide_with_fixed(substep, ball, partner, time);
}

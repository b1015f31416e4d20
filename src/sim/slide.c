#include "sim/slide.h"

/* The sine of the largest turn in one step. */
#define MAX_TURN 0.25

/* A bend that moves the ball by less than this is left out. */
#define LEAST_BEND_RADII 1e-7

/* A step stops just short of an arc's end, where the next one can straighten the path. */
#define SHARE_OF_WAY_TO_END 0.999

struct bend {
    struct vector normal;     /* outward, where it starts */
    struct vector end_normal; /* and where it ends */
    double duration;
    double outward; /* the new path's speed along `normal` */
};

static double turn_limit(const struct substep *substep, struct partner curve, struct vector normal,
                         bool is_clockwise)
{
    if (surface_parts(substep, curve) == 1)
        return MAX_TURN;
    const struct vector end = surface_fixture(substep, curve)->arc.ends[is_clockwise];
    const double sine = is_clockwise ? vector_cross(normal, end) : vector_cross(end, normal);
    const bool is_ahead = sine >= 0 && vector_dot(normal, end) > 0;
    return is_ahead ? min(MAX_TURN, SHARE_OF_WAY_TO_END * sine) : MAX_TURN;
}

/* False if none is needed. */
static bool plan_bend(const struct substep *substep, uint32_t ball, struct partner curve,
                      double time, struct bend *bend)
{
    const struct body *body = &substep->balls[ball];
    const struct touch touch = surface_touch(substep, ball, curve, time);
    const double speed = vector_cross(touch.normal, body->path), left = substep->duration - time;
    const double gap = max(touch.gap, 0), radius = touch.curve_radius - min(touch.gap, 0);
    const double least = LEAST_BEND_RADII * body->radius;
    if (touch.curve_radius == 0 || !touch.is_facing ||
        speed * left * speed * left <= 2 * radius * least)
        return false;

    const double limit = turn_limit(substep, curve, touch.normal, speed > 0);
    const double duration = min(left, limit * radius / fabs(speed));
    if (duration <= 0)
        return false;
    const double sine = speed * duration / radius, cosine = sqrt(1 - sine * sine);
    *bend = (struct bend){
        .normal = touch.normal,
        .end_normal = vector_plus_scaled(vector_scaled(touch.normal, cosine),
                                         vector_turned(touch.normal), sine),
        .duration = duration,
        .outward = (gap - radius * sine * sine / (1 + cosine)) / duration,
    };
    return (vector_dot(body->path, touch.normal) - bend->outward) * left > least;
}

bool slide_is_needed(const struct substep *substep, uint32_t ball, struct partner curve,
                     double time)
{
    struct bend bend;
    return !substep_is_wedged(&substep->balls[ball]) &&
           plan_bend(substep, ball, curve, time, &bend);
}

static struct vector with_component(struct vector vector, struct vector axis, double component)
{
    return vector_plus_scaled(vector, axis, component - vector_dot(vector, axis));
}

void slide_along(const struct substep *substep, uint32_t ball, struct partner curve, double time)
{
    struct bend bend;
    if (!plan_bend(substep, ball, curve, time, &bend))
        return;
    struct body *body = &substep->balls[ball];
    body_set_path(body, with_component(body->path, bend.normal, bend.outward), time);

    const struct vector former = substep_velocity(substep, body, time + bend.duration);
    const double half_kick =
        vector_dot(substep_acceleration(substep, body), bend.normal) * bend.duration / 2;
    const struct vector free = with_component(former, bend.normal, bend.outward + half_kick);
    const struct vector tangent = with_component(free, bend.end_normal, 0);
    body->velocity = vector_plus_scaled(body->velocity, vector_minus(tangent, former), 1);
}

static bool acts_alone(const struct contact_list *contacts, const struct contact *contact)
{
    size_t acting = 0;
    for (uint32_t link = contacts->chains[contact->ball].first; link != 0;
         link = contacts->items[link - 1].next)
        acting += contacts->items[link - 1].has_acted;
    return acting == 1;
}

void slide_correct_paths(const struct substep *substep, const struct contact_list *contacts)
{
    for (size_t i = 0; i < contacts->count; i++) {
        const struct contact *contact = &contacts->items[i];
        struct body *body = &substep->balls[contact->ball];
        if (!partner_is_surface(contact->partner) || !contact->has_acted || body->asleep ||
            (body->leaning & HIT_BALL) != 0 || !acts_alone(contacts, contact))
            continue;
        const struct vector halfway = substep_velocity(substep, body, substep->duration / 2);
        body->path =
            with_component(halfway, contact->normal, vector_dot(body->path, contact->normal));
    }
}

#include "sim/motion.h"

#include "sim/report.h"

struct axis {
    float position, velocity;
    float near, far;
    enum hit near_wall, far_wall;
};

static struct axis axis_across(const struct ball *ball, const struct world_rules *rules)
{
    const float far = motion_limit(rules->width, ball->radius);
    return (struct axis){ball->x, ball->dx, ball->radius, far, HIT_LEFT, HIT_RIGHT};
}

static struct axis axis_down(const struct ball *ball, const struct world_rules *rules)
{
    const float far = motion_limit(rules->height, ball->radius);
    return (struct axis){ball->y, ball->dy, ball->radius, far, HIT_TOP, HIT_BOTTOM};
}

/* Mirrors a position between the walls any number of times, in one go. */
static void axis_fold(struct axis *axis)
{
    const double span = (double)axis->far - (double)axis->near;
    if (span <= 0) {
        axis->position = axis->near;
        axis->velocity = 0;
        return;
    }
    const double offset = (double)axis->position - (double)axis->near;
    const double phase = fmod(fabs(offset), span + span);
    if ((offset < 0) != (phase > span))
        axis->velocity = -axis->velocity;
    axis->position = (float)((double)axis->near + (phase > span ? span + span - phase : phase));
}

/* Returns the number of bounces. They alternate, starting with the wall ahead. */
static int axis_move(struct axis *axis)
{
    axis->position += axis->velocity;
    int bounces = 0;
    while (axis->position > axis->far || axis->position < axis->near) {
        bounces++;
        if (bounces == MOTION_MAX_BOUNCES || axis->far <= axis->near) {
            axis_fold(axis);
            break;
        }
        if (axis->position > axis->far)
            axis->position = axis->far - (axis->position - axis->far);
        else
            axis->position = (axis->near + axis->near) - axis->position;
        axis->velocity = -axis->velocity;
    }
    return bounces;
}

static bool axis_bounce_is_far(const struct axis *start, int bounce)
{
    return (start->velocity > 0) == (bounce % 2 == 0);
}

static unsigned axis_walls_struck(const struct axis *start, int bounces)
{
    if (bounces > 1)
        return start->near_wall | start->far_wall;
    if (bounces == 1)
        return axis_bounce_is_far(start, 0) ? start->far_wall : start->near_wall;
    return 0;
}

/* Both axes are as they were at the start of the tick. */
static void report_bounces(struct world *world, uint32_t ball, const struct axis *axis,
                           const struct axis *other)
{
    struct axis moved = *axis;
    const int bounces = axis_move(&moved);
    const float speed = fabsf(axis->velocity);
    const float ahead = fabsf((axis->velocity > 0 ? axis->far : axis->near) - axis->position);
    for (int bounce = 0; bounce < bounces; bounce++) {
        const float time = (ahead + (float)bounce * (axis->far - axis->near)) / speed;
        struct axis along = *other;
        along.position += along.velocity * time;
        axis_fold(&along);

        const bool is_far = axis_bounce_is_far(axis, bounce);
        const bool is_across = axis->near_wall == HIT_LEFT;
        const float wall = is_far ? axis->far : axis->near;
        report_impact(world, &(struct impact){.hit = is_far ? axis->far_wall : axis->near_wall,
                                              .ball = ball,
                                              .x = is_across ? wall : along.position,
                                              .y = is_across ? along.position : wall,
                                              .speed = speed});
    }
}

unsigned motion_move(struct ball *ball, const struct world_rules *rules)
{
    const struct axis across = axis_across(ball, rules), down = axis_down(ball, rules);
    struct axis x = across, y = down;
    const unsigned walls =
        axis_walls_struck(&across, axis_move(&x)) | axis_walls_struck(&down, axis_move(&y));
    ball->x = x.position;
    ball->dx = x.velocity;
    ball->y = y.position;
    ball->dy = y.velocity;
    return walls;
}

void motion_move_and_report(struct world *world, uint32_t ball)
{
    const struct axis across = axis_across(&world->balls[ball], &world->rules);
    const struct axis down = axis_down(&world->balls[ball], &world->rules);
    if (motion_move(&world->balls[ball], &world->rules) == 0)
        return;
    report_bounces(world, ball, &across, &down);
    report_bounces(world, ball, &down, &across);
}

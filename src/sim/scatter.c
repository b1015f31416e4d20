#include "sim/scatter.h"

#include "sim/random.h"

enum { TRIES_PER_BALL = 1000 };

static bool touches(const struct ball *ball, float x, float y, float radius)
{
    const float dx = ball->x - x, dy = ball->y - y, reach = ball->radius + radius;
    return dx * dx + dy * dy <= reach * reach;
}

static bool is_free(const struct world *world, const struct ball *ball)
{
    for (size_t i = 0; i < world->ball_count; i++)
        if (touches(ball, world->balls[i].x, world->balls[i].y, world->balls[i].radius))
            return false;
    for (size_t i = 0; i < world->peg_count; i++)
        if (touches(ball, world->pegs[i].x, world->pegs[i].y, world->pegs[i].radius))
            return false;
    return true;
}

bool scatter_balls(struct world *world, const struct scatter *scatter)
{
    uint64_t random = scatter->seed;
    const double radius = (double)scatter->radius, speed = (double)scatter->top_speed;
    for (int tries = 0; world->ball_count < scatter->total && tries < TRIES_PER_BALL; tries++) {
        struct ball ball = {.radius = scatter->radius, .mass = scatter->radius * scatter->radius};
        ball.x = (float)random_between(&random, radius, (double)world->rules.width - radius);
        ball.y = (float)random_between(&random, radius, (double)world->rules.height - radius);
        ball.dx = (float)random_between(&random, -speed, speed);
        ball.dy = (float)random_between(&random, -speed, speed);
        if (is_free(world, &ball) && world_add_ball(world, &ball))
            tries = 0;
    }
    return world->ball_count >= scatter->total;
}

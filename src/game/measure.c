#include "game/measure.h"

double measure_kinetic(const struct ball *ball)
{
    const double dx = (double)ball->dx, dy = (double)ball->dy;
    return (double)ball->mass * (dx * dx + dy * dy) / 2;
}

struct totals measure_totals(const struct world *world)
{
    struct totals totals = {0};
    const double gravity = (double)world->rules.gravity;
    for (size_t i = 0; i < world->ball_count; i++) {
        const struct ball *ball = &world->balls[i];
        const double mass = (double)ball->mass;
        const float lowest = gravity > 0 ? world->rules.height - ball->radius : ball->radius;
        totals.kinetic += measure_kinetic(ball);
        totals.potential += mass * gravity * (double)(lowest - ball->y);
        totals.momentum_x += mass * (double)ball->dx;
        totals.momentum_y += mass * (double)ball->dy;
    }
    return totals;
}

struct point measure_centre_of_mass(const struct world *world)
{
    double mass = 0, x = 0, y = 0;
    for (size_t i = 0; i < world->ball_count; i++) {
        const struct ball *ball = &world->balls[i];
        mass += (double)ball->mass;
        x += (double)ball->mass * (double)ball->x;
        y += (double)ball->mass * (double)ball->y;
    }
    if (mass == 0)
        return (struct point){world->rules.width / 2, world->rules.height / 2};
    return (struct point){(float)(x / mass), (float)(y / mass)};
}

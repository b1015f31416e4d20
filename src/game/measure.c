#include "game/measure.h"

#include "base/clock.h"

#include <math.h>
#include <string.h>

#define SAMPLE_US (250 * US_PER_MS)

/* Of each new sample in the rate, which so averages over about a second. */
#define RATE_SHARE 0.25

struct totals measure_totals(const struct world *world)
{
    struct totals totals = {0};
    const double gravity = (double)world->rules.gravity;
    for (size_t i = 0; i < world->ball_count; i++) {
        const struct ball *ball = &world->balls[i];
        const double mass = (double)ball->mass;
        const double dx = (double)ball->dx;
        const double dy = (double)ball->dy;
        const float lowest = gravity > 0 ? world->rules.height - ball->radius : ball->radius;
        totals.kinetic += mass * (dx * dx + dy * dy) / 2;
        totals.potential += mass * gravity * (double)(lowest - ball->y);
        totals.momentum_x += mass * dx;
        totals.momentum_y += mass * dy;
        totals.mean_speed += sqrt(dx * dx + dy * dy) / (double)world->ball_count;
    }
    return totals;
}

void measure_tick(struct history *history, const struct game *game)
{
    history->elapsed_us += game_tick_us(game);
    history->impacts += game->world.impacts_total;
    if (history->elapsed_us < SAMPLE_US)
        return;

    const double rate = (double)history->impacts * US_PER_SECOND / (double)history->elapsed_us;
    const double share = fmax(RATE_SHARE, 1.0 / (double)(history->length + 1));
    history->impacts_per_second += share * (rate - history->impacts_per_second);
    history->elapsed_us = 0;
    history->impacts = 0;

    if (history->length == HISTORY_LENGTH) {
        history->length--;
        memmove(history->energy, history->energy + 1, history->length * sizeof *history->energy);
    }
    const struct totals totals = measure_totals(&game->world);
    history->energy[history->length++] = totals.kinetic + totals.potential;
}

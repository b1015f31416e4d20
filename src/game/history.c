#include "game/history.h"

#include "game/measure.h"

#include <math.h>
#include <string.h>

#define SAMPLE_MS 250.0F

/* The share of each new sample in a running mean. Few balls strike the walls in one sample. */
#define RATE_SHARE 0.25
#define PRESSURE_SHARE 0.1

/* Until there are enough samples, it is the plain mean of those so far. */
static void add_to_mean(double *mean, double sample, double share, size_t samples)
{
    *mean += fmax(share, 1.0 / (double)(samples + 1)) * (sample - *mean);
}

static void take_sample(struct history *history, const struct world *world, float tick_ms)
{
    const double ticks = (double)(history->ticks - history->sampled_ticks);
    const double impacts = (double)(history->impacts - history->sampled_impacts);
    const double perimeter = 2 * ((double)world->rules.width + (double)world->rules.height);
    add_to_mean(&history->impact_rate, impacts / ticks * 1000 / (double)tick_ms, RATE_SHARE,
                history->length);
    add_to_mean(&history->pressure, history->wall_impulse / ticks / perimeter, PRESSURE_SHARE,
                history->length);
    history->sampled_ticks = history->ticks;
    history->sampled_impacts = history->impacts;
    history->wall_impulse = 0;

    if (history->length == HISTORY_LENGTH) {
        history->length--;
        memmove(history->kinetic, history->kinetic + 1, history->length * sizeof(float));
        memmove(history->potential, history->potential + 1, history->length * sizeof(float));
    }
    const struct totals totals = measure_totals(world);
    history->kinetic[history->length] = (float)totals.kinetic;
    history->potential[history->length++] = (float)totals.potential;
}

void history_follow(struct history *history, const struct world *world, float tick_ms)
{
    history->ticks++;
    history->impacts += world->impacts_total;
    history->wall_impulse += world->wall_impulse + world->wall_force;
    if ((float)(history->ticks - history->sampled_ticks) * tick_ms >= SAMPLE_MS)
        take_sample(history, world, tick_ms);
}

/* --impacts and --totals: what an experiment measures, as CSV. */
#include "app/run/run.h"
#include "base/memory.h"
#include "game/measure.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { ROW_BYTES = 256, NUMBER_BYTES = 16 };

static void write_impact(struct sink *sink, const struct game *game, const struct impact *impact)
{
    const struct ball *ball = &game->world.balls[impact->ball];
    uint32_t first = ball->number;
    char number[NUMBER_BYTES];
    const char *other = hit_name(impact->hit);
    if (impact->hit == HIT_BALL) {
        const uint32_t second = game->world.balls[impact->other].number;
        sprintf(number, "%" PRIu32, first < second ? second : first);
        first = first < second ? first : second;
        other = number;
    }
    char row[ROW_BYTES];
    const int length = sprintf(row, "%.15g,%" PRIu32 ",%s,%.9g,%.9g,%.9g,%.9g\n",
                               (double)(game->tick - 1) + impact->time, first, other,
                               (double)(impact->x + impact->normal_x * ball->radius),
                               (double)(impact->y + impact->normal_y * ball->radius),
                               (double)impact->speed, impact->change * (double)ball->mass);
    sink_write(sink, row, (size_t)length);
}

static int compare_times(const void *one, const void *other)
{
    const struct impact *a = one, *b = other;
    return a->time != b->time ? (a->time < b->time ? -1 : 1) : (int)a->hit - (int)b->hit;
}

static void write_impacts(struct output *output, const struct run *run)
{
    const struct world *world = &run->game.world;
    const size_t count = run->game.moved ? world->logged_count : 0;
    size_t in_order = 1;
    while (in_order < count && world->impacts[in_order - 1].time <= world->impacts[in_order].time)
        in_order++;

    /* The one-ball rule lists one axis after the other. */
    struct impact *sorted = NULL;
    if (in_order < count) {
        size_t bytes = 0;
        sorted = MEMORY_COPY(world->impacts, count, &bytes);
        qsort(sorted, count, sizeof *sorted, compare_times);
    }
    for (size_t i = 0; i < count; i++)
        write_impact(&output->sink, &run->game, sorted != NULL ? &sorted[i] : &world->impacts[i]);
    free(sorted);
}

static void start_impacts(struct output *output, const struct run *run)
{
    (void)run;
    static const char header[] = "time,ball,other,x,y,speed,impulse\n";
    sink_write(&output->sink, header, sizeof header - 1);
}

const struct output_kind output_impacts = {"--impacts", offsetof(struct settings, impacts_path),
                                           .start = start_impacts, .tick = write_impacts};

struct last_row {
    uint64_t tick;
    double wall_impulse;
};

static void write_totals(struct output *output, const struct run *run)
{
    const struct game *game = &run->game;
    if (game->tick % run->settings->trace_every != 0)
        return;
    const struct world *world = &game->world;
    const struct totals totals = measure_totals(world);
    struct last_row *last = output->state;
    const double perimeter = 2 * ((double)world->rules.width + (double)world->rules.height);
    const double ticks = (double)(game->tick - last->tick);
    const double force = ticks > 0 ? (game->tally.wall_impulse - last->wall_impulse) / ticks : 0;
    *last = (struct last_row){game->tick, game->tally.wall_impulse};

    char row[ROW_BYTES];
    const int length =
        sprintf(row, "%" PRIu64 ",%zu,%.9g,%.9g,%.9g,%.9g,%" PRIu64 ",%.9g,%.9g\n", game->tick,
                world->ball_count, totals.kinetic, totals.potential, totals.momentum_x,
                totals.momentum_y, game->tally.impacts, force / perimeter,
                world->ball_count > 0 ? totals.kinetic / (double)world->ball_count : 0);
    sink_write(&output->sink, row, (size_t)length);
}

static void start_totals(struct output *output, const struct run *run)
{
    static const char header[] =
        "tick,balls,kinetic,potential,px,py,impacts,pressure,temperature\n";
    sink_write(&output->sink, header, sizeof header - 1);
    output_allocate(output, sizeof(struct last_row));
    write_totals(output, run);
}

static uint64_t next_totals(const struct output *output, const struct run *run)
{
    (void)output;
    const uint64_t every = run->settings->trace_every;
    return (run->game.tick / every + 1) * every;
}

const struct output_kind output_totals = {"--totals", offsetof(struct settings, totals_path),
                                          .start = start_totals, .tick = write_totals,
                                          .next_tick = next_totals};

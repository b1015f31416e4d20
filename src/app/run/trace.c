/* --trace: a CSV row for each ball after each tick. */
#include "app/run/run.h"

#include <inttypes.h>
#include <stdio.h>

enum { ROW_BYTES = 256 };

static void write_row(struct sink *sink, const struct game *game, size_t index)
{
    const struct ball *ball = &game->world.balls[index];
    const unsigned hits = game->moved ? game->world.hits[index] : 0U;
    char row[ROW_BYTES];
    char *end =
        row + sprintf(row, "%" PRIu64 ",%" PRIu32 ",%.9g,%.9g,%.9g,%.9g,", game->tick, ball->number,
                      (double)ball->x, (double)ball->y, (double)ball->dx, (double)ball->dy);
    for (unsigned bit = 1; bit <= hits; bit <<= 1)
        if (hits & bit)
            end += sprintf(end, "%s%s", end[-1] == ',' ? "" : "+", hit_name((enum hit)bit));
    *end++ = '\n';
    sink_write(sink, row, (size_t)(end - row));
}

static void tick(struct output *output, const struct run *run)
{
    const struct game *game = &run->game;
    const bool wanted = game->moved || game->tick == 0 || run->settings->trace_rest;
    if (wanted && game->tick % run->settings->trace_every == 0)
        for (size_t i = 0; i < game->world.ball_count; i++)
            write_row(&output->sink, game, i);
}

static void start(struct output *output, const struct run *run)
{
    static const char header[] = "tick,ball,x,y,dx,dy,hit\n";
    sink_write(&output->sink, header, sizeof header - 1);
    tick(output, run);
}

static uint64_t next_tick(const struct output *output, const struct run *run)
{
    (void)output;
    const uint64_t every = run->settings->trace_every;
    return run->settings->trace_rest ? (run->game.tick / every + 1) * every : UINT64_MAX;
}

const struct output_kind output_trace = {"--trace", offsetof(struct settings, trace_path),
                                         .start = start, .tick = tick, .next_tick = next_tick};

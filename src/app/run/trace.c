#include "app/run/trace.h"

#include "base/memory.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

static bool outcome(struct trace *trace, bool written, struct error *error)
{
    if (!written && trace->error_number == 0)
        trace->error_number = errno != 0 ? errno : EIO;
    return trace->error_number == 0 || error_set(error, "cannot write the trace to %s: %s",
                                                 trace->name, strerror(trace->error_number));
}

bool trace_open(struct trace *trace, int fd, const char *name, struct error *error)
{
    *trace = (struct trace){.file = fdopen(fd, "w"), .name = name};
    if (trace->file != NULL)
        return outcome(trace, fputs("tick,ball,x,y,dx,dy,hit\n", trace->file) >= 0, error);
    outcome(trace, false, error);
    close(fd);
    return false;
}

static void write_hits(FILE *file, unsigned hits)
{
    static const char *const names[] = {"left", "right", "top", "bottom", "ball", "peg"};
    const char *joint = "";
    for (unsigned i = 0; i < COUNT_OF(names); i++) {
        if (hits & 1U << i) {
            fprintf(file, "%s%s", joint, names[i]);
            joint = "+";
        }
    }
}

bool trace_tick(struct trace *trace, const struct game *game, struct error *error)
{
    for (size_t i = 0; i < game->world.ball_count && !ferror(trace->file); i++) {
        const struct ball *ball = &game->world.balls[i];
        fprintf(trace->file, "%" PRIu64 ",%" PRIu32 ",%.9g,%.9g,%.9g,%.9g,", game->tick,
                ball->number, (double)ball->x, (double)ball->y, (double)ball->dx, (double)ball->dy);
        write_hits(trace->file, game->moved ? game->world.hits[i] : 0U);
        fputc('\n', trace->file);
    }
    return outcome(trace, !ferror(trace->file), error);
}

bool trace_flush(struct trace *trace, struct error *error)
{
    return outcome(trace, fflush(trace->file) == 0, error);
}

bool trace_close(struct trace *trace, struct error *error)
{
    const bool closed = fclose(trace->file) == 0;
    trace->file = NULL;
    return outcome(trace, closed, error);
}

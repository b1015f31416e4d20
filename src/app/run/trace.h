/* The trace: a CSV row for each ball after each tick. */
#ifndef APP_RUN_TRACE_H
#define APP_RUN_TRACE_H

#include "base/error.h"
#include "game/game.h"

#include <stdio.h>

struct trace {
    FILE *file;
    const char *name;
    int error_number; /* the errno of the first failed write */
};

/* Takes over `fd`, and writes the header. `name` is for messages and must outlive the trace. */
bool trace_open(struct trace *trace, int fd, const char *name, struct error *error);

/* Each of these returns false once any write has failed. */
bool trace_tick(struct trace *trace, const struct game *game, struct error *error);
bool trace_flush(struct trace *trace, struct error *error);
bool trace_close(struct trace *trace, struct error *error);

#endif

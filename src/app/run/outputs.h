/* All the files that a run writes. */
#ifndef APP_RUN_OUTPUTS_H
#define APP_RUN_OUTPUTS_H

#include "app/outcome.h"
#include "app/run/output.h"

struct outputs {
    struct output *list, *end;
};

/* Opens the files that the settings name, and notes the start. Close them whatever the outcome. */
enum outcome outputs_open(struct run *run, struct error *error);
bool outputs_close(struct run *run, struct error *error);

/* The run has started: its files replace any older ones. */
bool outputs_commit(struct outputs *outputs, struct error *error);

void outputs_command(struct run *run, const struct command *command);
bool outputs_tick(struct run *run, struct error *error);

/* The next tick that outputs_tick() must see even at rest, or UINT64_MAX. */
uint64_t outputs_next_tick(const struct run *run);

/* After this, kill -9 loses nothing that was noted. */
bool outputs_flush(struct outputs *outputs, struct error *error);

#endif

/* Everything that a run writes down: its trace, its sound and its recording. */
#ifndef APP_RUN_JOURNAL_H
#define APP_RUN_JOURNAL_H

#include "app/outcome.h"
#include "app/run/output.h"
#include "app/run/trace.h"
#include "app/settings/settings.h"

enum journal_file { JOURNAL_TRACE, JOURNAL_WAV, JOURNAL_RECORDING, JOURNAL_FILES };

struct journal {
    struct output outputs[JOURNAL_FILES];
    struct trace trace;
    uint64_t trace_every;
    bool trace_rest;
    struct wav_file *wav;
    struct recorder *recorder;
    uint32_t ticks_unchecked;
};

/* Opens the files that the settings name, and notes the start. Close it whatever the outcome. */
enum outcome journal_open(struct journal *journal, const struct settings *settings,
                          const struct game *game, struct problem *problem);

/* The run has started: its files replace any older ones. */
bool journal_commit(struct journal *journal, struct problem *problem);

void journal_command(struct journal *journal, const struct game *game,
                     const struct command *command);
bool journal_click(struct journal *journal, const struct game *game,
                   const struct click_style *style, const struct impact *impact,
                   struct problem *problem);
bool journal_tick(struct journal *journal, const struct game *game, struct problem *problem);

/* The next tick that journal_tick() must see even at rest, or UINT64_MAX. */
uint64_t journal_next_tick(const struct journal *journal, const struct game *game);

/* After this, kill -9 loses nothing of the trace or the recording. */
bool journal_flush(struct journal *journal, struct problem *problem);

bool journal_close(struct journal *journal, const struct game *game, struct problem *problem);

#endif

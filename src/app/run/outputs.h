/* Everything that a run writes down: its trace, its sound and its recording. */
#ifndef APP_RUN_OUTPUTS_H
#define APP_RUN_OUTPUTS_H

#include "app/options/settings.h"
#include "app/outcome.h"
#include "app/run/output_file.h"
#include "app/run/trace.h"

enum output_kind { OUTPUT_TRACE, OUTPUT_WAV, OUTPUT_RECORDING, OUTPUT_KINDS };

struct outputs {
    struct output_file files[OUTPUT_KINDS];
    struct trace trace;
    uint64_t trace_every;
    bool trace_rest;
    struct wav_file *wav;
    struct recorder *recorder;
    uint32_t ticks_unchecked;
};

/* Opens the files that the settings name, and notes the start. Close it whatever the outcome. */
enum outcome outputs_open(struct outputs *outputs, const struct settings *settings,
                          const struct game *game, struct error *error);

/* The run has started: its files replace any older ones. */
bool outputs_commit(struct outputs *outputs, struct error *error);

void outputs_command(struct outputs *outputs, const struct game *game,
                     const struct command *command);
bool outputs_click(struct outputs *outputs, const struct game *game,
                   const struct click_style *style, const struct impact *impact,
                   struct error *error);
bool outputs_tick(struct outputs *outputs, const struct game *game, struct error *error);

/* The next tick that outputs_tick() must see even at rest, or UINT64_MAX. */
uint64_t outputs_next_tick(const struct outputs *outputs, const struct game *game);

/* After this, kill -9 loses nothing of the trace or the recording. */
bool outputs_flush(struct outputs *outputs, struct error *error);

bool outputs_close(struct outputs *outputs, const struct game *game, struct error *error);

#endif

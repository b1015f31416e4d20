/* A game with its script and its files: all that a run on screen and a headless one share. */
#ifndef APP_RUN_RUN_H
#define APP_RUN_RUN_H

#include "app/options/settings.h"
#include "app/run/outputs.h"
#include "audio/voice_limiter.h"
#include "game/game.h"
#include "game/script.h"

struct run {
    const struct settings *settings;
    struct game game;
    struct script script;
    struct outputs outputs;
    uint64_t end_tick; /* or TICKS_UNLIMITED */
    bool taken_over;   /* by the user, from the script */

    /* The bounces of the last advance that are to be heard. */
    struct voice_limiter limiter;
    struct impact heard[VOICE_LIMITER_MAX_PER_TICK];
    size_t heard_count;
};

/* `settings` must outlive their use. Close the run whatever the outcome. */
enum outcome run_open(struct run *run, const struct settings *settings, struct error *error);

/* Completes the files. Returns `outcome`, or else how that or a replay's checks went. */
enum outcome run_close(struct run *run, enum outcome outcome, struct error *error);

/* Applies what the script has due, and returns whether there was anything. */
bool run_play_script(struct run *run);

/* Applies and records a command that leaves the script playing. */
void run_apply(struct run *run, const struct command *command);

/* The same for the user's own input, which takes over from a recording or scripted steering. */
void run_input(struct run *run, const struct command *command);

/* Starts the scene again, script and all. Ticks count on. */
void run_restart(struct run *run);

/* Goes on in another scene. Not while recording: a recording holds one scene. */
void run_change_scene(struct run *run, const struct settings *settings);

/*
 * Plays what the script has due, then one tick; at rest, as many as pass without event, up to
 * `rest_until`. Do not call it once the run is over. False after a failed write.
 */
bool run_advance(struct run *run, uint64_t rest_until, struct error *error);

bool run_is_over(const struct run *run);

/* The tick at which a game at rest next needs attention, or TICKS_UNLIMITED. */
uint64_t run_next_event(const struct run *run);

#endif

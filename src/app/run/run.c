#include "app/run/run.h"

#include <inttypes.h>

/* --ticks counts from the start of the run, and a scene's own limit from the scene's. */
static void start_script(struct run *run)
{
    const struct settings *settings = run->settings;
    script_start(&run->script, &settings->setup, run->game.tick);
    run->taken_over = false;
    run->end_tick = settings->ticks;
    if (settings->ticks_from_scene && settings->ticks != TICKS_UNLIMITED)
        run->end_tick += run->game.tick;
}

static void explain_misfit(const struct run *run, struct error *error)
{
    const struct setup *setup = &run->settings->setup;
    const struct misfit *misfit = &run->game.misfit;
    if (misfit->thing == setup->thing_count) {
        error_set(error,
                  "--balls %" PRIu32 ": only %zu balls of radius %g fit in a world of %gx%g; "
                  "ask for fewer, a smaller --radius or a larger --world",
                  setup->scatter_total, misfit->placed, (double)setup->radius,
                  (double)setup->rules.width, (double)setup->rules.height);
        return;
    }
    const float radius = setup->things[misfit->thing].radius;
    struct error why;
    error_set(&why,
              "only %zu balls of radius %g fit there, clear of everything else; "
              "ask for fewer, a smaller radius or a larger rectangle",
              misfit->placed, (double)(radius > 0 ? radius : setup->radius));
    settings_refuse_thing(run->settings, misfit->thing, why.text, error);
}

enum outcome run_open(struct run *run, const struct settings *settings, struct error *error)
{
    const struct setup *setup = &settings->setup;
    *run = (struct run){.settings = settings, .limiter = voice_limiter_start()};
    if (!game_load(&run->game, setup)) {
        explain_misfit(run, error);
        return OUTCOME_BAD_USAGE;
    }
    start_script(run);
    return outputs_open(run, error);
}

bool run_play_script(struct run *run)
{
    const bool due = script_next_tick(&run->script) <= run->game.tick;
    while (script_next_tick(&run->script) <= run->game.tick)
        run_apply(run, script_take(&run->script));
    return due;
}

enum outcome run_close(struct run *run, enum outcome outcome, struct error *error)
{
    /* A recording's last check falls on its last tick. */
    if (run_is_over(run))
        run_play_script(run);
    struct error closing;
    if (!outputs_close(run, &closing) && outcome == OUTCOME_DONE) {
        *error = closing;
        outcome = OUTCOME_FAILED;
    }
    if (run->game.diverged && outcome == OUTCOME_DONE) {
        error_set(error,
                  "the replay diverged from its recording by tick %" PRIu64
                  ": the file was edited, or an option changed the physics",
                  run->game.diverged_tick);
        outcome = OUTCOME_FAILED;
    }
    game_free(&run->game);
    return outcome;
}

void run_apply(struct run *run, const struct command *command)
{
    outputs_command(run, command);
    game_apply(&run->game, command);
}

/* The script's own release will now never come. */
static void release_controls(struct run *run)
{
    const struct game *game = &run->game;
    for (enum direction way = 0; way < DIRECTION_COUNT; way++)
        if (game->thrusters.towards[way].held)
            run_apply(run, &(struct command){.kind = COMMAND_THRUST_OFF, .direction = way});
    if (game->dragging)
        run_apply(run, &(struct command){.kind = COMMAND_FLING, .point = {0, 0}});
}

static void take_over(struct run *run)
{
    run->taken_over = true;
    release_controls(run);
    if (run->settings->is_recording)
        run->script.next = run->script.end;
    else
        script_drop_steering(&run->script);
    if (run->settings->ticks_from_scene)
        run->end_tick = TICKS_UNLIMITED;
}

/* Slow motion changes no tick, and the release of a key held over a restart changes nothing. */
static bool takes_over(const struct run *run, const struct command *command)
{
    if (run->taken_over || command->kind == COMMAND_SLOW || command->kind == COMMAND_THRUST_OFF)
        return false;
    return run->settings->is_recording || script_is_steering(command);
}

void run_input(struct run *run, const struct command *command)
{
    /* What is due belongs to the past, so that a key in the first instant spares the opening. */
    run_play_script(run);
    if (takes_over(run, command))
        take_over(run);
    run_apply(run, command);
}

void run_restart(struct run *run)
{
    const struct world_rules *first = &run->settings->setup.rules;
    const struct world_rules *now = &run->game.world.rules;
    const struct command resize = {.kind = COMMAND_RESIZE, .point = {first->width, first->height}};
    if ((now->width != first->width || now->height != first->height) && !run->settings->world_fit) {
        /* The first restart clears away added balls, which could be too wide for the old size. */
        run_apply(run, &(struct command){.kind = COMMAND_RESTART});
        run_apply(run, &resize);
    }
    run_apply(run, &(struct command){.kind = COMMAND_RESTART});
    start_script(run);
}

void run_change_scene(struct run *run, const struct settings *settings)
{
    run->settings = settings;
    game_load(&run->game, &settings->setup);
    start_script(run);
}

bool run_advance(struct run *run, uint64_t rest_until, struct error *error)
{
    run_play_script(run);
    rest_until = ticks_min(rest_until, outputs_next_tick(run));
    game_advance(&run->game, ticks_min(rest_until, run_next_event(run)));
    run->heard_count = voice_limiter_pick(&run->limiter, run->game.bounces, run->game.bounce_count,
                                          run->game.time_us, run->heard);
    return outputs_tick(run, error);
}

bool run_is_over(const struct run *run)
{
    return run->game.tick >= run->end_tick;
}

uint64_t run_next_event(const struct run *run)
{
    return ticks_min(script_next_tick(&run->script), run->end_tick);
}

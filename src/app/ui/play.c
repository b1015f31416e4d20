#include "app/ui/play.h"

#include "app/ui/controls.h"
#include "app/ui/frame.h"
#include "app/ui/picker.h"
#include "base/clock.h"

/* Ticks run in rounds, to save wake-ups. A click can be this much later than its impact. */
#define ROUND_US (10 * US_PER_MS)

/* While no impact can come, a round may last until the next frame, or else this long. */
#define CLEAR_ROUND_US (40 * US_PER_MS)

/* A round of a heavy scene stops after this long, so that keys and frames get their turn. */
#define WORK_US (15 * US_PER_MS)

/* For a screensaver that has nothing to set it going: on no diagonal, so that it wanders. */
static const struct point SCREENSAVER_VELOCITY = {1.3F, 0.9F};

static void run_due_ticks(struct stage *stage, int64_t now_us)
{
    struct run *run = &stage->run;
    const struct game *game = &run->game;
    bool overworked = false;
    while (!stage->finished && !run_is_over(run) && !overworked) {
        if (ticker_due(&stage->ticker, game_tick_us(game), now_us) == 0)
            break;
        /* First, since the script may set the world moving or change the length of a tick. */
        stage->needs_frame |= run_play_script(run);
        const int64_t tick_us = game_tick_us(game);
        if (!game_at_rest(game))
            ticker_forgive_stall(&stage->ticker, tick_us, now_us);
        const uint64_t due = ticker_due(&stage->ticker, tick_us, now_us);
        if (due == 0)
            break;
        const uint64_t before = game->tick;
        stage_advance(stage, before + due, now_us);
        ticker_count(&stage->ticker, game->tick - before, tick_us);
        overworked = game->moved && clock_now_us() - now_us > WORK_US;
    }
    ticker_take_stock(&stage->ticker, overworked, game_tick_us(game), clock_now_us());
}

static void keep_screensaver_moving(struct stage *stage, int64_t now_us)
{
    struct run *run = &stage->run;
    if (!game_at_rest(&run->game) || script_next_tick(&run->script) != SCRIPT_DONE)
        return;
    stage_restart(stage, now_us);
    if (world_at_rest(&run->game.world) && script_next_tick(&run->script) == SCRIPT_DONE)
        run_apply(run, &(struct command){.kind = COMMAND_FLING, .point = SCREENSAVER_VELOCITY});
}

static void suspend(struct stage *stage, int64_t now_us)
{
    stage_let_go(stage, now_us);
    if (!outputs_flush(&stage->run.outputs, &stage->error))
        stage_fail(stage);
    terminal_suspend(stage->terminal);
}

static void take_news(struct stage *stage, int64_t now_us)
{
    struct event event;
    while (!stage->finished) {
        switch (terminal_next(stage->terminal, now_us, &event)) {
        case TERMINAL_NOTHING:
            stage_steer(stage, now_us);
            return;
        case TERMINAL_EVENT:
            controls_handle(stage, &event, now_us);
            break;
        case TERMINAL_RESUMED:
            now_us = clock_now_us();
            stage_let_go(stage, now_us);
            ticker_start(&stage->ticker, now_us);
            stage_resize(stage);
            break;
        case TERMINAL_RESIZED:
            stage_resize(stage);
            break;
        case TERMINAL_SUSPEND:
            suspend(stage, now_us);
            break;
        case TERMINAL_ENDED:
            stage->finished = true;
            break;
        }
    }
}

/* With --audio device the run has not started until the device has, so older files stay. */
static void keep_outputs(struct stage *stage)
{
    const struct sound_status *status = sound_status(stage->sound);
    const bool starting = stage->run.settings->sound.mode == AUDIO_DEVICE && status->settling;
    struct outputs *outputs = &stage->run.outputs;
    if (stage->failed)
        return;
    if (status->failed) {
        error_set(&stage->error, "--audio device: %s", status->detail);
        stage_fail(stage);
    } else if (starting && !stage->finished ? !outputs_flush(outputs, &stage->error)
                                            : !outputs_commit(outputs, &stage->error)) {
        stage_fail(stage);
    }
}

static int64_t next_wake_us(const struct stage *stage)
{
    const struct game *game = &stage->run.game;
    const int64_t frame_us = terminal_next_frame_us(stage->terminal);
    int64_t wake_us =
        clock_earlier(steering_deadline(stage->steering), sound_deadline(stage->sound));
    if (stage->needs_frame)
        wake_us = clock_earlier(wake_us, frame_us);
    if (stage->paused)
        return wake_us;

    const int64_t tick_us = game_tick_us(game);
    const int64_t next_tick_us = ticker_time_of(&stage->ticker, 1, tick_us);
    const bool moving = !game_at_rest(game);
    if (moving || effects_active(&stage->view.effects, game->time_us))
        wake_us = clock_earlier(wake_us, clock_later(frame_us, next_tick_us));
    const uint64_t event_tick = run_next_event(&stage->run);
    const uint64_t ticks = event_tick > game->tick ? event_tick - game->tick : 1;
    const int64_t event_us = ticker_time_of(&stage->ticker, ticks, tick_us);
    if (!moving)
        return clock_earlier(wake_us, event_us);

    const int64_t clear_us = clock_earlier(game_clear_ticks(game) * tick_us, CLEAR_ROUND_US);
    const int64_t soonest_us = next_tick_us + clock_later(ROUND_US - tick_us, 0);
    return clock_earlier(wake_us,
                         clock_later(soonest_us, clock_earlier(next_tick_us + clear_us, event_us)));
}

static void loop(struct stage *stage)
{
    keep_outputs(stage);
    while (!stage->finished && !run_is_over(&stage->run)) {
        struct pollfd fds[SOUND_MAX_FDS];
        const size_t fd_count = sound_poll_fds(stage->sound, fds);
        terminal_wait(stage->terminal, fds, fd_count, next_wake_us(stage));

        const int64_t woke_us = clock_now_us();
        stage->needs_frame |= sound_service(stage->sound, fds, fd_count, woke_us);
        if (sound_bell_is_due(stage->sound, woke_us))
            terminal_ring(stage->terminal);
        /* Ticks before keys, so that a key lands on the tick at which it was pressed. */
        if (!stage->paused)
            run_due_ticks(stage, woke_us);
        take_news(stage, woke_us);
        if (stage->run.settings->screensaver)
            keep_screensaver_moving(stage, woke_us);
        keep_outputs(stage);

        const int64_t now_us = clock_now_us();
        if (stage->needs_frame && now_us >= terminal_next_frame_us(stage->terminal))
            frame_present(stage, now_us);
    }
    stage->finished = true;
    keep_outputs(stage);
}

static bool perform(struct stage *stage, const struct settings *settings)
{
    stage->terminal = terminal_open(&settings->terminal, &stage->error);
    if (stage->terminal == NULL)
        return false;
    stage_enter_scene(stage);
    /* The picture comes first: opening the sound forks a process. */
    frame_present(stage, clock_now_us());
    stage->sound = sound_open(&settings->sound, clock_now_us());
    if (sound_status(stage->sound)->listener_trouble[0] != '\0')
        stage_say(stage, "no listener: see --doctor");
    stage->needs_frame = true;
    if (settings->screensaver)
        keep_screensaver_moving(stage, clock_now_us());

    loop(stage);

    sound_close(stage->sound);
    terminal_close(stage->terminal);
    steering_destroy(stage->steering);
    view_free(&stage->view);
    return !stage->failed;
}

enum outcome play_run(const struct settings *settings, struct error *error)
{
    struct stage stage = {.volume = settings->click.volume};
    enum outcome outcome = run_open(&stage.run, settings, error);
    if (outcome == OUTCOME_DONE && !perform(&stage, settings)) {
        *error = stage.error;
        outcome = OUTCOME_FAILED;
    }
    outcome = run_close(&stage.run, outcome, error);
    picker_free(&stage);
    return outcome;
}

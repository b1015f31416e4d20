#include "app/ui/stage.h"

#include "base/clock.h"

#include <stdarg.h>

static bool fit_world(struct stage *stage)
{
    if (!stage->run.settings->world_fit)
        return false;
    const float height = stage->run.settings->setup.rules.height;
    const float width = view_filling_width(&stage->view, height);
    if (width == stage->run.game.world.rules.width)
        return false;
    run_apply(&stage->run, &(struct command){.kind = COMMAND_RESIZE, .point = {width, height}});
    return true;
}

void stage_enter_scene(struct stage *stage)
{
    const struct settings *settings = stage->run.settings;
    const struct setup *setup = &settings->setup;
    if (stage->steering != NULL)
        steering_destroy(stage->steering);
    stage->steering = steering_create(setup->speed > 0);
    stage->view.look = settings->look;
    stage->view.display = *terminal_display(stage->terminal);
    view_forget(&stage->view);
    stage_set_mouse(stage, settings->mouse);
    stage->paused = false;
    stage->needs_frame = true;

    /* Scattered again, so that the balls fill the width that the terminal gave. */
    if (fit_world(stage) && setup->scatter_total > 1 + setup->kind_counts[THING_BALL])
        run_apply(&stage->run, &(struct command){.kind = COMMAND_RESTART});
    if (stage->run.game.world.ball_count < setup->scatter_total)
        stage_say(stage, "only %zu balls fit", stage->run.game.world.ball_count);
    ticker_start(&stage->ticker, clock_now_us());
}

void stage_resize(struct stage *stage)
{
    stage->view.display = *terminal_display(stage->terminal);
    fit_world(stage);
    stage->needs_frame = true;
}

static void play_clicks(struct stage *stage, int64_t now_us)
{
    const struct run *run = &stage->run;
    struct click_style style = run->settings->click;
    style.volume = stage->volume;
    for (size_t i = 0; i < run->heard_count && !stage->muted; i++) {
        const struct impact *impact = &run->heard[i];
        const struct click click = click_from_impact(&style, &run->game.world, impact);
        const bool steered = impact->ball == run->game.steered ||
                             (impact->hit == HIT_BALL && impact->other == run->game.steered);
        if (sound_play(stage->sound, &click, steered, now_us))
            terminal_ring(stage->terminal);
    }
}

void stage_advance(struct stage *stage, uint64_t rest_until, int64_t now_us)
{
    const struct game *game = &stage->run.game;
    const bool fading = effects_active(&stage->view.effects, game->time_us);
    if (!run_advance(&stage->run, rest_until, &stage->error))
        stage_fail(stage);
    stage->needs_frame |= fading || game->moved;
    if (!game->moved)
        return;
    if (game->world.cut_short)
        stage->strained_until_us = now_us + US_PER_SECOND;
    view_follow(&stage->view, game, stage->run.heard, stage->run.heard_count);
    play_clicks(stage, now_us);
}

void stage_steer(struct stage *stage, int64_t now_us)
{
    struct command command;
    while (steering_next(stage->steering, now_us, &command)) {
        run_input(&stage->run, &command);
        stage->needs_frame = true;
    }
}

void stage_gesture(struct stage *stage, struct gesture gesture)
{
    for (size_t i = 0; i < gesture.count; i++)
        run_input(&stage->run, &gesture.commands[i]);
}

void stage_let_go(struct stage *stage, int64_t now_us)
{
    steering_release_all(stage->steering);
    stage_steer(stage, now_us);
    stage_gesture(stage, pointer_cancel(&stage->pointer));
}

void stage_restart(struct stage *stage, int64_t now_us)
{
    stage_let_go(stage, now_us);
    run_restart(&stage->run);
    view_forget(&stage->view);
}

void stage_set_mouse(struct stage *stage, bool wanted)
{
    stage->mouse = wanted;
    terminal_set_mouse(stage->terminal, wanted);
}

void stage_say(struct stage *stage, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(stage->notice, sizeof stage->notice, format, arguments);
    va_end(arguments);
    stage->needs_frame = true;
}

void stage_fail(struct stage *stage)
{
    stage->failed = true;
    stage->finished = true;
}

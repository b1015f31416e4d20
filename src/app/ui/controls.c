#include "app/ui/controls.h"

#include "app/ui/hand.h"
#include "app/ui/picker.h"
#include "input/bindings.h"
#include "input/tuning.h"

#include <inttypes.h>

enum { VOLUME_STEP = 10, MOST_VOLUME = 100 };

static void steer(struct stage *stage, enum direction direction, enum key_phase phase,
                  int64_t now_us)
{
    if (stage->focus == FOCUS_BALL)
        steering_key(stage->steering, direction, phase, now_us);
    else if (phase != PHASE_RELEASE && stage->focus == FOCUS_CURSOR)
        hand_move_cursor(stage, direction, now_us);
    else if (phase != PHASE_RELEASE)
        picker_move(stage, direction);
}

static void step_once(struct stage *stage, int64_t now_us)
{
    stage->paused = true;
    if (!run_is_over(&stage->run))
        stage_advance(stage, stage->run.game.tick + 1, now_us);
}

static void change_volume(struct stage *stage, int step)
{
    stage->volume = (uint32_t)paint_clamp((int)stage->volume + step * VOLUME_STEP, 0, MOST_VOLUME);
    stage->muted = false;
    stage_say(stage, "volume %" PRIu32, stage->volume);
}

static void select_ball(struct stage *stage, int step, int64_t now_us)
{
    const struct game *game = &stage->run.game;
    const uint32_t count = (uint32_t)game->world.ball_count;
    if (count == 1) {
        stage_say(stage, "one ball; n adds more");
        return;
    }
    const uint32_t index = (game->steered + (step > 0 ? 1 : count - 1)) % count;
    stage_let_go(stage, now_us);
    run_input(&stage->run, &(struct command){.kind = COMMAND_SELECT, .index = index});
    stage_say(stage, "steering ball %" PRIu32, index);
}

static void tune(struct stage *stage, enum command_kind kind, int step)
{
    const struct command command = tuning_step(&stage->run.game, kind, step);
    const double value = (double)command.value;
    run_input(&stage->run, &command);
    if (kind == COMMAND_GRAVITY)
        stage_say(stage, "gravity %g", value);
    else if (kind == COMMAND_FRICTION)
        stage_say(stage, "friction %g%s", value, value == 1 ? " (none)" : "");
    else if (kind == COMMAND_RESTITUTION)
        stage_say(stage, "restitution %g", value);
    else if (value == 1)
        stage_say(stage, "real time");
}

static void toggle_color_by_speed(struct stage *stage)
{
    const enum color_by usual = stage->run.settings->look.color_by;
    enum color_by *color_by = &stage->view.look.color_by;
    if (*color_by != COLOR_BY_SPEED)
        *color_by = COLOR_BY_SPEED;
    else
        *color_by = usual == COLOR_BY_SPEED ? COLOR_BY_BALL : usual;
    stage_say(stage, "colour by speed %s", *color_by == COLOR_BY_SPEED ? "on" : "off");
}

static void close_topmost(struct stage *stage, int64_t now_us)
{
    if (stage->help) {
        stage->help = false;
    } else if (stage->focus != FOCUS_BALL) {
        stage_let_go(stage, now_us);
        stage->focus = FOCUS_BALL;
    }
}

static void confirm(struct stage *stage, int64_t now_us)
{
    if (stage->help)
        stage->help = false;
    else if (stage->focus == FOCUS_PICKER)
        picker_choose(stage);
    else if (stage->focus == FOCUS_CURSOR)
        hand_grab(stage, now_us);
}

static void act(struct stage *stage, const struct binding *binding, int64_t now_us)
{
    struct look *look = &stage->view.look;
    switch (binding->action) {
    case ACTION_NONE:
    case ACTION_STEER:
        break;
    case ACTION_PAUSE:
        stage->paused = !stage->paused;
        ticker_start(&stage->ticker, now_us);
        break;
    case ACTION_STEP:
        step_once(stage, now_us);
        break;
    case ACTION_RESTART:
        stage_restart(stage, now_us);
        break;
    case ACTION_MUTE:
        stage->muted = !stage->muted;
        break;
    case ACTION_VOLUME:
        change_volume(stage, binding->step);
        break;
    case ACTION_HELP:
        stage_gesture(stage, pointer_cancel(&stage->pointer));
        stage->help = !stage->help;
        break;
    case ACTION_PICKER:
        if (stage->focus == FOCUS_PICKER)
            stage->focus = FOCUS_BALL;
        else
            picker_open(stage, now_us);
        break;
    case ACTION_CLOSE:
        close_topmost(stage, now_us);
        break;
    case ACTION_CONFIRM:
        confirm(stage, now_us);
        break;
    case ACTION_QUIT:
        stage->finished = true;
        break;
    case ACTION_SELECT:
        select_ball(stage, binding->step, now_us);
        break;
    case ACTION_ADD_BALL:
        hand_add_ball(stage);
        break;
    case ACTION_PEG:
        hand_place_peg(stage);
        break;
    case ACTION_UNPEG:
        hand_remove_peg(stage);
        break;
    case ACTION_CURSOR:
        hand_toggle_cursor(stage, now_us);
        break;
    case ACTION_MOUSE:
        stage_let_go(stage, now_us);
        stage_set_mouse(stage, !stage->mouse);
        stage_say(stage, "mouse %s", stage->mouse ? "on" : "off");
        break;
    case ACTION_TUNE:
        tune(stage, binding->tuned, binding->step);
        break;
    case ACTION_STATS:
        look->stats = !look->stats;
        break;
    case ACTION_COLOR_BY_SPEED:
        toggle_color_by_speed(stage);
        break;
    case ACTION_TRAIL:
        look->trail = !look->trail;
        stage_say(stage, "trail %s", look->trail ? "on" : "off");
        break;
    }
}

static void handle_key(struct stage *stage, const struct key_event *key, int64_t now_us)
{
    /* Not on a repeat or a release: they may be of the Enter that started it. */
    if (stage->run.settings->screensaver) {
        stage->finished |= key->phase == PHASE_TYPED || key->phase == PHASE_PRESS;
        return;
    }
    const struct binding binding = bindings_find(key);
    if (binding.action != ACTION_NONE && key->phase != PHASE_RELEASE) {
        stage->notice[0] = '\0';
        stage->needs_frame = true;
    }
    if (binding.action == ACTION_STEER) {
        steer(stage, binding.direction, key->phase, now_us);
    } else if (binding.action != ACTION_NONE) {
        /* Keys that arrive together still act in the order typed. */
        stage_steer(stage, now_us);
        act(stage, &binding, now_us);
    }
}

void controls_handle(struct stage *stage, const struct event *event, int64_t now_us)
{
    if (event->kind == EVENT_KEY) {
        handle_key(stage, &event->key, now_us);
    } else if (event->kind == EVENT_FOCUS_LOST) {
        steering_release_all(stage->steering);
    } else if (stage->mouse && stage->focus != FOCUS_PICKER && !stage->help) {
        hand_mouse(stage, &event->mouse, now_us);
        stage->needs_frame = true;
    }
}

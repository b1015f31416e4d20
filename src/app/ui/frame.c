#include "app/ui/frame.h"

#include "app/ui/picker.h"
#include "base/clock.h"
#include "input/bindings.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>

/* Digits that change in every frame cannot be read, and cost as many bytes as the ball. */
#define SPEED_INTERVAL_US (200 * US_PER_MS)

/* Above this share of real time nobody would notice. */
enum { NOTICEABLY_SLOW_PERCENT = 95 };

struct words {
    char text[64];
};

static struct words words(const char *format, ...) PRINTF_LIKE(1, 2);
static struct words words(const char *format, ...)
{
    struct words made;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(made.text, sizeof made.text, format, arguments);
    va_end(arguments);
    return made;
}

static struct words sound_words(const struct stage *stage)
{
    static const char *const routes[] = {[ROUTE_NONE] = "off",
                                         [ROUTE_BELL] = "bell",
                                         [ROUTE_DEVICE] = "device",
                                         [ROUTE_LISTENER] = "listener"};
    if (stage->muted)
        return words("sound: muted");
    if (stage->sound == NULL && stage->run.settings->sound.mode == AUDIO_NONE)
        return words("sound: %s", routes[ROUTE_NONE]);
    const struct sound_status *status = stage->sound != NULL ? sound_status(stage->sound) : NULL;
    if (status == NULL || (status->settling && status->route != ROUTE_LISTENER))
        return words("sound: starting");
    if (status->reason[0] != '\0')
        return words("sound: %s (%s)", routes[status->route], status->reason);
    return words("sound: %s", routes[status->route]);
}

static struct words cursor_words(enum grip grip)
{
    if (grip == GRIP_NONE)
        return words("cursor: Enter grabs or aims, Esc leaves");
    return words("cursor: Enter %s", grip == GRIP_BALL ? "lets go" : "throws a new ball");
}

/* The most pressing thing that is going on. */
static struct words state_words(const struct stage *stage, int64_t now_us)
{
    const struct run *run = &stage->run;
    const bool moving = !stage->paused && !game_at_rest(&run->game);
    if (stage->focus == FOCUS_CURSOR)
        return cursor_words(stage->pointer.grip);
    if (stage->paused)
        return words("paused at tick %" PRIu64, run->game.tick);
    if (run->game.diverged && !run->taken_over)
        return words("replay diverged by tick %" PRIu64, run->game.diverged_tick);
    if (run->settings->screensaver)
        return (struct words){""};
    if (moving && stage->ticker.percent < NOTICEABLY_SLOW_PERCENT)
        return words("too heavy: slowed to %d%%", stage->ticker.percent);
    if (moving && now_us < stage->strained_until_us)
        return words("too heavy: slowed");
    if (run->game.slow > 1)
        return words("slow motion 1/%g", (double)run->game.slow);
    if (!stage->view.look.status)
        return (struct words){""};
    if (run->settings->is_recording && !run->taken_over)
        return words("replay");
    return words("%s", run->settings->record_path != NULL ? "recording" : "");
}

static void update_speed(struct stage *stage, int64_t now_us)
{
    const struct game *game = &stage->run.game;
    const struct ball *ball = &game->world.balls[game->steered];
    const bool last_frame = stage->paused || game_at_rest(game);
    if (last_frame || stage->shown_speed == 0 ||
        now_us - stage->shown_speed_us >= SPEED_INTERVAL_US) {
        stage->shown_speed = hypotf(ball->dx, ball->dy);
        stage->shown_speed_us = now_us;
    }
}

static struct panel help_panel(void)
{
    struct panel panel = {.title = "Keys", .footer = "Esc closes; man happyball", .chosen = -1};
    for (size_t i = 0; i < bindings_help_count; i++)
        panel_add(&panel, bindings_help[i].keys, bindings_help[i].meaning);
    return panel;
}

void frame_present(struct stage *stage, int64_t now_us)
{
    update_speed(stage, now_us);
    const struct words sound = sound_words(stage);
    const struct words state = state_words(stage, now_us);
    const bool has_panel = stage->help || stage->focus == FOCUS_PICKER;
    struct panel panel;
    if (has_panel)
        panel = stage->help ? help_panel() : picker_panel(stage);
    const struct pointer *pointer = &stage->pointer;
    const struct overlays overlays = {
        .status = {stage->notice[0] != '\0' ? stage->notice : state.text, sound.text,
                   stage->shown_speed},
        .panel = has_panel ? &panel : NULL,
        .cursor = stage->focus == FOCUS_CURSOR ? &pointer->at : NULL,
        .aim_from = pointer->grip == GRIP_AIM ? &pointer->pressed_at : NULL,
        .aim_to = &pointer->at,
        .no_flashes = terminal_is_slow(stage->terminal),
    };
    terminal_present(stage->terminal, view_draw(&stage->view, &stage->run.game, &overlays), now_us);
    stage->needs_frame = false;
}

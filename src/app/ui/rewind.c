#include "app/run/past.h"
#include "app/ui/ui.h"
#include "base/clock.h"

#include <inttypes.h>

/* A seek works this long between looks at the keyboard. */
#define SLICE_US (15 * US_PER_MS)

/* One that takes longer shows how far it has got. */
#define QUIET_SEEK_US (200 * US_PER_MS)

/* A key waits for a seek of this much work: a third of a second of a gas. */
#define SHORT_SEEK_WORK UINT64_C(5000000)

int64_t rewind_tick_us(const struct ui *ui)
{
    const struct game *game = &ui->run.game;
    const int64_t tick_us = game_tick_us(game);
    return ui->rewind.slow > 0 ? llround((double)tick_us * (double)(ui->rewind.slow / game->slow))
                               : tick_us;
}

static bool is_seeking(const struct ui *ui)
{
    return ui->run.past->is_seeking;
}

static void seek_until(struct ui *ui, int64_t deadline_us)
{
    struct run *run = &ui->run;
    if (!is_seeking(ui))
        return;
    const int patience_ms = (int)(SLICE_US / US_PER_MS);
    while (is_seeking(ui) && !ui->failed && clock_now_us() < deadline_us &&
           outputs_await_readers(&run->outputs, patience_ms) == NULL)
        if (!past_seek_step(run, &ui->error))
            ui_fail(ui);
    run->notice[0] = '\0';
    view_jump(&ui->view);
    ticker_start(&ui->ticker, clock_now_us());
    ui->needs_frame = true;
    ui->rewind.is_preparing = true;
}

static void finish_short_seek(struct ui *ui)
{
    if (is_seeking(ui) && past_seek_work(&ui->run) <= SHORT_SEEK_WORK)
        seek_until(ui, CLOCK_NEVER);
}

static void set_out(struct ui *ui)
{
    if (!is_seeking(ui))
        ui->rewind.seek_start_us = clock_now_us();
    ui->rewind.has_sought = true;
    ui_let_go(ui);
}

void rewind_seek(struct ui *ui, uint64_t tick)
{
    set_out(ui);
    past_seek(&ui->run, tick);
}

static bool undo_or_redo(struct ui *ui, bool (*step)(struct run *), const char *done)
{
    set_out(ui);
    if (!step(&ui->run))
        return false;
    finish_short_seek(ui);
    view_forget(&ui->view);
    ui_say(ui, "%s", done);
    /* The terminal may have changed size since. */
    ui->rewind.was_in_past = true;
    return true;
}

bool rewind_undo(struct ui *ui)
{
    return undo_or_redo(ui, past_undo, "undone");
}

bool rewind_redo(struct ui *ui)
{
    return undo_or_redo(ui, past_redo, "redone");
}

/* Keys that come faster than seeks end add up. */
static uint64_t heading_for(const struct ui *ui)
{
    return is_seeking(ui) ? ui->run.past->seek_to : ui->run.game.tick;
}

static void go_back(struct ui *ui, uint64_t ticks)
{
    const struct timeline *timeline = &ui->run.past->timeline;
    const uint64_t motion = timeline_motion(timeline, heading_for(ui));
    rewind_seek(ui, motion >= ticks ? timeline_tick(timeline, motion - ticks) : 0);
}

/* It stops at the end of what has happened, and only then goes on into what has not. */
static void go_forward(struct ui *ui, uint64_t ticks)
{
    const struct run *run = &ui->run;
    const struct timeline *timeline = &run->past->timeline;
    uint64_t from = heading_for(ui);
    if (from < timeline->end.tick) {
        const uint64_t to = timeline_tick(timeline, timeline_motion(timeline, from) + ticks);
        rewind_seek(ui, ticks_min(to, timeline->end.tick));
        return;
    }
    const uint64_t event = run_next_event(run);
    if (!is_seeking(ui) && game_at_rest(&run->game) && event < run->end_tick)
        from = event;
    rewind_seek(ui, ticks_min(from + ticks, ui->rewind.final_tick));
}

static void change_slow(struct ui *ui, float factor)
{
    const float slow = ui->rewind.slow > 0 ? ui->rewind.slow : ui->run.game.slow;
    ui->rewind.slow = fminf(fmaxf(slow * factor, 1), COMMAND_MAX_SLOW);
    ticker_start(&ui->ticker, ui->now_us);
}

static bool rewind_key(struct ui *ui, enum action action, const struct key_event *key)
{
    (void)key;
    const uint64_t second = (uint64_t)clock_later(US_PER_SECOND / rewind_tick_us(ui), 1);
    if (action == ACTION_STEP_BACK) {
        ui->paused = true;
        go_back(ui, 1);
    } else if (action == ACTION_REWIND) {
        go_back(ui, second);
    } else if (action == ACTION_FORWARD) {
        go_forward(ui, second);
    } else if (action == ACTION_UNDO) {
        rewind_undo(ui);
    } else if (action == ACTION_REDO) {
        rewind_redo(ui);
    } else if ((action == ACTION_SLOWER || action == ACTION_FASTER) && past_is_shown(&ui->run)) {
        change_slow(ui, action == ACTION_SLOWER ? 2 : 0.5F);
    } else {
        return false;
    }
    return true;
}

/* The bar leaves out the rests, and takes in what a recording has yet to play. */
static uint64_t last_tick(const struct ui *ui)
{
    const uint64_t final_tick = ui->rewind.final_tick;
    return final_tick != TICKS_UNLIMITED ? final_tick : ui->run.past->timeline.end.tick;
}

static bool shows_bar(const struct ui *ui)
{
    return past_is_shown(&ui->run) || ui->rewind.is_dragged;
}

static bool rewind_mouse(struct ui *ui, const struct mouse_event *mouse)
{
    const struct display *display = &ui->view.display;
    if (mouse->kind == MOUSE_PRESS && shows_bar(ui) && mouse->row == time_bar_track(display).row)
        ui->rewind.is_dragged = true;
    if (!ui->rewind.is_dragged)
        return false;
    if (mouse->kind == MOUSE_PRESS || mouse->kind == MOUSE_MOVE) {
        const struct timeline *timeline = &ui->run.past->timeline;
        const uint64_t first = timeline_motion(timeline, timeline->start.tick);
        const double length = (double)(timeline_motion(timeline, last_tick(ui)) - first);
        const uint64_t along = (uint64_t)round(time_bar_share(display, mouse->column) * length);
        rewind_seek(ui, along > 0 ? timeline_tick(timeline, first + along) : 0);
    } else {
        ui->rewind.is_dragged = false;
        ticker_start(&ui->ticker, ui->now_us);
    }
    return true;
}

static void add_bar(const struct ui *ui, struct frame *frame)
{
    const struct timeline *timeline = &ui->run.past->timeline;
    const double tick_seconds = (double)ui->run.settings->setup.tick_ms / 1000;
    const uint64_t tick = ui->run.game.tick;
    const uint64_t first = timeline_motion(timeline, timeline->start.tick);
    const double length = (double)(timeline_motion(timeline, last_tick(ui)) - first);
    frame->time_bar = (struct time_bar){
        .notice = frame->overlays.status.notice,
        .seconds = (double)tick * tick_seconds,
        .total_seconds = (double)last_tick(ui) * tick_seconds,
        .share =
            length > 0 ? fmin((double)(timeline_motion(timeline, tick) - first) / length, 1) : 0,
    };
    frame->overlays.time_bar = &frame->time_bar;
}

static void rewind_draw(const struct ui *ui, struct frame *frame)
{
    const struct past *past = ui->run.past;
    const double slow = (double)(ui->rewind.slow > 0 ? ui->rewind.slow : ui->run.game.slow);
    if (shows_bar(ui))
        add_bar(ui, frame);
    if (is_seeking(ui)) {
        const double done = (double)(ui->run.game.tick - past->seek_from);
        frame_state(frame, "seeking tick %" PRIu64 ": %.0f%%; Esc stops", past->seek_to,
                    floor(100 * done / fmax((double)(past->seek_to - past->seek_from), 1)));
    } else if (past_is_shown(&ui->run) && !ui->paused && slow > 1) {
        frame_state(frame, "the past, slowed to 1/%g", slow);
    } else if (past_is_shown(&ui->run) && !ui->paused) {
        frame_state(frame, "the past: input changes it");
    }
}

bool rewind_admits(struct ui *ui, enum action action)
{
    const bool moves_in_time =
        action == ACTION_STEP_BACK || action == ACTION_REWIND || action == ACTION_FORWARD;
    const bool redirects = moves_in_time || ui->rewind.is_dragged;
    /* Turning back early from ticks that have not yet run would leave them out of the run. */
    if (!redirects || ui->run.past->seek_to > ui->run.past->timeline.end.tick)
        finish_short_seek(ui);
    if (!is_seeking(ui) || redirects)
        return true;
    ui->finished |= action == ACTION_QUIT;
    if (action == ACTION_CLOSE || action == ACTION_PAUSE) {
        past_stop_seeking(&ui->run);
        ui->paused = ui->needs_frame = true;
    }
    return false;
}

static uint64_t final_tick_of(const struct run *run)
{
    const struct settings *scene = run->settings;
    if (scene->sequel == NULL || run->taken_over || run->end_tick != TICKS_UNLIMITED)
        return run->end_tick;
    uint64_t tick = run->script.start_tick;
    for (; scene->sequel != NULL; scene = scene->sequel)
        tick += scene->sequel_ticks;
    return scene->ticks != TICKS_UNLIMITED ? tick + scene->ticks : TICKS_UNLIMITED;
}

/* What was held back while the past was on show. */
static void enter_present(struct ui *ui)
{
    struct rewind *rewind = &ui->rewind;
    if (rewind->slow > 0 && rewind->slow != ui->run.game.slow)
        run_input(&ui->run, &(struct command){.kind = COMMAND_SLOW, .value = rewind->slow});
    rewind->slow = 0;
    if (rewind->borrowed_mouse && ui->run.edit_count == 0 && ui->layers[LAYER_TOOL].mode == NULL) {
        ui_gesture(ui, pointer_cancel(&ui->pointer));
        ui_set_mouse(ui, false);
    }
    rewind->borrowed_mouse = false;
    ui_resize(ui);
}

void rewind_service(struct ui *ui)
{
    struct rewind *rewind = &ui->rewind;
    struct run *run = &ui->run;
    if (is_seeking(ui))
        seek_until(ui, clock_now_us() + SLICE_US);
    else if (rewind->is_preparing)
        rewind->is_preparing = ui->paused && past_prepare(run);
    if (is_seeking(ui))
        return;

    past_catch_up(run);
    ui->steering.kicks = run->settings->setup.speed > 0;
    if (rewind->scenes_opened != run->scenes_opened)
        ui_show_scene(ui);
    if (!run->past->is_away)
        rewind->final_tick = final_tick_of(run);
    if (shows_bar(ui) && !ui->mouse && !ui->mouse_refused) {
        rewind->borrowed_mouse = true;
        ui_set_mouse(ui, true);
    }
    if (rewind->was_in_past && !shows_bar(ui))
        enter_present(ui);
    rewind->was_in_past = shows_bar(ui);
}

bool rewind_is_busy(const struct ui *ui)
{
    return is_seeking(ui) || ui->rewind.is_preparing;
}

bool rewind_stops_clock(const struct ui *ui)
{
    return is_seeking(ui) || ui->rewind.is_dragged;
}

bool rewind_stays(const struct ui *ui)
{
    return rewind_stops_clock(ui) || (ui->paused && ui->rewind.has_sought);
}

bool rewind_hides_frame(const struct ui *ui)
{
    return is_seeking(ui) && clock_now_us() - ui->rewind.seek_start_us < QUIET_SEEK_US;
}

void rewind_open(struct ui *ui)
{
    static const struct mode mode = {
        .layer = LAYER_TIME, .key = rewind_key, .mouse = rewind_mouse, .draw = rewind_draw};
    mode_open(ui, &mode);
    ui->rewind.final_tick = final_tick_of(&ui->run);
}

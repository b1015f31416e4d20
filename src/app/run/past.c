#include "app/run/past.h"

#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    /* With the snapshots and the end's state, these stay under 64 MB. */
    MAX_TIMELINE_BYTES = 8 << 20,
    MAX_UNDONE_BYTES = 4 << 20,

    /* A world of few balls is quick to run again, and so is not worth many snapshots. */
    SNAPSHOTS_FOR_NO_BALLS = 16,
    MAX_SNAPSHOTS = 1024,

    /* A step back should never have to run more than this many spacings. */
    PREPARED_SPACINGS = 2,
};

struct saved_run {
    struct run run;
    void *outputs;
};

static struct moment moment_of(const struct run *run)
{
    return (struct moment){run->game.tick, run->inputs};
}

/* Into an unused struct. Returns the bytes that the copy holds. */
static size_t copy_run(struct run *copy, const struct run *run)
{
    *copy = *run;
    size_t bytes = sizeof *run + game_copy(&copy->game, &run->game);
    scene_version_share(run->scene);
    if (run->scene->owns_things)
        bytes += run->settings->setup.thing_count * sizeof(struct thing);
    copy->edits = MEMORY_COPY(run->edits, run->edit_count, &bytes);
    copy->edit_capacity = run->edit_count;
    copy->heard_count = 0;
    copy->notice[0] = '\0';
    return bytes;
}

static void free_run(struct run *run)
{
    game_free(&run->game);
    free(run->edits);
    scene_version_release(run->scene);
}

static struct saved_run *save(const struct run *run, size_t *bytes)
{
    struct saved_run *saved = memory_zeroed(1, sizeof *saved);
    *bytes += copy_run(&saved->run, run);
    saved->outputs = outputs_save(&run->outputs, bytes);
    return saved;
}

static void restore(struct run *run, const struct saved_run *saved)
{
    free_run(run);
    copy_run(run, &saved->run);
    outputs_restore(&run->outputs, saved->outputs);
}

static void free_saved(void *state)
{
    struct saved_run *saved = state;
    if (saved == NULL)
        return;
    free_run(&saved->run);
    free(saved->outputs);
    free(saved);
}

static void take_snapshot(struct run *run, uint64_t focus)
{
    struct snapshot snapshot = {.moment = moment_of(run), .work = run->work};
    snapshot.state = save(run, &snapshot.bytes);
    const size_t wanted = SNAPSHOTS_FOR_NO_BALLS + run->game.world.ball_count;
    /* A screensaver has no keys to go back with. */
    const size_t most = run->settings->screensaver ? 0 : (size_t)ticks_min(wanted, MAX_SNAPSHOTS);
    snapshots_add(&run->past->snapshots, &snapshot, focus, most);
}

void past_open(struct run *run)
{
    run->past = memory_zeroed(1, sizeof *run->past);
    run->past->timeline.free_scene = scene_change_free;
    run->past->snapshots.free_state = free_saved;
    take_snapshot(run, 0);
}

/* The earliest undone first: they lie furthest ahead. */
static void forget_undone(struct past *past, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        past->undone_bytes -= timeline_bytes(&past->undone[i]);
        timeline_free(&past->undone[i]);
    }
    past->undone_count -= count;
    if (past->undone_count > 0)
        memmove(past->undone, past->undone + count, past->undone_count * sizeof *past->undone);
}

void past_free(struct past *past)
{
    if (past == NULL)
        return;
    forget_undone(past, past->undone_count);
    free(past->undone);
    free_saved(past->end_state);
    snapshots_free(&past->snapshots);
    timeline_free(&past->timeline);
    free(past);
}

static void forget_oldest(struct past *past)
{
    while (timeline_bytes(&past->timeline) > MAX_TIMELINE_BYTES && past->snapshots.count > 2) {
        forget_undone(past, past->undone_count);
        snapshots_drop(&past->snapshots, 0);
        timeline_forget(&past->timeline, past->snapshots.list[0].moment);
    }
}

static void note(struct run *run, bool moved)
{
    struct past *past = run->past;
    timeline_extend(&past->timeline, moment_of(run), moved);
    if (snapshots_due(&past->snapshots, run->work))
        take_snapshot(run, past->prepared_work > 0 ? past->prepared_work : run->work);
    if (!past->is_away)
        forget_oldest(past);
}

void past_note(struct run *run)
{
    note(run, run->game.moved);
}

static const struct input *next_input(const struct run *run)
{
    return timeline_input(&run->past->timeline, run->inputs);
}

static const struct input *due_input(const struct run *run)
{
    const struct input *input = next_input(run);
    return input != NULL && input->tick == run->game.tick ? input : NULL;
}

static void play_input(struct run *run)
{
    run_replay(run, next_input(run));
    note(run, true);
}

/* The run stands at the end of the timeline, to which a cut may have come. */
static void arrive(struct run *run)
{
    struct past *past = run->past;
    free_saved(past->end_state);
    past->end_state = NULL;
    past->is_away = false;
    outputs_cut(run);
}

/* The user is no longer holding whatever was held where the timeline was cut. */
static void release_controls(struct run *run)
{
    if (run->taken_over)
        run_release_controls(run, run_apply);
}

void past_catch_up(struct run *run)
{
    struct past *past = run->past;
    if (!past->is_away || run->game.tick < past->timeline.end.tick)
        return;
    const bool was_cut = past->end_state == NULL;
    if (!was_cut)
        restore(run, past->end_state);
    while (run->inputs < past->timeline.end.inputs)
        play_input(run);
    arrive(run);
    if (was_cut)
        release_controls(run);
}

bool past_is_shown(const struct run *run)
{
    return run->game.tick < run->past->timeline.end.tick;
}

bool past_is_over(struct run *run)
{
    past_catch_up(run);
    return !run->past->is_away && next_input(run) == NULL;
}

bool past_play_due(struct run *run)
{
    const uint64_t before = run->inputs;
    past_catch_up(run);
    while (due_input(run) != NULL)
        play_input(run);
    return run->inputs != before;
}

uint64_t past_next_tick(const struct run *run)
{
    const struct input *input = next_input(run);
    return ticks_min(input != NULL ? input->tick : TICKS_UNLIMITED,
                     run->past->is_away ? run->past->timeline.end.tick : TICKS_UNLIMITED);
}

static bool can_cut(struct run *run)
{
    const struct output *output = outputs_uncuttable(&run->outputs);
    if (output != NULL)
        snprintf(run->notice, sizeof run->notice, "cannot change the past: %s is a pipe",
                 output->kind->option);
    return output == NULL;
}

static struct timeline cut(struct past *past, struct moment moment)
{
    snapshots_drop_after(&past->snapshots, moment);
    free_saved(past->end_state);
    past->end_state = NULL;
    return timeline_cut(&past->timeline, moment);
}

bool past_branch(struct run *run)
{
    struct past *past = run->past;
    past->is_seeking = false;
    if (past_is_over(run))
        return true;
    if (!can_cut(run))
        return false;
    struct timeline tail = cut(past, moment_of(run));
    timeline_free(&tail);
    forget_undone(past, past->undone_count);
    arrive(run);
    release_controls(run);
    return true;
}

void past_add(struct run *run, const struct input *input)
{
    if (input->is_step || input->kind == INPUT_SCENE)
        forget_undone(run->past, run->past->undone_count);
    timeline_add(&run->past->timeline, input);
    play_input(run);
}

static void go_back_to(struct run *run, const struct snapshot *snapshot)
{
    restore(run, snapshot->state);
    run->past->is_away = true;
}

static void set_goal(struct run *run, uint64_t tick)
{
    run->past->is_seeking = true;
    run->past->seek_from = run->game.tick;
    run->past->seek_to = tick;
}

void past_seek(struct run *run, uint64_t tick)
{
    struct past *past = run->past;
    const struct timeline *timeline = &past->timeline;
    tick = tick > timeline->start.tick ? tick : timeline->start.tick;
    past_catch_up(run);
    /* From an earlier tick, so as to arrive before this one's inputs and with what its step did. */
    const struct snapshot *nearest = snapshots_before(
        &past->snapshots, (struct moment){tick - (tick > 0), tick > 0 ? UINT64_MAX : 0});
    if (tick >= timeline->end.tick && past->end_state != NULL) {
        restore(run, past->end_state);
        arrive(run);
    } else if (tick < run->game.tick || nearest->moment.tick > run->game.tick) {
        size_t bytes = 0;
        if (!past->is_away)
            past->end_state = save(run, &bytes);
        go_back_to(run, nearest);
    }
    set_goal(run, tick);
}

/* Such as fitting the world to the terminal, they belong with the tick and not with the user. */
static void play_automatic_inputs(struct run *run)
{
    while (due_input(run) != NULL && due_input(run)->kind == INPUT_AUTOMATIC && run->past->is_away)
        play_input(run);
}

bool past_seek_step(struct run *run, struct error *error)
{
    struct past *past = run->past;
    if (run->game.tick < past->seek_to && !run_is_over(run))
        return run_advance(run, past->seek_to, error);
    past->is_seeking = false;
    past_catch_up(run);
    play_automatic_inputs(run);
    while (!past->is_away && due_input(run) != NULL)
        play_input(run);
    return true;
}

uint64_t past_seek_work(const struct run *run)
{
    const struct timeline *timeline = &run->past->timeline;
    const uint64_t from = timeline_motion(timeline, run->game.tick);
    const uint64_t to = timeline_motion(timeline, run->past->seek_to);
    return ticks_min(to > from ? to - from : 0, UINT32_MAX) * (run->game.world.ball_count + 1);
}

void past_stop_seeking(struct run *run)
{
    run->past->is_seeking = false;
}

void past_leave(struct run *run)
{
    struct error ignored; /* the outputs remember it */
    if (!run->past->is_away)
        return;
    past_seek(run, run->past->timeline.end.tick);
    while (run->game.tick < run->past->seek_to && run_advance(run, run->past->seek_to, &ignored))
        continue;
    past_catch_up(run);
}

static bool refuse(struct run *run, const char *why)
{
    snprintf(run->notice, sizeof run->notice, "%s", why);
    return false;
}

bool past_undo(struct run *run)
{
    struct past *past = run->past;
    struct moment step;
    past_catch_up(run);
    if (!timeline_last_step(&past->timeline, moment_of(run), &step))
        return refuse(run, "nothing to undo");
    if (!can_cut(run))
        return false;
    past->undone = memory_reserve(past->undone, &past->undone_capacity, past->undone_count + 1,
                                  sizeof *past->undone);
    past->undone[past->undone_count] = cut(past, step);
    past->undone_bytes += timeline_bytes(&past->undone[past->undone_count++]);
    while (past->undone_bytes > MAX_UNDONE_BYTES && past->undone_count > 1)
        forget_undone(past, 1);
    go_back_to(run, snapshots_before(&past->snapshots, step));
    set_goal(run, step.tick);
    return true;
}

bool past_redo(struct run *run)
{
    struct past *past = run->past;
    if (past->undone_count == 0)
        return refuse(run, "nothing to redo");
    struct timeline *undone = &past->undone[--past->undone_count];
    const struct moment step = undone->start;
    const uint64_t end_tick = undone->end.tick;
    struct timeline since = cut(past, step);
    timeline_free(&since);
    past->undone_bytes -= timeline_bytes(undone);
    timeline_join(&past->timeline, undone);
    go_back_to(run, snapshots_before(&past->snapshots, step));
    set_goal(run, end_tick);
    return true;
}

/* The snapshot from which there is too far to run to the next, close behind the run; or NULL. */
static const struct snapshot *wide_gap_behind(const struct run *run)
{
    const struct snapshots *snapshots = &run->past->snapshots;
    const struct snapshot *later = snapshots_before(snapshots, moment_of(run));
    const uint64_t most = PREPARED_SPACINGS * snapshots_spacing(later);
    for (; later > snapshots->list && run->work - later->work < most; later--)
        if (later->work - later[-1].work > most)
            return later - 1;
    return NULL;
}

bool past_prepare(struct run *run)
{
    struct past *past = run->past;
    const bool is_idle = past_is_shown(run) && !past->is_seeking;
    const struct snapshot *from = is_idle ? wide_gap_behind(run) : NULL;
    /* With so few, each new one would push another that is needed out. */
    if (from == NULL || past->snapshots.count <= 2 * (size_t)SNAPSHOTS_MIN_COUNT)
        return false;
    size_t bytes = 0;
    struct saved_run *shown = save(run, &bytes);
    const uint64_t goal = from->work + snapshots_spacing(from);
    const struct moment limit = from[1].moment;
    struct error ignored;
    past->prepared_work = run->work;
    restore(run, from->state);
    while (run->work < goal && run->game.tick < limit.tick &&
           run_advance(run, limit.tick, &ignored))
        continue;
    const bool was_laid = run->game.tick < limit.tick &&
                          snapshots_before(&past->snapshots, moment_of(run))->work == run->work;
    past->prepared_work = 0;
    restore(run, shown);
    free_saved(shown);
    return was_laid;
}

/* What one ball costs, moving and at rest. */
#include "bench/game.h"

#include "tests/support/needs.h"

#include <math.h>
#include <stdio.h>

#define SETTLING_US (3 * US_PER_SECOND)
#define WATCH_US (10 * US_PER_SECOND)

static size_t count_traced_writes(void)
{
    struct bytes calls = bytes_of_file("calls");
    const size_t count = bytes_count(&calls, "write(1,") + bytes_count(&calls, "writev(1,");
    bytes_free(&calls);
    return count;
}

/* The terminal's side cannot tell one write from several that come close together. */
static void report_writes(void)
{
    if (!needs_path_of("strace")) {
        puts("  writes to the terminal: not measured, for want of strace");
        return;
    }
    struct session *session = session_play(
        &(struct session_options){.launch = {.program = "strace",
                                             .args = ARGS("-o", "calls", "-e", "trace=write,writev",
                                                          process_happyball(), ONE_BALL_MOVING)},
                                  .round_trip_us = 20 * US_PER_MS});
    session_run_for(session, US_PER_SECOND);
    const size_t before = count_traced_writes();
    const struct spell spell = watch(session, WATCH_US);
    /* A frame at either end of the spell may be in one count and not the other. */
    const double writes = (double)(count_traced_writes() - before) / (double)spell.frames;
    report("writes to the terminal, by strace", round(writes * 100) / 100, "a frame", AT_MOST, 1);
    session_quit(session);
}

void bench_moving(void)
{
    struct tape *tape = tape_start(SAMPLE_RATE);
    struct session *session = PLAY(ONE_BALL_MOVING);
    WAIT_UNTIL(session, tape_heard(tape).count > 0);
    const struct spell spell = watch(session, WATCH_US);
    remark("frames", (double)spell.new_pictures / spell.seconds, "a second");
    report("CPU time of the game", to_ms(spell.used.cpu_us) / 10 / spell.seconds, "%", UNDER, 1);
    remark("wake-ups of the game", (double)spell.used.wake_ups / spell.seconds, "a second");
    report("peak resident memory, libraries included",
           (double)spell.used.peak_resident_kb * 1024 / 1e6, "MB", UNDER, 4);
    report("output", (double)spell.bytes / 1000 / spell.seconds, "kB/s", AT_MOST, 3.5);
    session_quit(session);
    tape_free(tape);
    report_writes();
}

static int64_t speaker_wake_ups(const struct session *session)
{
    const struct census_children children = census_children_of(session->pid);
    if (children.count != 1)
        give_up("the game has %zu children, not one speaker", children.count);
    return census_of(children.pids[0]).wake_ups;
}

static void report_idle(struct session *session, const char *state)
{
    session_run_for(session, SETTLING_US);
    const int64_t before = speaker_wake_ups(session);
    const struct spell spell = watch(session, WATCH_US);
    char what[64];
    snprintf(what, sizeof what, "%s: output", state);
    report(what, (double)spell.bytes, "bytes", AT_MOST, 0);
    snprintf(what, sizeof what, "%s: wake-ups of the game", state);
    report(what, (double)spell.used.wake_ups, "in all", AT_MOST, 0);
    snprintf(what, sizeof what, "%s: wake-ups of the speaker", state);
    report(what, (double)(speaker_wake_ups(session) - before) / spell.seconds, "a second", AT_MOST,
           5);
}

void bench_rest(void)
{
    struct tape *tape = tape_start(SAMPLE_RATE);
    struct session *session = PLAY("--friction", "0.9", "--position", "50,100");
    session_wait_for_text(session, "sound: device");
    session_send(session, SEND_LEFT);
    WAIT_UNTIL(session, tape_heard(tape).count > 0);
    report_idle(session, "at rest");
    session_quit(session);

    const size_t clicks = tape_heard(tape).count;
    session = PLAY(ONE_BALL_MOVING);
    WAIT_UNTIL(session, tape_heard(tape).count > clicks);
    session_send(session, " ");
    report_idle(session, "paused");
    session_quit(session);
    tape_free(tape);
}

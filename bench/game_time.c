/* Rewinding a long run, and the screensaver. */
#include "bench/game.h"

#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TEN_MINUTES_TICKS = 120000, JUMPS = 11, STEPS = 150, KEY_REPEAT_MS = 33 };
enum { BAR_ROW = 24, BAR_FIRST_COLUMN = 38, BAR_COLUMNS = 34 };

static long shown_tick(struct session *session)
{
    static const char words[] = "paused at tick ";
    const char *found = strstr(screen_row_text(session->screen, BAR_ROW - 1), words);
    return found != NULL ? strtol(found + strlen(words), NULL, 10) : -1;
}

/* From the key to the frame that shows another tick. */
static double time_move_ms(struct session *session, const char *keys)
{
    const long before = shown_tick(session);
    const int64_t start_us = clock_now_us();
    session_send(session, keys);
    WAIT_UNTIL(session, shown_tick(session) != before && shown_tick(session) >= 0);
    return to_ms(session->picture_sent_us - start_us);
}

static double time_jump_ms(struct session *session, int column)
{
    char click[48];
    snprintf(click, sizeof click, "\x1b[<0;%d;%dM\x1b[<0;%d;%dm", column, BAR_ROW, column, BAR_ROW);
    return time_move_ms(session, click);
}

static struct session *paused_gas(const char *balls, const char *radius, const char *tick)
{
    struct session *session = PLAY("--balls", balls, "--radius", radius, "--friction", "1",
                                   "--audio", "none", "--fps", "1000", "--paused", "--seek", tick);
    while (shown_tick(session) < 0)
        session_run_for(session, US_PER_SECOND / 10);
    return session;
}

static double own_mb(const struct session *session)
{
    return (double)census_of(session->pid).own_kb * 1024 / 1e6;
}

static void report_history(const char *what, struct session *session, const char *balls,
                           const char *radius, double target_mb)
{
    struct session *fresh = paused_gas(balls, radius, "1");
    report(what, own_mb(session) - own_mb(fresh), "MB", UNDER, target_mb);
    session_quit(fresh);
    session_quit(session);
}

void bench_rewind(void)
{
    static double steps_ms[JUMPS * STEPS];
    double jumps_ms[JUMPS];
    char ticks[16];
    snprintf(ticks, sizeof ticks, "%d", TEN_MINUTES_TICKS);
    struct session *session = paused_gas("1000", "5.528", ticks);
    for (int jump = 0; jump < JUMPS; jump++) {
        for (int step = 0; step < STEPS; step++) {
            steps_ms[jump * STEPS + step] = time_move_ms(session, ",");
            session_run_for(session, KEY_REPEAT_MS * US_PER_MS);
        }
        jumps_ms[jump] =
            time_jump_ms(session, BAR_FIRST_COLUMN + 1 + jump * 13 % (BAR_COLUMNS - 2));
    }
    remark("a step back, to its frame: median", median(steps_ms, COUNT_OF(steps_ms)), "ms");
    report("a step back: worst", steps_ms[COUNT_OF(steps_ms) - 1], "ms", UNDER, 30);
    remark("a jump, to its frame: median", median(jumps_ms, JUMPS), "ms");
    report("a jump: worst", jumps_ms[JUMPS - 1], "ms", UNDER, 500);
    report_history("history", session, "1000", "5.528", 64);

    session = paused_gas("50000", "0.782", "1000");
    time_move_ms(session, ",");
    report_history("history of a gas of 50,000", session, "50000", "0.782",
                   EIGHT_COPIES_OF_50000_MB);
}

static void report_screensaver(const char *what, const char *const *args, int seconds)
{
    struct session *session = session_play(&(struct session_options){.launch.args = args});
    const struct spell spell = watch(session, seconds * US_PER_SECOND);
    report(what, to_ms(spell.used.cpu_us) / 10 / spell.seconds, "%", UNDER, 3);
    session_quit(session);
}

void bench_screensaver(void)
{
    report_screensaver("one ball", ARGS("--screensaver"), 10);
    report_screensaver("billiards", ARGS("--screensaver", "billiards"), 10);
    report_screensaver("a tour, 2 s of each scene", ARGS("--screensaver", "--tour", "2"), 40);
}

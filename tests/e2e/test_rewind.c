/* Rewinding and undo as a user meets them: by keys and mouse, on the screen and in the files. */
#include "tests/e2e/written.h"
#include "tests/support/session.h"
#include "tests/support/suite.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>

#define KNOB "\xe2\x97\x8f"
#define SEND_BACKSPACE "\x7f"

/* Half a pixel in each tick, so that a place tells the time. */
#define DRIFTING "--friction", "1", "--position", "100,300", "--velocity", "0.5,0"
#define RECORDED "--record", "take", "--trace", "played.csv", "--wav", "played.wav"

enum { BAR_ROW = 23, BAR_FIRST_COLUMN = 37, BAR_LAST_COLUMN = 70 };

static bool shows_bar(struct session *session)
{
    return strstr(screen_row_text(session->screen, BAR_ROW), KNOB) != NULL;
}

static void expect_tick(struct session *session, const char *keys, int tick)
{
    char text[48];
    snprintf(text, sizeof text, "paused at tick %d ", tick);
    session_send(session, keys);
    session_wait_for_text(session, text);
}

static void expect_place(struct session *session, double x, double y)
{
    WAIT_UNTIL(session, picture_ball_is_at(session->screen, x, y));
}

static void click_bar(struct session *session, int column, int tick)
{
    char reports[48];
    snprintf(reports, sizeof reports, "\x1b[<0;%d;%dM\x1b[<0;%d;%dm", column + 1, BAR_ROW + 1,
             column + 1, BAR_ROW + 1);
    expect_tick(session, reports, tick);
}

static void expect_same_replay(void)
{
    struct process run = RUN("--headless", "--trace", "replay.csv", "--wav", "replay.wav", "take");
    ck_assert_msg(run.status == 0, "%s", run.err.data);
    process_free(&run);
    run = process_run(&(struct launch){
        "sh", ARGS("-c", "cmp played.csv replay.csv && cmp played.wav replay.wav"), NULL});
    ck_assert_msg(run.status == 0, "%s%s", run.out.data, run.err.data);
    process_free(&run);
}

START_TEST(the_keys_move_through_time_and_the_bar_shows_only_in_the_past)
{
    struct session *session = PLAY(DRIFTING, "--paused", "--seek", "1000");
    expect_tick(session, "", 1000);
    ck_assert(!shows_bar(session));
    expect_tick(session, ",", 999);
    ck_assert(shows_bar(session));
    expect_tick(session, "<" SEND_BACKSPACE ",", 598);
    expect_place(session, 399, 300);
    expect_tick(session, "<<<<<<", 0);
    expect_tick(session, ">.", 201);
    expect_tick(session, ">>>>", 1000);
    WAIT_UNTIL(session, !shows_bar(session));
    expect_tick(session, ">", 1200);
    session_quit(session);
}
END_TEST

START_TEST(a_click_on_the_bar_goes_there_and_the_mouse_is_given_back)
{
    struct session *session = PLAY(DRIFTING, "--paused", "--seek", "660");
    expect_tick(session, ",", 659);
    WAIT_UNTIL(session, screen_mode(session->screen, SCREEN_SGR_MOUSE));
    click_bar(session, BAR_FIRST_COLUMN + 10, 200);
    expect_place(session, 200, 300);
    click_bar(session, 0, 0);
    click_bar(session, BAR_LAST_COLUMN, 660);
    WAIT_UNTIL(session, !shows_bar(session) && !screen_mode(session->screen, SCREEN_SGR_MOUSE));
    session_quit(session);
}
END_TEST

START_TEST(a_recordings_bar_reaches_its_end_and_rests_are_skipped)
{
    scratch_write("old", "recording = yes\nat = 1000000:right\nticks = 1000050\n");
    struct session *session = PLAY("--paused", "old");
    expect_tick(session, ">", 1000050);
    expect_tick(session, "<", 0);
    click_bar(session, BAR_LAST_COLUMN, 1000050);
    expect_tick(session, ",", 1000049);
    session_send(session, " ");
    ck_assert_int_eq(session_wait_for_end(session), 0);
    session_free(session);
}
END_TEST

START_TEST(seeking_is_silent_and_playing_on_repeats_the_past)
{
    struct session *session = PLAY("--audio", "bell", "--friction", "1", "--velocity", "9,0",
                                   "--paused", "--seek", "2000", RECORDED);
    expect_tick(session, "", 2000);
    expect_tick(session, "<<<", 1400);
    ck_assert_int_eq(screen_bells(session->screen), 0);
    session_send(session, "[ ");
    session_wait_for_text(session, "the past, slowed to 1/2");
    session_send(session, "]");
    WAIT_UNTIL(session, screen_bells(session->screen) > 0 && written("played.csv", "\n2020,0,"));
    session_quit(session);
    ck_assert(!written("take", "slow="));
    expect_same_replay();
}
END_TEST

START_TEST(input_in_the_past_rewrites_the_files)
{
    struct session *session = PLAY(DRIFTING, "--paused", "--seek", "600", RECORDED);
    expect_tick(session, SEND_UP ">>", 1000);
    WAIT_UNTIL(session, written("take", "at = 600:up\n") && written("played.csv", "\n1000,0,"));
    expect_tick(session, "<<<" SEND_DOWN, 400);
    WAIT_UNTIL(session, written("take", "at = 400:down\n") && !shows_bar(session));
    ck_assert(!written("take", ":up") && !written("played.csv", "\n401,0,"));
    expect_tick(session, ">", 600);
    expect_tick(session, "<", 400);
    if (_i == 0) {
        session_quit(session);
        ck_assert(written("take", "ticks = 600\n"));
        expect_same_replay();
        return;
    }
    kill(session->pid, SIGKILL);
    session_wait_for_end(session);
    session_free(session);
    struct process run = RUN("--headless", "--ticks", "600", "--trace", "-", "take");
    struct bytes played = bytes_of_file("played.csv");
    ck_assert_str_eq(run.out.data, played.data);
    bytes_free(&played);
    process_free(&run);
}
END_TEST

START_TEST(undo_takes_back_an_edit_a_restart_and_another_scene)
{
    struct session *session = PLAY(DRIFTING, "--paused", "--seek", "400", RECORDED);
    session_send(session, "u");
    session_wait_for_text(session, "nothing to undo");
    session_send(session, "p>r>o" SEND_DOWN "\r");
    WAIT_UNTIL(session, written("take", "at = 400:peg=") && written("take", "at = 600:restart\n") &&
                            written("take", "next-scene = 800\n"));
    session_send(session, " u");
    WAIT_UNTIL(session, !written("take", "next-scene"));
    expect_tick(session, ",.", 800);
    expect_tick(session, "uu,.", 400);
    expect_place(session, 300, 300);
    ck_assert(!written("take", "\nat = "));
    session_send(session, "UUU");
    WAIT_UNTIL(session, written("take", "at = 600:restart\n"));
    session_send(session, ">U");
    session_wait_for_text(session, "nothing to redo");
    session_quit(session);
    ck_assert(written("take", "next-scene = 800\n"));
    expect_same_replay();
}
END_TEST

START_TEST(a_world_that_fits_follows_a_resize_only_in_the_present)
{
    struct session *session =
        PLAY("--world", "fit", DRIFTING, "--paused", "--seek", "400", RECORDED);
    expect_tick(session, "<", 200);
    session_resize(session, 60, 24);
    expect_tick(session, ",", 199);
    ck_assert_uint_eq(bytes_count_in_file("take", ":world="), 1);
    expect_tick(session, ">>", 400);
    WAIT_UNTIL(session, bytes_count_in_file("take", ":world=") == 2);
    session_quit(session);
    expect_same_replay();
}
END_TEST

START_TEST(a_long_seek_shows_progress_and_can_be_stopped)
{
    struct session *session = PLAY("gas", "--seek", "1000000000000");
    session_wait_for_text(session, "seeking tick 1000000000000: 0%");
    if (_i == 1) {
        session_send(session, " ");
        session_wait_for_text(session, "paused at tick");
    }
    session_quit(session);
}
END_TEST

START_TEST(a_pipe_refuses_input_in_the_past)
{
    const char *script = "mkfifo pipe; cat pipe >copy & exec \"$HAPPYBALL\" \"$@\"";
    struct session *session = session_play(
        &(struct session_options){.launch = {"sh", ARGS("-c", script, "sh", DRIFTING, "--paused",
                                                        "--seek", "400", "--trace", "pipe")}});
    expect_tick(session, "<", 200);
    session_send(session, SEND_DOWN);
    session_wait_for_text(session, "cannot change the past: --trace is a pipe");
    expect_tick(session, ">.", 401);
    WAIT_UNTIL(session, written("copy", "\n401,0,300.5,300,"));
    ck_assert_uint_eq(bytes_count_in_file("copy", "\n"), 403);
    session_quit(session);
}
END_TEST

START_TEST(headless_runs_at_least_to_the_tick_sought)
{
    struct process run = RUN("--headless", "--paused", "--seek", "3", "--trace", "-");
    ck_assert_uint_eq(bytes_count(&run.out, "\n"), 5);
    process_free(&run);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_of("rewind", &tests);
    tcase_add_test(tests, the_keys_move_through_time_and_the_bar_shows_only_in_the_past);
    tcase_add_test(tests, a_click_on_the_bar_goes_there_and_the_mouse_is_given_back);
    tcase_add_test(tests, a_recordings_bar_reaches_its_end_and_rests_are_skipped);
    tcase_add_test(tests, seeking_is_silent_and_playing_on_repeats_the_past);
    tcase_add_loop_test(tests, input_in_the_past_rewrites_the_files, 0, 2);
    tcase_add_test(tests, undo_takes_back_an_edit_a_restart_and_another_scene);
    tcase_add_test(tests, a_world_that_fits_follows_a_resize_only_in_the_present);
    tcase_add_loop_test(tests, a_long_seek_shows_progress_and_can_be_stopped, 0, 2);
    tcase_add_test(tests, a_pipe_refuses_input_in_the_past);
    tcase_add_test(tests, headless_runs_at_least_to_the_tick_sought);
    return suite;
}

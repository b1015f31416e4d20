/* Slow, distant and silent terminals. The limits are upper ones, which a busy machine keeps too. */
#include "tests/support/session.h"
#include "tests/support/suite.h"

#define MOVING "--friction", "1", "--velocity", "5,3", "--audio", "none"

START_TEST(a_slow_link_loses_frames_and_no_ticks)
{
    struct session *session = session_start(&(struct session_options){
        .launch.args = ARGS(MOVING, "--ticks", "800", "--trace", "screen.csv"),
        .bytes_per_second = 1000,
        .round_trip_us = 100 * US_PER_MS});
    const int64_t start_us = clock_now_us();
    WAIT_UNTIL(session, session->state == SESSION_ENDED);
    ck_assert_int_eq(session->status, 0);
    ck_assert_int_le(session->to_screen.busy_until_us, clock_now_us()); /* no backlog is left */
    ck_assert_int_lt((int64_t)session->output.length, (clock_now_us() - start_us) / US_PER_MS);
    ck_assert_str_eq(session_leaked_input(session), "");
    session_free(session);

    struct process headless = RUN(MOVING, "--ticks", "800", "--headless", "--trace", "-");
    struct bytes on_screen = bytes_of_file("screen.csv");
    ck_assert(strcmp(on_screen.data, headless.out.data) == 0);
    bytes_free(&on_screen);
    process_free(&headless);
}
END_TEST

START_TEST(no_answer_leaks_when_it_ends_before_the_first)
{
    struct session *session =
        session_start(&(struct session_options){.launch.args = ARGS("--ticks", _i ? "60" : "1"),
                                                .kind = SCREEN_KITTY,
                                                .round_trip_us = 500 * US_PER_MS});
    ck_assert_int_eq(session_wait_for_end(session), 0);
    ck_assert_str_eq(session_leaked_input(session), "");
    ck_assert_pstr_eq(session_left_changed(session), NULL);
    session_free(session);
}
END_TEST

START_TEST(a_terminal_that_never_answers_plays)
{
    struct session *session = session_play(&(struct session_options){.kind = SCREEN_SILENT});
    session_send(session, SEND_RIGHT);
    WAIT_UNTIL(session, picture_ball_is_at(session->screen, 478, 100));
    session_quit(session);
}
END_TEST

START_TEST(no_mouse_report_leaks_from_a_distant_terminal_that_never_answers)
{
    struct session *session = session_play(&(struct session_options){
        .launch.args = ARGS("--mouse"), .kind = SCREEN_SILENT, .round_trip_us = 300 * US_PER_MS});
    session_run_for(session, US_PER_SECOND); /* until it has given up on answers */
    session_send(session, "q");
    while (screen_mode(session->screen, SCREEN_SGR_MOUSE)) {
        session_send(session, "\x1b[<35;10;10M");
        session_run_for(session, 20 * US_PER_MS);
    }
    ck_assert_int_eq(session_wait_for_end(session), 0);
    ck_assert_str_eq(session_leaked_input(session), "");
    session_free(session);
}
END_TEST

START_TEST(max_rate_caps_a_crowd_and_every_row_is_drawn)
{
    enum { RATE = 3000, ONE_FRAME = 1500 };
    const int64_t start_us = clock_now_us();
    struct session *session = PLAY(MOVING, "--balls", "60", "--max-rate", "3000");
    session_wait_for_text(session, "speed");
    WAIT_UNTIL(session, session->output.length > (size_t)2 * RATE);
    ck_assert_int_le((int64_t)session->output.length,
                     RATE * (clock_now_us() - start_us) / US_PER_SECOND + ONE_FRAME);
    session_quit(session);
}
END_TEST

START_TEST(a_picture_cut_short_is_finished_at_rest)
{
    struct session *session = PLAY("--max-rate", "2000", "--audio", "none");
    session_wait_for_text(session, "sound: ");
    ck_assert(picture_ball_is_at(session->screen, 100, 100));
    session_quit(session);
}
END_TEST

START_TEST(fps_caps_the_frames)
{
    const int64_t start_us = clock_now_us();
    /* With some delay on the link, every frame ends in a query. */
    struct session *session = session_play(&(struct session_options){
        .launch.args = ARGS(MOVING, "--fps", "5"), .round_trip_us = 20 * US_PER_MS});
    WAIT_UNTIL(session, bytes_count(&session->output, "\x1b[5n") >= 6);
    ck_assert_int_ge(clock_now_us() - start_us, 4 * US_PER_SECOND / 5);
    session_quit(session);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests;
    Suite *suite = suite_of("terminal links", &tests);
    tcase_add_test(tests, a_slow_link_loses_frames_and_no_ticks);
    tcase_add_loop_test(tests, no_answer_leaks_when_it_ends_before_the_first, 0, 2);
    tcase_add_test(tests, a_terminal_that_never_answers_plays);
    tcase_add_test(tests, no_mouse_report_leaks_from_a_distant_terminal_that_never_answers);
    tcase_add_test(tests, max_rate_caps_a_crowd_and_every_row_is_drawn);
    tcase_add_test(tests, a_picture_cut_short_is_finished_at_rest);
    tcase_add_test(tests, fps_caps_the_frames);
    return suite;
}

/* The harness must notice what it is there to notice. Small shell scripts stand in for the game. */
#include "base/memory.h"
#include "tests/support/heard.h"
#include "tests/support/session.h"
#include "tests/support/suite.h"
#include "tests/support/trace.h"

#include <signal.h>

static struct session *start_script(enum screen_kind kind, const char *script)
{
    return session_start(&(struct session_options){
        .launch = {.program = "sh", .args = ARGS("-c", script)}, .kind = kind});
}

START_TEST(a_process_gives_its_output_and_status)
{
    struct process run =
        process_run(&(struct launch){.program = "sh",
                                     .args = ARGS("-c", "echo $A$TERM; echo err >&2; exit 3"),
                                     .env = ARGS("A=out", "TERM=")});
    ck_assert_int_eq(run.status, 3);
    ck_assert_str_eq(run.out.data, "out\n");
    ck_assert_str_eq(run.err.data, "err\n");
    process_free(&run);
}
END_TEST

static const char *const damage[][2] = {
    {"stty -echo", "termios"},
    {"printf '\\033[?25l'", "private mode 25"},
    {"printf '\\033[?1002;1006h\\033[?1002l'", "private mode 1006"},
    {"printf '\\033[?1049h\\033[>3u\\033[?1049l\\033[<u'", "the kitty keyboard protocol"},
    {"printf '\\033[31m'", "the colours or attributes"},
    {"printf '\\033[?1049h\\033[>3u\\033[31m\\033[m\\033[<u\\033[?1049l'", NULL},
};

START_TEST(a_terminal_left_changed_is_noticed)
{
    struct session *session = start_script(SCREEN_KITTY, damage[_i][0]);
    ck_assert_int_eq(session_wait_for_end(session), 0);
    ck_assert_pstr_eq(session_left_changed(session), damage[_i][1]);
    session_free(session);
}
END_TEST

static const char *const answers_of_kind[] = {
    [SCREEN_XTERM] = "\x1b[0n",          [SCREEN_KITTY] = "\x1b[?0u\x1b[0n",
    [SCREEN_ZELLIJ] = "\x1b[?0u\x1b[0n", [SCREEN_KITTY_GRAPHICS] = "\x1b[?0u\x1b[0n",
    [SCREEN_SIXEL] = "\x1b[0n",          [SCREEN_SILENT] = ""};

START_TEST(unread_answers_leak)
{
    struct session *session = start_script((enum screen_kind)_i, "printf '\\033[?u\\033[5n'");
    session_wait_for_end(session);
    ck_assert_str_eq(session_leaked_input(session), answers_of_kind[_i]);
    session_free(session);
}
END_TEST

START_TEST(job_control_resizing_and_hanging_up_work)
{
    struct session *session = start_script(SCREEN_XTERM, "echo up; read a; stty size; exec cat");
    session_wait_for_text(session, "up");
    session_send(session, SEND_CTRL_Z);
    session_wait_for_stop(session);
    session_resize(session, 50, 10);
    session_foreground(session);
    session_send(session, "\n");
    session_wait_for_text(session, "10 50");
    session_send(session, SEND_CTRL_C);
    ck_assert_int_eq(session_wait_for_end(session), KILLED_BY(SIGINT));
    session_free(session);

    session = start_script(SCREEN_XTERM, "echo up; exec sleep 600");
    session_wait_for_text(session, "up");
    session_hang_up(session);
    ck_assert_int_eq(session_wait_for_end(session), KILLED_BY(SIGHUP));
    session_free(session);
}
END_TEST

#define RED_BALL "\x1b[31m⢀⡀\x1b[m"
static const char *const framed_balls[] = {
    "  ▁▁▁\r\n ▕ " RED_BALL "▌\r\n  ▔▔▔\r\n+ - keys\a",
    " ┌───┐\r\n │ " RED_BALL "│\r\n └─▀─┘\r\n+ - keys\a",
    " +---+\r\n | " RED_BALL "#\r\n +---+\a",
};

START_TEST(the_ball_is_found_however_the_output_is_split)
{
    struct screen *screen = screen_new(SCREEN_XTERM, 9, 4);
    struct bytes answers = {0};
    for (const char *byte = framed_balls[_i]; *byte; byte++)
        screen_feed(screen, byte, 1, &answers);
    struct picture_ball ball;
    ck_assert(picture_find_ball(screen, &ball));
    ck_assert_double_eq(ball.x, 4);
    ck_assert_double_eq(ball.y, 1.875);
    ck_assert_int_eq(screen_cell(screen, 3, 1).foreground, 1);
    ck_assert_int_eq(screen_bells(screen), 1);
    bytes_free(&answers);
    screen_free(screen);
}
END_TEST

START_TEST(half_a_frame_is_no_frame)
{
    static const char output[] = "  ▁▁▁\r\n ▕   ▏\r\n ▕   ▏";
    struct screen *screen = screen_new(SCREEN_XTERM, 9, 4);
    struct bytes answers = {0};
    screen_feed(screen, output, sizeof output - 1, &answers);
    struct picture_walls walls;
    ck_assert(!picture_find_walls(screen, &walls));
    bytes_free(&answers);
    screen_free(screen);
}
END_TEST

START_TEST(a_link_queues_and_delays)
{
    struct link link = {.bytes_per_second = 1000, .delay_us = 50000};
    struct bytes received = {0};
    link_send(&link, "ab", 2, 0);
    link_send(&link, "cde", 3, 1000);
    ck_assert_int_eq(link_receive(&link, &received).arrives_us, 52000);
    ck_assert_int_eq(link_receive(&link, &received).arrives_us, 55000);
    ck_assert_str_eq(received.data, "abcde");
    bytes_free(&received);
    link_free(&link);
}
END_TEST

START_TEST(a_click_is_heard_on_its_side)
{
    char samples[2000][HEARD_FRAME_BYTES] = {[100] = {0, 10, 0, 1}, [1000] = {0, 1, 0, 10}};
    const struct heard heard = heard_in((const char *)samples, sizeof samples);
    ck_assert_uint_eq(heard.count, 2);
    ck_assert_double_eq_tol(heard.clicks[0].left_db, 20, 0.01);
    ck_assert_double_eq_tol(heard.clicks[1].left_db, -20, 0.01);
}
END_TEST

START_TEST(a_trace_is_read_up_to_its_last_whole_line)
{
    struct trace_rows trace =
        trace_rows_parse("tick,ball,x,y,dx,dy,hit\n0,0,1,2,3,4,\n1,0,1.5,2,3,4,left+top\n2,0,1");
    ck_assert_uint_eq(trace.count, 2);
    ck_assert_float_eq(trace_rows_find(&trace, 1, 0)->x, 1.5f);
    ck_assert_str_eq(trace.rows[1].hit, "left+top");
    trace_rows_free(&trace);
}
END_TEST

START_TEST(an_escape_cuts_off_a_sequence_or_a_character)
{
    static const char output[] = "\x1b[12;\x1b[?1004h\xe2\x96\x1b[?1006h";
    struct screen *screen = screen_new(SCREEN_SILENT, 80, 24);
    screen_feed(screen, output, strlen(output), &(struct bytes){0});
    ck_assert(screen_mode(screen, SCREEN_FOCUS_REPORTS) && screen_mode(screen, SCREEN_SGR_MOUSE));
    screen_free(screen);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests;
    Suite *suite = suite_of("harness", &tests);
    tcase_add_test(tests, a_process_gives_its_output_and_status);
    tcase_add_loop_test(tests, a_terminal_left_changed_is_noticed, 0, (int)COUNT_OF(damage));
    tcase_add_loop_test(tests, unread_answers_leak, 0, (int)COUNT_OF(answers_of_kind));
    tcase_add_test(tests, job_control_resizing_and_hanging_up_work);
    tcase_add_loop_test(tests, the_ball_is_found_however_the_output_is_split, 0,
                        (int)COUNT_OF(framed_balls));
    tcase_add_test(tests, half_a_frame_is_no_frame);
    tcase_add_test(tests, a_link_queues_and_delays);
    tcase_add_test(tests, a_click_is_heard_on_its_side);
    tcase_add_test(tests, a_trace_is_read_up_to_its_last_whole_line);
    tcase_add_test(tests, an_escape_cuts_off_a_sequence_or_a_character);
    return suite;
}

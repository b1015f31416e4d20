/* However the game ends or stops, the shell gets the terminal as it was, with nothing to read. */
#include "base/memory.h"
#include "tests/support/session.h"
#include "tests/support/suite.h"

#include <signal.h>

#define BUSY ARGS("--friction", "1", "--velocity", "5,3", "--mouse")
#define KITTY_CONTROL(code) "\x1b[" #code ";5u\x1b[" #code ";5:3u"

/* With every mode on, and answers on their way. */
static struct session *play(enum screen_kind kind)
{
    struct session *session = session_play(&(struct session_options){
        .launch.args = BUSY, .kind = kind, .round_trip_us = 40 * US_PER_MS});
    WAIT_UNTIL(session, kind != SCREEN_KITTY || screen_key_flags(session->screen) != 0);
    return session;
}

static void check_restored(struct session *session)
{
    ck_assert_str_eq(session_leaked_input(session), "");
    ck_assert_pstr_eq(session_left_changed(session), NULL);
    ck_assert_msg(!screen_shows(session->screen, "^["), "echoed:\n%s",
                  screen_text(session->screen));
}

static void wait_until_redrawn(struct session *session)
{
    struct picture_ball ball;
    WAIT_UNTIL(session, screen_mode(session->screen, SCREEN_ALTERNATE) &&
                            screen_mode(session->screen, SCREEN_SGR_MOUSE) &&
                            picture_find_ball(session->screen, &ball));
}

static const struct {
    const char *keys;
    enum screen_kind kind;
    int status;
} endings[] = {
    {"q", SCREEN_XTERM, 0},
    {"q", SCREEN_SILENT, 0},
    {SEND_ESC "q", SCREEN_XTERM, 0},
    {"\x1b[113;;113u\x1b[113;1:3u", SCREEN_KITTY, 0},
    {SEND_CTRL_C, SCREEN_XTERM, KILLED_BY(SIGINT)},
    {"\x1c", SCREEN_XTERM, KILLED_BY(SIGQUIT)},
    {KITTY_CONTROL(99), SCREEN_KITTY, KILLED_BY(SIGINT)},
    {KITTY_CONTROL(92), SCREEN_KITTY, KILLED_BY(SIGQUIT)},
};

START_TEST(a_key_ends_it)
{
    struct session *session = play(endings[_i].kind);
    session_send(session, endings[_i].keys);
    ck_assert_int_eq(session_wait_for_end(session), endings[_i].status);
    check_restored(session);
    session_free(session);
}
END_TEST

static const int fatal_signals[] = {SIGTERM, SIGHUP, SIGQUIT, SIGINT, SIGUSR1, SIGALRM,
                                    SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGILL};

START_TEST(a_signal_is_raised_again_afterwards)
{
    struct session *session = play(SCREEN_KITTY);
    kill(session->pid, fatal_signals[_i]);
    ck_assert_int_eq(session_wait_for_end(session), KILLED_BY(fatal_signals[_i]));
    check_restored(session);
    session_free(session);
}
END_TEST

START_TEST(a_hangup_ends_it_moving_or_at_rest_even_if_ignored)
{
    const bool ignored = _i % 2, moving = _i / 2;
    struct session *session = session_play(
        &(struct session_options){.launch.args = moving ? BUSY : NULL, .ignore_sighup = ignored});
    session_hang_up(session);
    const int status = session_wait_for_end(session);
    /* The game may see the dead terminal before the shell has passed the signal on. */
    ck_assert(status == 0 || (!ignored && status == KILLED_BY(SIGHUP)));
    session_free(session);
}
END_TEST

START_TEST(ctrl_z_gives_it_back_and_fg_redraws_at_the_new_size)
{
    const enum screen_kind kind = (enum screen_kind)_i;
    struct session *session = play(kind);
    for (int rows = 30; rows <= 31; rows++) {
        session_send(session, kind == SCREEN_KITTY ? KITTY_CONTROL(122) : SEND_CTRL_Z);
        session_wait_for_stop(session);
        check_restored(session);
        session_resize(session, 100, rows);
        session_foreground(session);
        wait_until_redrawn(session);
        WAIT_UNTIL(session, strstr(screen_row_text(session->screen, rows - 1), "speed"));
        WAIT_UNTIL(session, kind != SCREEN_KITTY || screen_key_flags(session->screen) != 0);
    }
    session_quit(session);
}
END_TEST

START_TEST(in_the_background_it_stops_again_without_a_byte)
{
    struct session *session = play(SCREEN_XTERM);
    session_send(session, SEND_CTRL_Z);
    session_wait_for_stop(session);
    const size_t length = session->output.length;
    session_background(session);
    session_wait_for_stop(session);
    if (_i) {
        kill(session->pid, SIGTERM);
        session_background(session);
        ck_assert_int_eq(session_wait_for_end(session), KILLED_BY(SIGTERM));
    }
    ck_assert_uint_eq(session->output.length, length);
    check_restored(session);
    session_free(session);
}
END_TEST

START_TEST(it_takes_the_terminal_again_after_sigstop)
{
    struct session *session = play(SCREEN_KITTY);
    kill(session->pid, SIGSTOP);
    session_wait_for_stop(session);
    session_leaked_input(session);
    if (_i) /* as bash does, and dash does not */
        ck_assert_int_eq(tcsetattr(session->slave, TCSANOW, &session->first_termios), 0);
    session->output.length = 0;
    session_foreground(session);
    WAIT_UNTIL(session, bytes_count(&session->output, "\x1b[>31u") > 0);
    wait_until_redrawn(session);
    session_send(session, "q");
    ck_assert_int_eq(session_wait_for_end(session), 0);
    check_restored(session);
    session_free(session);
}
END_TEST

START_TEST(a_terminal_that_takes_no_output_cannot_hold_it)
{
    struct session *session = play(SCREEN_XTERM);
    ck_assert_int_eq(tcflow(session->slave, TCOOFF), 0);
    session_send(session, SEND_CTRL_L);
    session_quit(session);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests;
    Suite *suite = suite_of("terminal restored", &tests);
    tcase_add_loop_test(tests, a_key_ends_it, 0, COUNT_OF(endings));
    tcase_add_loop_test(tests, a_signal_is_raised_again_afterwards, 0, COUNT_OF(fatal_signals));
    tcase_add_loop_test(tests, a_hangup_ends_it_moving_or_at_rest_even_if_ignored, 0, 4);
    tcase_add_loop_test(tests, ctrl_z_gives_it_back_and_fg_redraws_at_the_new_size, SCREEN_XTERM,
                        SCREEN_SILENT + 1);
    tcase_add_loop_test(tests, in_the_background_it_stops_again_without_a_byte, 0, 2);
    tcase_add_loop_test(tests, it_takes_the_terminal_again_after_sigstop, 0, 2);
    tcase_add_test(tests, a_terminal_that_takes_no_output_cannot_hold_it);
    return suite;
}

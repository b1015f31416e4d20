/* The game through a real ssh and sshd. */
#include "tests/real/remote.h"
#include "tests/support/census.h"
#include "tests/support/session.h"
#include "tests/support/suite.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

static struct session *play_remotely(enum screen_kind kind, const char *term, const char *command)
{
    remote_set_up();
    return session_play(&(struct session_options){
        .launch = {.program = "ssh", .args = ARGS(REMOTE_ARGS, "-t", command), .env = ARGS(term)},
        .kind = kind});
}

START_TEST(a_kick_bounces_and_rings_on_a_host_with_no_sound_card_and_no_such_term)
{
    struct session *session =
        play_remotely(SCREEN_XTERM, "TERM=xterm-unheard-of", "./happyball --tick 2");
    session_wait_for_text(session, "sound: bell");
    session_send(session, SEND_RIGHT);
    WAIT_UNTIL(session, screen_bells(session->screen) == 1);
    WAIT_UNTIL(session, picture_ball_is_at(session->screen, 478, 100) &&
                            screen_shows(session->screen, "speed  0.0"));
    session_quit(session);
}
END_TEST

START_TEST(a_resize_and_the_keyboard_protocol_cross_the_link)
{
    struct session *session = play_remotely(SCREEN_KITTY, "TERM=xterm-kitty", "./happyball drift");
    WAIT_UNTIL(session, screen_key_flags(session->screen) != 0);
    session_resize(session, 120, 40);
    struct picture_walls walls;
    WAIT_UNTIL(session, picture_find_walls(session->screen, &walls) && walls.bottom == 38);
    session_quit(session);
}
END_TEST

START_TEST(without_a_terminal_it_suggests_ssh_t)
{
    remote_set_up();
    struct process run =
        process_run(&(struct launch){.program = "ssh", .args = ARGS(REMOTE_ARGS, "./happyball")});
    ck_assert_int_ne(run.status, 0);
    ck_assert_ptr_nonnull(strstr(run.err.data, "ssh -t"));
    process_free(&run);
}
END_TEST

START_TEST(a_dropped_connection_ends_a_game_that_ignores_sighup)
{
    struct session *session = play_remotely(SCREEN_XTERM, "TERM=xterm",
                                            "echo $$ >pid; trap '' HUP; exec ./happyball drift");
    struct bytes text = bytes_of_file("remote/pid");
    const pid_t game = (pid_t)strtol(text.data, NULL, 10);
    ck_assert(census_is_alive(game));
    kill(session->pid, SIGKILL);
    WAIT_UNTIL(session, !census_is_alive(game));
    bytes_free(&text);
    session_free(session);
}
END_TEST

Suite *test_suite(void)
{
    remote_needs();
    TCase *tests;
    Suite *suite = suite_of("ssh", &tests);
    tcase_add_test(tests, a_kick_bounces_and_rings_on_a_host_with_no_sound_card_and_no_such_term);
    tcase_add_test(tests, a_resize_and_the_keyboard_protocol_cross_the_link);
    tcase_add_test(tests, without_a_terminal_it_suggests_ssh_t);
    tcase_add_test(tests, a_dropped_connection_ends_a_game_that_ignores_sighup);
    return suite;
}

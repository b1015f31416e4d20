/* The game inside a real tmux, screen and mosh, each with a socket of its own. */
#include "base/memory.h"
#include "tests/support/needs.h"
#include "tests/support/session.h"
#include "tests/support/suite.h"

#define GAME "\"$HAPPYBALL\" --tick 2 --audio bell; echo \"ended with $?\"; read -r line"

static const struct {
    const char *config; /* neither may outlive a failed test */
    const char *command;
} multiplexers[] = {
    {"set -g exit-unattached on\nset -g default-shell /bin/sh\n",
     "exec tmux -S socket -f multiplexer.conf new-session '" GAME "'"},
    {"autodetach off\nstartup_message off\nvbell off\n",
     "SCREENDIR=$XDG_RUNTIME_DIR exec screen -U -c multiplexer.conf sh -c '" GAME "'"},
};

START_TEST(it_plays_rings_resizes_and_ends_cleanly)
{
    scratch_write("multiplexer.conf", multiplexers[_i].config);
    struct session *session = session_play(&(struct session_options){
        .launch = {.program = "sh", .args = ARGS("-c", multiplexers[_i].command)}});
    WAIT_UNTIL(session, picture_ball_is_at(session->screen, 100, 100));
    session_send(session, SEND_RIGHT);
    WAIT_UNTIL(session, screen_bells(session->screen) > 0);
    WAIT_UNTIL(session, picture_ball_is_at(session->screen, 478, 100) &&
                            screen_shows(session->screen, "speed  0.0"));

    session_resize(session, 120, 40);
    struct picture_walls walls;
    WAIT_UNTIL(session, picture_find_walls(session->screen, &walls) && walls.bottom >= 37 &&
                            picture_ball_is_at(session->screen, 478, 100));

    session_send(session, "q");
    session_wait_for_text(session, "ended with 0");
    session_send(session, "\r");
    ck_assert_int_eq(session_wait_for_end(session), 0);
    session_free(session);
}
END_TEST

static struct session *start_shell(const char *command)
{
    return session_start(&(struct session_options){
        .launch = {.program = "sh", .args = ARGS("-c", command)}, .columns = 120, .rows = 40});
}

#define BOUNCES "\"$HAPPYBALL\" --friction 1 --velocity 20,13 --ticks 150; echo ended; read -r line"
/* As on the far side of an SSH connection, with a TERM that says nothing or the wrong thing. */
#define HIDDEN(term) "unset STY TMUX; export TERM=" term "; "
#define IN_SCREEN(command)                                                                         \
    "SCREENDIR=$XDG_RUNTIME_DIR exec screen -U -c multiplexer.conf sh -c '" command "'"

START_TEST(by_default_it_rings_in_tmux_and_not_in_screen)
{
    static const char *const commands[] = {
        "exec tmux -S socket -f multiplexer.conf new-session '" HIDDEN("screen") BOUNCES "'",
        IN_SCREEN(BOUNCES),
        IN_SCREEN(HIDDEN("xterm") BOUNCES),
    };
    const bool tmux = _i == 0;
    scratch_write("multiplexer.conf", tmux ? multiplexers[0].config
                                           : "autodetach off\nstartup_message off\nvbell on\n");
    struct session *session = start_shell(commands[_i]);
    session_wait_for_text(session, "ended");
    ck_assert_int_eq(screen_bells(session->screen) > 0, tmux);
    ck_assert_uint_eq(bytes_count(&session->output, "\x1b[?5h"), 0); /* the flash */
    session_send(session, "\r");
    session_wait_for_end(session);
    session_free(session);
}
END_TEST

START_TEST(the_doctor_knows_that_mosh_needs_no_cap)
{
    struct session *session = start_shell(
        "set -- $(SSH_CONNECTION='192.0.2.1 1 192.0.2.7 22' MOSH_SERVER_NETWORK_TMOUT=20 "
        "mosh-server new -i 127.0.0.1 -- sh -c '\"$HAPPYBALL\" --doctor --audio none; read -r "
        "line' "
        "2>/dev/null | grep CONNECT); MOSH_KEY=$4 exec mosh-client 127.0.0.1 $3");
    session_wait_for_text(session, "--audio auto");
    ck_assert(screen_shows(session->screen, "ms to mosh"));
    ck_assert(!screen_shows(session->screen, "--max-rate"));
    session_send(session, "\r");
    session_wait_for_end(session);
    session_free(session);
}
END_TEST

Suite *test_suite(void)
{
    needs_programs(ARGS("tmux", "screen", "mosh-server", "mosh-client"));
    TCase *tests;
    Suite *suite = suite_of("multiplexers", &tests);
    tcase_add_loop_test(tests, it_plays_rings_resizes_and_ends_cleanly, 0,
                        (int)COUNT_OF(multiplexers));
    tcase_add_loop_test(tests, by_default_it_rings_in_tmux_and_not_in_screen, 0, 3);
    tcase_add_test(tests, the_doctor_knows_that_mosh_needs_no_cap);
    return suite;
}

/* The game inside a real tmux and a real screen, each with a private socket. */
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

Suite *test_suite(void)
{
    needs_programs(ARGS("tmux", "screen"));
    TCase *tests;
    Suite *suite = suite_of("multiplexers", &tests);
    tcase_add_loop_test(tests, it_plays_rings_resizes_and_ends_cleanly, 0,
                        (int)COUNT_OF(multiplexers));
    return suite;
}

/* --doctor: what it finds, what it plays, and the commands that it suggests. */
#include "tests/support/session.h"
#include "tests/support/suite.h"
#include "tests/support/tape.h"

static struct session *examine(enum screen_kind kind, const char *const *env)
{
    struct session *session =
        session_start(&(struct session_options){.launch = {.args = ARGS("--doctor"), .env = env},
                                                .columns = 120,
                                                .rows = 40,
                                                .kind = kind});
    ck_assert_int_eq(session_wait_for_end(session), 0);
    ck_assert_pstr_eq(session_left_changed(session), NULL);
    ck_assert_str_eq(session_leaked_input(session), "");
    return session;
}

static void expect_text(struct session *session, const char *text)
{
    ck_assert_msg(screen_shows(session->screen, text), "no '%s' in\n%s", text,
                  screen_text(session->screen));
}

START_TEST(on_a_good_desktop_it_plays_left_middle_and_right)
{
    struct tape *tape = tape_start(48000);
    struct session *session = examine(SCREEN_KITTY, NULL);
    expect_text(session, "braille");
    expect_text(session, "Keyboard:   kitty protocol");
    expect_text(session, " ms; frames are paced");
    expect_text(session, "Nothing to improve");
    WAIT_UNTIL(session, tape_heard(tape).count == 3);
    const struct heard heard = tape_heard(tape);
    ck_assert(heard.clicks[0].left_db > 20 && heard.clicks[2].left_db < -20);
    ck_assert_double_eq_tol(heard.clicks[1].left_db, 0, 1);
    session_free(session);
    tape_free(tape);
}
END_TEST

START_TEST(on_a_bare_server_it_gives_commands_to_paste)
{
    struct session *session =
        examine(SCREEN_SILENT, ARGS("TERM=odd\x1b[2J", "LC_ALL=C", "USER=me",
                                    "SSH_CONNECTION=192.0.2.1 50000 192.0.2.7 2222"));
    expect_text(session, "TERM=odd\\x1b[2J");
    expect_text(session, "does not answer");
    expect_text(session, "infocmp -x | ssh -p 2222 me@192.0.2.7 tic -x -");
    expect_text(session, "LC_ALL=C.UTF-8 happyball");
    expect_text(session, "happyball --max-rate");
    expect_text(session, "ssh -p 2222 me@192.0.2.7 happyball --listen | paplay --latency-msec=40");
    ck_assert_int_eq(screen_bells(session->screen), 3);
    session_free(session);
}
END_TEST

START_TEST(without_a_terminal_it_suggests_ssh_t_and_quotes_no_shell_code)
{
    struct process run = process_run(&(struct launch){
        .args = ARGS("--doctor"), .env = ARGS("USER=a;b", "SSH_CONNECTION=x 1 $(y) 22")});
    ck_assert_int_eq(run.status, 0);
    ck_assert_uint_eq(bytes_count(&run.out, "    ssh -t HOST happyball\n"), 1);
    ck_assert_uint_eq(bytes_count(&run.out, "\a"), 0);
    process_free(&run);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_of("doctor", &tests);
    tcase_add_test(tests, on_a_good_desktop_it_plays_left_middle_and_right);
    tcase_add_test(tests, on_a_bare_server_it_gives_commands_to_paste);
    tcase_add_test(tests, without_a_terminal_it_suggests_ssh_t_and_quotes_no_shell_code);
    return suite;
}

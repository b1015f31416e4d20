/* What the signal handlers do when the main loop can do nothing. */
#include "base/memory.h"
#include "tests/support/session.h"
#include "tests/support/suite.h"

#include <signal.h>

#define MISHAP BUILD_DIRECTORY "/tests/term/mishap"

static struct session *start_and_type(const char *key)
{
    struct session *session =
        session_start(&(struct session_options){.launch.program = MISHAP, .kind = SCREEN_KITTY});
    WAIT_UNTIL(session, screen_key_flags(session->screen) != 0);
    session_send(session, key);
    return session;
}

static const struct {
    const char *key;
    int status;
    const char *token;
} mishaps[] = {
    {"s", KILLED_BY(SIGSEGV), ""}, /* the stack overflows */
    {"m", 1, "memory"},
    {"h", KILLED_BY(SIGTERM), ""}, /* told to end while it hangs */
};

START_TEST(the_terminal_is_restored_without_the_main_loop)
{
    struct session *session = start_and_type(mishaps[_i].key);
    ck_assert_int_eq(session_wait_for_end(session), mishaps[_i].status);
    ck_assert_pstr_eq(session_left_changed(session), NULL);
    ck_assert_str_eq(session_leaked_input(session), "");
    ck_assert(screen_shows(session->screen, mishaps[_i].token));
    session_free(session);
}
END_TEST

START_TEST(a_dying_child_leaves_the_terminal_alone)
{
    struct session *session = start_and_type("c");
    WAIT_UNTIL(session, screen_bells(session->screen) > 0);
    ck_assert(screen_mode(session->screen, SCREEN_ALTERNATE));
    ck_assert_int_ne(screen_key_flags(session->screen), 0);
    ck_assert_pstr_eq(session_left_changed(session), "termios");
    session_free(session);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests;
    Suite *suite = suite_of("rescue", &tests);
    tcase_add_loop_test(tests, the_terminal_is_restored_without_the_main_loop, 0,
                        COUNT_OF(mishaps));
    tcase_add_test(tests, a_dying_child_leaves_the_terminal_alone);
    return suite;
}

/* Keys held down in a real kitty and a real xterm, on an X server of the test's own. */
#include "tests/real/desktop.h"
#include "tests/support/give_up.h"
#include "tests/support/needs.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

#include <unistd.h>

/* The recording says what the game made of the keys. */
#define RECORDING "keys.scene"
#define GAME process_happyball(), "--audio", "none", "--record", RECORDING

/* X11 waits 660 ms and then repeats 25 times a second, so this is some 30 repeats. */
#define HOLD_SECONDS "2"

static size_t recorded(const char *text)
{
    return access(RECORDING, R_OK) == 0 ? bytes_count_in_file(RECORDING, text) : 0;
}

static struct desktop open_terminal(const char *program, const char *const *args)
{
    struct desktop desktop = {.server = desktop_start_server()};
    desktop.terminal = process_start(&(struct launch){.program = program, .args = args});
    AWAIT(recorded("format") > 0);
    desktop_focus(program);
    /* By the time a key has come through, so have the answers to the game's queries. */
    XDOTOOL("key", "Up");
    AWAIT(recorded(":up") == 1);
    return desktop;
}

static void hold_right(void)
{
    XDOTOOL("keydown", "Right", "sleep", HOLD_SECONDS);
    AWAIT(recorded(":+right") > 0);
}

START_TEST(kitty_reports_a_diagonal_hold_and_each_release)
{
    struct desktop desktop = open_terminal("kitty", ARGS("--config", "NONE", GAME));
    hold_right();
    XDOTOOL("keydown", "Down");
    AWAIT(recorded(":+down") == 1);
    XDOTOOL("keyup", "Down");
    AWAIT(recorded(":-down") == 1);
    ck_assert_uint_eq(recorded(":-right"), 0);
    XDOTOOL("keyup", "Right");
    AWAIT(recorded(":-right") == 1);
    desktop_quit(&desktop);
    ck_assert_uint_eq(recorded(":right"), 1);
    ck_assert_uint_eq(recorded(":+right"), 1);
}
END_TEST

START_TEST(xterms_repeats_are_taken_for_a_hold)
{
    struct desktop desktop = open_terminal("xterm", ARGS("-e", GAME));
    hold_right();
    XDOTOOL("keyup", "Right");
    AWAIT(recorded(":-right") == recorded(":+right"));
    desktop_quit(&desktop);
    /* One, unless a busy machine has held up the repeats for long enough to look like a release. */
    ck_assert_uint_ge(recorded(":right"), 1);
    ck_assert_uint_le(recorded(":right"), 5);
}
END_TEST

Suite *test_suite(void)
{
    needs_programs(ARGS("Xvfb", "xdotool", "kitty", "xterm"));
    TCase *tests;
    Suite *suite = suite_of("keyboards", &tests);
    tcase_add_test(tests, kitty_reports_a_diagonal_hold_and_each_release);
    tcase_add_test(tests, xterms_repeats_are_taken_for_a_hold);
    return suite;
}

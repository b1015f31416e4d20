/* Playing with many balls, by mouse and by keys. At 80x24 the world is columns 13-68, rows 2-22. */
#include "tests/e2e/written.h"
#include "tests/support/census.h"
#include "tests/support/session.h"
#include "tests/support/suite.h"

#define PRESS(button, column, row) "\x1b[<" #button ";" #column ";" #row "M"
#define MOVE(column, row) "\x1b[<32;" #column ";" #row "M"
#define RELEASE(button, column, row) "\x1b[<" #button ";" #column ";" #row "m"

START_TEST(the_mouse_drags_and_flings_a_ball)
{
    struct session *session = PLAY("--mouse", "--record", "take", "--trace", "trace");
    session_send(session, PRESS(0, 20, 5) MOVE(41, 12));
    WAIT_UNTIL(session, picture_ball_is_at(session->screen, 400, 300));
    session_send(session, MOVE(50, 12) RELEASE(0, 50, 12));
    WAIT_UNTIL(session, written("trace", ",right\n"));
    ck_assert(!written("take", ":ball="));
    session_quit(session);
}
END_TEST

START_TEST(the_mouse_adds_balls_and_pegs_and_removes_pegs)
{
    struct session *session = PLAY("--mouse", "--record", "take", "--trace", "trace");
    session_send(session, PRESS(0, 2, 2) RELEASE(0, 2, 2) PRESS(2, 60, 12) RELEASE(2, 60, 12));
    WAIT_UNTIL(session, written("take", ":peg=678.571"));
    ck_assert(!written("take", ":ball="));
    session_send(session, PRESS(0, 30, 12) MOVE(60, 12) RELEASE(0, 60, 12));
    WAIT_UNTIL(session, written("trace", ",peg\n"));
    session_send(session, PRESS(2, 60, 12) RELEASE(2, 60, 12));
    WAIT_UNTIL(session, written("take", ":unpeg=678.571"));
    session_quit(session);
}
END_TEST

START_TEST(the_plain_toy_leaves_the_mouse_to_the_terminal)
{
    struct session *session = PLAY(NULL);
    ck_assert(!screen_mode(session->screen, SCREEN_SGR_MOUSE));
    session_send(session, "M");
    WAIT_UNTIL(session, screen_mode(session->screen, SCREEN_SGR_MOUSE));
    session_quit(session);
}
END_TEST

START_TEST(adding_something_turns_the_mouse_on_and_into_the_help)
{
    static const char *const keys[] = {"n", "p", "cllllllllll\r\r"};
    struct session *session = PLAY(NULL);
    session_send(session, "?");
    session_wait_for_text(session, "mouse on or off");
    ck_assert(!screen_shows(session->screen, "right click"));
    session_send(session, "?");
    session_send(session, keys[_i]);
    WAIT_UNTIL(session, screen_mode(session->screen, SCREEN_SGR_MOUSE));
    session_send(session, "?");
    session_wait_for_text(session, "right click");
    session_quit(session);
}
END_TEST

START_TEST(a_mouse_that_was_turned_off_stays_off)
{
    struct session *session = PLAY(_i == 0 ? "--no-mouse" : "--mouse");
    session_send(session, _i == 0 ? "n\t" : "Mn\t");
    session_wait_for_text(session, "steering ball 1");
    ck_assert(!screen_mode(session->screen, SCREEN_SGR_MOUSE));
    session_quit(session);
}
END_TEST

START_TEST(a_notice_goes_away_and_the_game_sleeps_again)
{
    struct session *session = PLAY("--audio", "none");
    session_send(session, "t");
    session_wait_for_text(session, "trail on");
    WAIT_UNTIL(session, !screen_shows(session->screen, "trail on"));

    /* The terminal's answer to that frame may still wake it. */
    const struct census before = census_of(session->pid);
    session_run_for(session, 300 * US_PER_MS);
    const struct census after = census_of(session->pid);
    ck_assert_int_le(after.wake_ups - before.wake_ups, 3);
    ck_assert_int_lt(after.cpu_us - before.cpu_us, 20 * US_PER_MS);
    session_quit(session);
}
END_TEST

START_TEST(the_cursor_does_the_same_without_a_mouse)
{
    struct session *session = PLAY("--record", "take", "--trace", "trace");
    session_send(session, "c\rjjjjjjj");
    WAIT_UNTIL(session, written("trace", ",0,100,299.99"));
    session_send(session, "\rlllllllllllllllllllpkkkkk\rjjjjjjjjj\r");
    WAIT_UNTIL(session, written("trace", ",peg\n"));
    session_send(session, "P" SEND_ESC);
    WAIT_UNTIL(session, !screen_shows(session->screen, "cursor"));
    ck_assert(written("take", ":unpeg=") && !written("take", ":down\n"));
    session_quit(session);
}
END_TEST

START_TEST(tab_chooses_the_ball_that_the_arrows_kick)
{
    struct session *session = PLAY("--ball", "400,300,0,0", "--trace", "trace");
    session_send(session, "\t" SEND_RIGHT);
    WAIT_UNTIL(session, written("trace", ",1,409.899994,300,9.89999962,0,\n"));
    session_quit(session);
}
END_TEST

START_TEST(the_figures_follow_live_tuning)
{
    struct session *session = PLAY("--ball", "400,300,3,4,10,2", "--friction", "1");
    session_send(session, "i");
    session_wait_for_text(session, "energy                25");
    session_wait_for_text(session, "balls by speed");
    session_send(session, "GGFee[[");
    session_wait_for_text(session, "gravity             0.01");
    session_wait_for_text(session, "friction           0.999");
    session_wait_for_text(session, "restitution         0.95");
    session_wait_for_text(session, "slow motion 1/4");
    session_quit(session);
}
END_TEST

/* Each tick runs into the limit on work, which is counted, so the machine's speed has no say. */
START_TEST(a_scene_that_is_too_heavy_says_so_and_still_answers)
{
    struct session *session = PLAY("--world", "200x200", "--balls", "900", "--radius", "2",
                                   "--scatter", "5000", "--friction", "1");
    session_wait_for_text(session, "too heavy: slowed");
    session_send(session, " ");
    session_wait_for_text(session, "paused");
    session_quit(session);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_of("sandbox", &tests);
    tcase_add_test(tests, the_mouse_drags_and_flings_a_ball);
    tcase_add_test(tests, the_mouse_adds_balls_and_pegs_and_removes_pegs);
    tcase_add_test(tests, the_plain_toy_leaves_the_mouse_to_the_terminal);
    tcase_add_loop_test(tests, adding_something_turns_the_mouse_on_and_into_the_help, 0, 3);
    tcase_add_loop_test(tests, a_mouse_that_was_turned_off_stays_off, 0, 2);
    tcase_add_test(tests, a_notice_goes_away_and_the_game_sleeps_again);
    tcase_add_test(tests, the_cursor_does_the_same_without_a_mouse);
    tcase_add_test(tests, tab_chooses_the_ball_that_the_arrows_kick);
    tcase_add_test(tests, the_figures_follow_live_tuning);
    tcase_add_test(tests, a_scene_that_is_too_heavy_says_so_and_still_answers);
    return suite;
}

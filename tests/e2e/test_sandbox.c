/* Playing with many balls, by mouse and by keys. At 80x24 the world is columns 13-68, rows 2-22. */
#include "tests/e2e/written.h"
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
    session_wait_for_text(session, "energy            25");
    session_wait_for_text(session, "balls by speed");
    session_send(session, "GGFee[[");
    session_wait_for_text(session, "gravity         0.01");
    session_wait_for_text(session, "friction       0.999");
    session_wait_for_text(session, "restitution     0.95");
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
    tcase_add_test(tests, the_cursor_does_the_same_without_a_mouse);
    tcase_add_test(tests, tab_chooses_the_ball_that_the_arrows_kick);
    tcase_add_test(tests, the_figures_follow_live_tuning);
    tcase_add_test(tests, a_scene_that_is_too_heavy_says_so_and_still_answers);
    return suite;
}

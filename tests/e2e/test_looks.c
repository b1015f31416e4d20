/* Zoom, readouts and text, on a terminal. */
#include "tests/e2e/written.h"
#include "tests/support/session.h"
#include "tests/support/suite.h"

static int ball_columns(const struct screen *screen)
{
    int count = 0, widest = 0;
    for (int i = 0; i < screen_columns(screen) * screen_rows(screen); i++) {
        const struct screen_cell cell =
            screen_cell(screen, i % screen_columns(screen), i / screen_columns(screen));
        count = cell.glyph == ' ' && cell.reverse ? count + 1 : 0;
        widest = count > widest ? count : widest;
    }
    return widest;
}

START_TEST(the_mouse_is_true_in_a_zoomed_picture)
{
    struct session *session = PLAY("--mouse", "--position", "400,300", "--record", "take");
    session_send(session, "zz");
    WAIT_UNTIL(session, ball_columns(session->screen) >= 7);
    /* A column is 1/0.28 px, and the ball is 39 columns from the picture's left edge. */
    session_send(session, "\x1b[<2;69;12M\x1b[<2;69;12m");
    WAIT_UNTIL(session, written("take", ":peg=501.78"));
    session_send(session, "ZZ");
    WAIT_UNTIL(session, ball_columns(session->screen) < 3);
    session_quit(session);
}
END_TEST

START_TEST(a_scene_chooses_its_readouts_and_keys_change_them)
{
    scratch_enter();
    scratch_write("lesson", "readouts = Gas,  ball\nmetre = 100\n");
    struct session *session = PLAY("lesson");
    session_wait_for_text(session, "48 m^2");
    session_wait_for_text(session, "256 kg");
    ck_assert(!screen_shows(session->screen, "impacts"));
    session_send(session, "51");
    session_wait_for_text(session, "impacts");
    WAIT_UNTIL(session, !screen_shows(session->screen, "48 m^2"));
    session_send(session, "i");
    WAIT_UNTIL(session, !screen_shows(session->screen, "256 kg"));
    session_send(session, "i");
    session_wait_for_text(session, "256 kg");
    session_quit(session);
}
END_TEST

/* The ball meets a wall in ticks 89, 189, 289 and so on. */
START_TEST(the_count_of_impacts_goes_back_with_a_rewind)
{
    struct session *session = PLAY("--friction", "1", "--velocity", "7.68,0", "--readouts", "clock",
                                   "--paused", "--seek", "1000");
    session_wait_for_text(session, "time              5.00 s");
    session_wait_for_text(session, "impacts               10");
    session_send(session, "<");
    session_wait_for_text(session, "time              4.00 s");
    session_wait_for_text(session, "impacts                8");
    session_quit(session);
}
END_TEST

START_TEST(a_title_and_a_label_in_any_script_are_text)
{
    struct session *session = PLAY("--title", "振り子 café", "--label", "400,300,привет\x1b[2J");
    session_wait_for_text(session, "café");
    session_wait_for_text(session, "привет\\x1b[2J");
    ck_assert_uint_eq(screen_cell(session->screen, 3, 0).glyph, U'り');
    ck_assert_uint_eq(screen_cell(session->screen, 8, 0).glyph, 'c');
    session_quit(session);
}
END_TEST

START_TEST(a_world_with_no_ball_offers_no_kick)
{
    struct session *session = PLAY("--no-player", "--audio", "none", "--vectors");
    session_send(session, "z2567");
    session_wait_for_text(session, "Tab selects a ball");
    session_wait_for_text(session, "o scenes");
    ck_assert(!screen_shows(session->screen, "kick") &&
              !screen_shows(session->screen, "balls fit"));
    session_quit(session);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests;
    Suite *suite = suite_of("looks", &tests);
    tcase_add_test(tests, the_mouse_is_true_in_a_zoomed_picture);
    tcase_add_test(tests, a_scene_chooses_its_readouts_and_keys_change_them);
    tcase_add_test(tests, the_count_of_impacts_goes_back_with_a_rewind);
    tcase_add_test(tests, a_title_and_a_label_in_any_script_are_text);
    tcase_add_test(tests, a_world_with_no_ball_offers_no_kick);
    return suite;
}

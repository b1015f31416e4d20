/* Any TERM, locale and size, and the terminals that have to be refused. */
#include "base/memory.h"
#include "tests/support/session.h"
#include "tests/support/suite.h"
#include "view/cell_grid.h"

static enum glyphs glyphs_on(const struct screen *screen)
{
    enum glyphs glyphs = GLYPHS_ASCII;
    for (int row = 0; row < screen_rows(screen); row++) {
        for (int column = 0; column < screen_columns(screen); column++) {
            const uint32_t glyph = screen_cell(screen, column, row).glyph;
            /* Braille comes with the finer blocks, which these walls are. */
            if (glyph == U'▕')
                return GLYPHS_BRAILLE;
            glyphs = glyph > '~' ? GLYPHS_BLOCKS : glyphs;
        }
    }
    return glyphs;
}

static bool uses_color(const struct screen *screen)
{
    for (int row = 0; row < screen_rows(screen); row++) {
        for (int column = 0; column < screen_columns(screen); column++) {
            const struct screen_cell cell = screen_cell(screen, column, row);
            if (cell.foreground != SCREEN_DEFAULT_COLOR || cell.background != SCREEN_DEFAULT_COLOR)
                return true;
        }
    }
    return false;
}

static const struct {
    const char *env[4], *args[3];
    enum glyphs glyphs;
    bool color;
} settings[] = {
    {{"TERM=xterm-256color"}, {0}, GLYPHS_BRAILLE, true},
    {{"TERM=xterm-from-the-future"}, {0}, GLYPHS_BRAILLE, true},
    {{"TERM=tmux-from-the-future"}, {0}, GLYPHS_BRAILLE, true},
    {{"TERM="}, {0}, GLYPHS_BRAILLE, true},
    {{"TERM"}, {0}, GLYPHS_BRAILLE, true},
    {{"TERM=screen"}, {0}, GLYPHS_BRAILLE, true},
    {{"TERM=linux"}, {0}, GLYPHS_BLOCKS, true},
    {{"TERM=linux"}, {"--glyphs", "braille"}, GLYPHS_BRAILLE, true},
    {{"TERM=vt100"}, {0}, GLYPHS_BLOCKS, false},
    {{"LC_ALL=xx_XX.UTF-8"}, {0}, GLYPHS_BRAILLE, true},
    {{"LC_ALL", "LC_CTYPE=UTF-8"}, {0}, GLYPHS_BRAILLE, true},
    {{"LC_ALL=xx_XX.ISO-8859-1"}, {0}, GLYPHS_ASCII, true},
    {{"LC_ALL=C"}, {0}, GLYPHS_ASCII, true},
    {{"LC_ALL=C"}, {"--glyphs", "blocks"}, GLYPHS_BLOCKS, true},
    {{"LC_ALL", "LC_CTYPE", "LANG"}, {0}, GLYPHS_ASCII, true},
    {{"NO_COLOR=1"}, {0}, GLYPHS_BRAILLE, false},
    {{"NO_COLOR=1"}, {"--theme", "paper"}, GLYPHS_BRAILLE, true},
    {{"NO_COLOR="}, {0}, GLYPHS_BRAILLE, true},
    {{"LINES=5", "COLUMNS=99999"}, {0}, GLYPHS_BRAILLE, true},
};

START_TEST(it_draws_with_what_there_is)
{
    struct session *session = session_play(
        &(struct session_options){.launch = {.env = settings[_i].env, .args = settings[_i].args}});
    WAIT_UNTIL(session, strstr(screen_row_text(session->screen, 23), "speed"));
    ck_assert(picture_ball_is_at(session->screen, 100, 100));
    ck_assert_int_eq(glyphs_on(session->screen), settings[_i].glyphs);
    ck_assert_int_eq(uses_color(session->screen), settings[_i].color);
    ck_assert_uint_eq(bytes_count(&session->output, "\x1b]"), 0); /* the palette is set by OSC */
    session_quit(session);
}
END_TEST

START_TEST(it_follows_a_resize_whatever_lines_and_columns_say)
{
    static const int sizes[][2] = {{1, 1}, {2, 1}, {1, 40}, {300, 1}, {3, 3}, {132, 43}};
    struct session *session = session_start(
        &(struct session_options){.launch = {.args = ARGS("--friction", "1", "--velocity", "5,3"),
                                             .env = ARGS("LINES=24", "COLUMNS=80")},
                                  .columns = 1,
                                  .rows = 1});
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        WAIT_UNTIL(session, bytes_count(&session->output, "\x1b[2J") > i);
        session_resize(session, sizes[i][0], sizes[i][1]);
        if (i == 0)
            session_send(session, SEND_CTRL_L); /* the size is the same */
    }
    struct picture_walls walls;
    WAIT_UNTIL(session, picture_find_walls(session->screen, &walls) && walls.bottom > 35);
    session_quit(session);
}
END_TEST

START_TEST(ctrl_l_wipes_what_others_wrote)
{
    struct session *session = PLAY(NULL);
    struct bytes answers = {0};
    screen_feed(session->screen, "\x1b[9;30Hgraffiti", 15, &answers);
    bytes_free(&answers);
    ck_assert(screen_shows(session->screen, "graffiti"));
    session_send(session, SEND_CTRL_L);
    WAIT_UNTIL(session, !screen_shows(session->screen, "graffiti") &&
                            picture_ball_is_at(session->screen, 100, 100));
    session_quit(session);
}
END_TEST

START_TEST(legacy_keys_never_mention_the_protocol)
{
    struct session *session = session_play(
        &(struct session_options){.launch.args = ARGS("--keys", "legacy"), .kind = SCREEN_KITTY});
    session_send(session, SEND_RIGHT);
    WAIT_UNTIL(session, !picture_ball_is_at(session->screen, 100, 100));
    ck_assert_int_eq(screen_key_flags(session->screen), 0);
    ck_assert_uint_eq(bytes_count(&session->output, "\x1b[?u"), 0);
    session_quit(session);
}
END_TEST

static const char *const refusals[][2] = {
    {"TERM=dumb \"$HAPPYBALL\"", "TERM=dumb cannot move the cursor"},
    {"\"$HAPPYBALL\" </dev/null", "standard input is not a terminal; over SSH use 'ssh -t'"},
    {"\"$HAPPYBALL\" >/dev/null", "standard output is not a terminal; over SSH use 'ssh -t'"},
};

START_TEST(a_refusal_says_what_to_do_and_changes_nothing)
{
    struct session *session = session_start(
        &(struct session_options){.launch = {"sh", ARGS("-c", refusals[_i][0])}, .columns = 200});
    ck_assert_int_eq(session_wait_for_end(session), 1);
    ck_assert(screen_shows(session->screen, refusals[_i][1]));
    ck_assert(screen_shows(session->screen, "--headless"));
    ck_assert_uint_eq(bytes_count(&session->output, SEND_ESC), 0);
    ck_assert_pstr_eq(session_left_changed(session), NULL);
    session_free(session);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests;
    Suite *suite = suite_of("terminal kinds", &tests);
    tcase_add_loop_test(tests, it_draws_with_what_there_is, 0, COUNT_OF(settings));
    tcase_add_test(tests, it_follows_a_resize_whatever_lines_and_columns_say);
    tcase_add_test(tests, ctrl_l_wipes_what_others_wrote);
    tcase_add_test(tests, legacy_keys_never_mention_the_protocol);
    tcase_add_loop_test(tests, a_refusal_says_what_to_do_and_changes_nothing, 0,
                        COUNT_OF(refusals));
    return suite;
}

#include "tests/support/suite.h"
#include "view/toolbar.h"

enum { MOST_COLUMNS = 60, ROWS = 10 };

static struct cell cells[MOST_COLUMNS * ROWS];

static struct toolbar tools(const char *text)
{
    struct toolbar toolbar = {.text = text};
    toolbar_add(&toolbar, "1", "attractor", false);
    toolbar_add(&toolbar, "2", "string", true);
    toolbar_add(&toolbar, "-", "", false);
    toolbar_add(&toolbar, "+", "size", false);
    return toolbar;
}

static const char *drawn(const struct toolbar *toolbar, int columns)
{
    static char text[MOST_COLUMNS + 1];
    struct palette palette;
    palette_init(&palette, &(struct look){0}, 0);
    toolbars_draw(&(struct cell_grid){columns, ROWS, cells},
                  (struct toolbar[TOOLBAR_ROWS]){[TOOLBAR_TOP] = *toolbar}, &palette);
    for (int i = 0; i < columns; i++)
        text[i] = (char)cells[i].glyph;
    text[columns] = '\0';
    return text;
}

START_TEST(a_narrow_screen_loses_gaps_then_letters_then_words)
{
    const struct toolbar toolbar = tools(NULL);
    ck_assert_str_eq(drawn(&toolbar, 33), " 1 attractor  2 string  - + size ");
    ck_assert_str_eq(drawn(&toolbar, 31), " 1 attractor 2 string - + size ");
    ck_assert_str_eq(drawn(&toolbar, 26), " 1 attr 2 string - + size ");
    ck_assert_str_eq(drawn(&toolbar, 18), " 1  2 string  - + ");
}
END_TEST

START_TEST(a_long_text_pushes_out_the_first_buttons)
{
    const struct toolbar toolbar = tools("a notice");
    ck_assert_str_eq(drawn(&toolbar, 34), " a notice      2 string  - + size ");
    ck_assert_str_eq(drawn(&toolbar, 12), " a notice   ");
}
END_TEST

START_TEST(a_click_finds_the_button_that_was_drawn_there)
{
    const struct toolbar toolbar = tools(_i == 0 ? NULL : "a notice");
    for (int columns = 1; columns <= MOST_COLUMNS; columns++) {
        const char *text = drawn(&toolbar, columns);
        for (int column = 0; column < columns; column++)
            for (int i = 0; i < toolbar.count; i++)
                if (text[column] == toolbar.buttons[i].key[0])
                    ck_assert_int_eq(toolbar_button_at(&toolbar, columns, column), i);
        ck_assert_int_eq(toolbar_button_at(&toolbar, columns, 0), -1);
    }
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_of("toolbar", &tests);
    tcase_add_test(tests, a_narrow_screen_loses_gaps_then_letters_then_words);
    tcase_add_test(tests, a_long_text_pushes_out_the_first_buttons);
    tcase_add_loop_test(tests, a_click_finds_the_button_that_was_drawn_there, 0, 2);
    return suite;
}

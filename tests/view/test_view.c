#include "tests/game/classic.h"
#include "tests/support/glyph.h"
#include "tests/support/suite.h"
#include "view/palette.h"
#include "view/view.h"

enum { RIGHT_WALL_COLUMN = 68, LAST_THEME = THEME_MONO };

/* The classic ball is 3 columns by a row and a half, less its corners. */
enum { DOT_PARTS = 8, BALL_PARTS = 24 * 12 - 4 * DOT_PARTS };

static struct setup setup;
static struct game game;
static struct view view;

static void start(void)
{
    setup = classic_setup();
    game = game_of(&setup);
    view = (struct view){
        .look = {.ball_color = COLOR_OF_THEME, .color_by = COLOR_BY_BALL, .status = true},
        .display = {80, 24, 2, GLYPHS_BRAILLE, 256, 0},
    };
}

static void finish(void)
{
    view_free(&view);
    game_free(&game);
}

static const struct cell_grid *draw(void)
{
    return view_draw(
        &view, &game,
        &(struct overlays){.status = {"", "sound: bell", 0, {"arrows", "space", "o", "?", "q"}}});
}

static void play(int ticks)
{
    for (int i = 0; i < ticks; i++) {
        run_ticks(&game, 1);
        view_follow(&view, &game, game.bounces, game.bounce_count);
    }
}

/* In 64ths of a cell, within the walls. */
static int cover_in_columns(const struct cell_grid *grid, int first, int last)
{
    const struct box box = view.list.camera.box;
    int parts = 0;
    for (int row = box.row; row < box.row + box.rows; row++) {
        for (int column = box.column; column < box.column + box.columns; column++) {
            const struct cell *cell = paint_cell_at(grid, column, row);
            const bool reverse = (cell->style.flags & STYLE_REVERSE) != 0;
            for (int i = 0; i < 64 && column >= first && column <= last; i++)
                parts += glyph_covers(cell->glyph, i % 8, i / 8) != reverse;
        }
    }
    return parts;
}

static int flashing_rows(const struct cell_grid *grid)
{
    int count = 0;
    for (int row = 0; row < grid->rows; row++)
        count += paint_cell_at(grid, RIGHT_WALL_COLUMN, row)->glyph == U'▌';
    return count;
}

START_TEST(the_ball_keeps_its_shape_as_it_moves)
{
    game_apply(&game, COMMAND(FLING, .point = {6, 4}));
    for (int tick = 0; tick < 400; tick++) {
        play(1);
        ck_assert_int_eq(cover_in_columns(draw(), 0, 79), BALL_PARTS);
    }
}
END_TEST

START_TEST(a_bounce_between_frames_is_seen_to_touch_and_flash)
{
    game_apply(&game, COMMAND(FLING, .point = {60, 0}));
    play(16);
    ck_assert_float_lt(game.world.balls[0].x, 700);
    const struct cell_grid *grid = draw();
    ck_assert_int_gt(cover_in_columns(grid, RIGHT_WALL_COLUMN - 1, RIGHT_WALL_COLUMN - 1), 0);
    ck_assert_uint_eq(grid->cells[4 * 80 + RIGHT_WALL_COLUMN].glyph, U'▌');
    ck_assert_int_le(flashing_rows(grid), 2);

    ck_assert_int_eq(cover_in_columns(draw(), RIGHT_WALL_COLUMN - 1, RIGHT_WALL_COLUMN - 1), 0);
    game_apply(&game, COMMAND(FLING, .point = {0, 0}));
    play(60);
    ck_assert_int_eq(flashing_rows(draw()), 0);
    ck_assert(!effects_active(&view.effects, game.time_us));
}
END_TEST

START_TEST(a_trail_appears_and_fades)
{
    view.look.trail = true;
    game_apply(&game, COMMAND(FLING, .point = {6, 0}));
    play(60);
    ck_assert_int_gt(cover_in_columns(draw(), 0, 79), BALL_PARTS + 10 * DOT_PARTS);
    game_apply(&game, COMMAND(FLING, .point = {0, 0}));
    play(121);
    ck_assert_int_eq(cover_in_columns(draw(), 0, 79), BALL_PARTS);
}
END_TEST

static void crowd_the_world(void)
{
    setup.scatter_total = 40;
    game_load(&game, &setup);
    game_apply(&game, COMMAND(ADD, .thing = {THING_PEG, .x = 0, .y = 0, .radius = 90}));
    view.look.trail = view.look.stats = true;
    game_apply(&game, COMMAND(FLING, .point = {30, 20}));
    play(120);
}

START_TEST(everything_at_once_fits_any_screen_and_its_glyphs)
{
    crowd_the_world();
    struct panel panel = {.title = "Title", .footer = "Footer", .chosen = 1};
    panel_add(&panel, "name", "caf\xc3\xa9 \x1b[2J");
    panel_add(&panel, "other", "meaning");
    const struct point corner = {800, 600};
    const struct overlays overlays = {.status = {"a notice", "sound: bell", 1e9F, {"arrows"}},
                                      .panel = &panel,
                                      .cursor = &corner,
                                      .aim_from = &setup.position,
                                      .aim_to = &corner};
    for (int rows = 1; rows <= 26; rows++) {
        for (int columns = 1; columns <= 60; columns++) {
            view.display = (struct display){columns, rows, 2, (enum glyphs)_i, 8, 0};
            const struct cell_grid *grid = view_draw(&view, &game, &overlays);
            bool showable = grid->columns == columns && grid->rows == rows;
            for (int i = 0; i < columns * rows; i++) {
                const uint32_t glyph = grid->cells[i].glyph;
                showable &= glyph >= ' ' && (glyph <= '~' || _i != GLYPHS_ASCII) &&
                            (!glyph_is_braille(glyph) || _i == GLYPHS_BRAILLE);
            }
            ck_assert_msg(showable, "at %dx%d", columns, rows);
        }
    }
}
END_TEST

START_TEST(every_theme_is_legible_with_the_colours_at_hand)
{
    static const int depths[] = {0, 8, 256};
    crowd_the_world();
    view.look.theme = (enum theme_id)_i;
    for (int depth = 0; depth < 3; depth++) {
        view.display.colors = depths[depth];
        const struct cell_grid *grid = draw();
        ck_assert(grid->cells[0].style.background == COLOR_DEFAULT || _i != THEME_DEFAULT);
        for (int i = 0; i < grid->columns * grid->rows; i++) {
            const struct style style = grid->cells[i].style;
            ck_assert(style.foreground < depths[depth] && style.background < depths[depth]);
            /* Over a ball or a bar, the default theme does have a colour behind. */
            const bool themed = _i != THEME_DEFAULT && style.background != COLOR_DEFAULT;
            ck_assert(!themed || style.foreground != COLOR_DEFAULT);
            ck_assert(style.background == COLOR_DEFAULT || style.foreground != style.background);
        }
    }
}
END_TEST

START_TEST(the_steered_ball_stands_out_in_every_theme)
{
    struct palette palette;
    view.look.theme = (enum theme_id)_i;
    for (int colors = 8; colors <= 256; colors *= 32) {
        palette_init(&palette, &view.look, colors);
        const bool others_are_hollow = palette.plain_ball.foreground == palette.ball.foreground;
        for (int i = 0; i < PALETTE_HUES; i++)
            ck_assert(others_are_hollow || palette.hue[i].foreground != palette.ball.foreground);
    }
}
END_TEST

START_TEST(without_colour_the_other_balls_are_hollow)
{
    view.display.colors = 0;
    setup.radius = 20;
    game_load(&game, &setup);
    game_apply(&game, COMMAND(ADD, .thing = {THING_BALL, .x = 700, .y = 300}));
    ck_assert_int_eq(cover_in_columns(draw(), 0, 39), BALL_PARTS);
    ck_assert_int_eq(cover_in_columns(draw(), 40, 79), 16 * DOT_PARTS);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_of("view", &tests);
    tcase_add_checked_fixture(tests, start, finish);
    tcase_add_test(tests, the_ball_keeps_its_shape_as_it_moves);
    tcase_add_test(tests, a_bounce_between_frames_is_seen_to_touch_and_flash);
    tcase_add_test(tests, a_trail_appears_and_fades);
    tcase_add_loop_test(tests, everything_at_once_fits_any_screen_and_its_glyphs, GLYPHS_BRAILLE,
                        GLYPHS_ASCII + 1);
    tcase_add_loop_test(tests, every_theme_is_legible_with_the_colours_at_hand, 0, LAST_THEME + 1);
    tcase_add_loop_test(tests, the_steered_ball_stands_out_in_every_theme, 0, LAST_THEME + 1);
    tcase_add_test(tests, without_colour_the_other_balls_are_hollow);
    return suite;
}

#include "sim/random.h"
#include "tests/support/suite.h"
#include "view/projection.h"

static const struct point CLASSIC = {800, 600};

static struct projection fit(enum glyphs glyphs, int columns, int rows, struct point size)
{
    const struct display display = {columns, rows, 2, glyphs, 256};
    return projection_fit(&display, (struct box){0, 0, columns, rows}, size);
}

START_TEST(the_classic_world_keeps_its_shape_and_its_ball_is_5_by_5)
{
    const struct projection projection = fit(GLYPHS_BRAILLE, 80, 23, CLASSIC);
    ck_assert_int_eq(projection.inside.columns, 56);
    ck_assert_int_eq(projection.inside.rows, 21);
    ck_assert_int_eq(projection.inside.column, 12);
    ck_assert_float_eq(projection.dots_per_px.x, projection.dots_per_px.y);

    int last_x = 0;
    for (int x = 16; x <= 784; x++) {
        const struct sprite ball = projection_ball(&projection, (struct point){(float)x, 99}, 16);
        ck_assert(ball.width == 5 && ball.height == 5);
        ck_assert(ball.x == last_x || ball.x == last_x + 1);
        last_x = ball.x;
    }
    ck_assert_int_eq(last_x + 5, 112);
}
END_TEST

START_TEST(taller_cells_take_more_columns)
{
    const struct display display = {80, 23, 2.4F, GLYPHS_BRAILLE, 256};
    const struct projection projection =
        projection_fit(&display, (struct box){0, 0, 80, 23}, CLASSIC);
    ck_assert_int_eq(projection.inside.columns, 67);
}
END_TEST

START_TEST(a_fitted_world_fills_the_room)
{
    const struct display display = {132, 43, 2, GLYPHS_BRAILLE, 256};
    const float width = projection_filling_width(&display, (struct box){0, 0, 132, 43}, 600);
    const struct projection projection = fit(GLYPHS_BRAILLE, 132, 43, (struct point){width, 600});
    ck_assert(projection.inside.columns == 130 && projection.inside.rows == 41);
}
END_TEST

START_TEST(at_any_size_a_ball_is_inside_and_flush_with_the_wall_that_it_touches)
{
    uint64_t seed = 7;
    for (int round = 0; round < 3000; round++) {
        const int columns = 1 + (int)(random_next(&seed) % (round % 2 ? 6 : 300));
        const int rows = 1 + (int)(random_next(&seed) % (round % 3 ? 6 : 100));
        const float most = round % 5 ? 2000 : WORLD_MAX_SIDE_PX;
        const struct point size = {(float)random_between(&seed, 41, most),
                                   (float)random_between(&seed, 41, most)};
        const float radius = (float)random_between(&seed, 0.1, 20);
        const struct projection projection = fit(GLYPHS_BRAILLE + round % 3, columns, rows, size);
        const struct box inside = projection.inside;
        ck_assert(inside.column >= projection.walled && inside.row >= projection.walled);
        ck_assert(inside.columns >= 1 && inside.rows >= 1);
        ck_assert_int_le(inside.column + inside.columns + projection.walled, columns);
        ck_assert_int_le(inside.row + inside.rows + projection.walled, rows);

        const struct sprite near =
            projection_ball(&projection, (struct point){radius, radius}, radius);
        const struct sprite far =
            projection_ball(&projection, (struct point){size.x - radius, size.y - radius}, radius);
        ck_assert(near.x == 0 && near.y == 0);
        ck_assert_int_eq(far.x + far.width, (intmax_t)inside.columns * projection.dots_across);
        ck_assert_int_eq(far.y + far.height, (intmax_t)inside.rows * projection.dots_down);
    }
}
END_TEST

START_TEST(a_cell_and_its_place_agree)
{
    const struct projection projection = fit(GLYPHS_BRAILLE, 80, 23, CLASSIC);
    for (int row = 1; row <= 21; row++) {
        for (int column = 12; column < 68; column++) {
            const struct box cell =
                projection_cell(&projection, projection_point(&projection, column, row));
            ck_assert(cell.column == column && cell.row == row);
        }
    }
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_of("projection", &tests);
    tcase_add_test(tests, the_classic_world_keeps_its_shape_and_its_ball_is_5_by_5);
    tcase_add_test(tests, taller_cells_take_more_columns);
    tcase_add_test(tests, a_fitted_world_fills_the_room);
    tcase_add_test(tests, at_any_size_a_ball_is_inside_and_flush_with_the_wall_that_it_touches);
    tcase_add_test(tests, a_cell_and_its_place_agree);
    return suite;
}

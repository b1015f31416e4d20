#include "sim/random.h"
#include "tests/support/suite.h"
#include "view/sprite.h"

static const struct point CLASSIC = {800, 600};

static struct camera fit(int columns, int rows, struct point size)
{
    return camera_fit(2, (struct box){0, 0, columns, rows}, size);
}

START_TEST(the_classic_world_keeps_its_shape_and_its_ball_is_5_by_5)
{
    const struct camera camera = fit(80, 23, CLASSIC);
    ck_assert_int_eq(camera.box.columns, 56);
    ck_assert_int_eq(camera.box.rows, 21);
    ck_assert_int_eq(camera.box.column, 12);
    const struct dots dots = sprite_dots(&camera, GLYPHS_BRAILLE);
    ck_assert_float_eq(dots.per_px.x, dots.per_px.y);

    int last_x = 0;
    for (int x = 16; x <= 784; x++) {
        const struct sprite ball = sprite_of_ball(&dots, (struct point){(float)x, 99}, 16);
        ck_assert(ball.width == 5 && ball.height == 5);
        ck_assert(ball.x == last_x || ball.x == last_x + 1);
        last_x = ball.x;
    }
    ck_assert_int_eq(last_x + 5, 112);
}
END_TEST

START_TEST(taller_cells_take_more_columns)
{
    const struct camera camera = camera_fit(2.4F, (struct box){0, 0, 80, 23}, CLASSIC);
    ck_assert_int_eq(camera.box.columns, 67);
}
END_TEST

START_TEST(a_fitted_world_fills_the_room)
{
    const float width = camera_filling_width(2, (struct box){0, 0, 132, 43}, 600);
    const struct camera camera = fit(132, 43, (struct point){width, 600});
    ck_assert(camera.box.columns == 130 && camera.box.rows == 41);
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
        const struct camera camera = fit(columns, rows, size);
        const struct dots dots = sprite_dots(&camera, GLYPHS_BRAILLE + round % 3);
        const struct box inside = camera.box;
        ck_assert(inside.column >= camera.walled && inside.row >= camera.walled);
        ck_assert(inside.columns >= 1 && inside.rows >= 1);
        ck_assert_int_le(inside.column + inside.columns + camera.walled, columns);
        ck_assert_int_le(inside.row + inside.rows + camera.walled, rows);

        const struct sprite near = sprite_of_ball(&dots, (struct point){radius, radius}, radius);
        const struct sprite far =
            sprite_of_ball(&dots, (struct point){size.x - radius, size.y - radius}, radius);
        ck_assert(near.x == 0 && near.y == 0);
        ck_assert_int_eq(far.x + far.width, (intmax_t)inside.columns * dots.across);
        ck_assert_int_eq(far.y + far.height, (intmax_t)inside.rows * dots.down);
    }
}
END_TEST

START_TEST(a_cell_and_its_place_agree)
{
    const struct camera camera = fit(80, 23, CLASSIC);
    for (int row = 1; row <= 21; row++) {
        for (int column = 12; column < 68; column++) {
            const struct box cell = camera_cell(&camera, camera_point(&camera, column, row));
            ck_assert(cell.column == column && cell.row == row);
        }
    }
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_of("camera", &tests);
    tcase_add_test(tests, the_classic_world_keeps_its_shape_and_its_ball_is_5_by_5);
    tcase_add_test(tests, taller_cells_take_more_columns);
    tcase_add_test(tests, a_fitted_world_fills_the_room);
    tcase_add_test(tests, at_any_size_a_ball_is_inside_and_flush_with_the_wall_that_it_touches);
    tcase_add_test(tests, a_cell_and_its_place_agree);
    return suite;
}

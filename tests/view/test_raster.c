#include "sim/random.h"
#include "tests/support/suite.h"
#include "view/raster.h"

#include <string.h>

#define PI 3.14159265F

enum { RED = 196 };

/* One pixel to a pixel of the world, which starts at (8, 16) on the screen. */
static const struct pixel_format format = {8, 16, {200, 200, 200}};
static const struct camera camera = {.box = {1, 1, 25, 10}, .walled = true, .size = {200, 160}};
static const struct rect screen = {0, 0, 216, 192};
static const struct style red = {RED, COLOR_DEFAULT, 0};

static struct draw_list list;
static struct primitives primitives;
static struct raster raster;

static void paint_part(struct raster *part, struct rect rect)
{
    primitives.count = 0;
    primitives_add(&primitives, &list, &format, ALL_ROLES);
    raster_begin(part, rect, (struct rgba){0});
    for (size_t i = 0; i < primitives.count; i++)
        raster_draw(part, &primitives.items[i]);
}

static struct rgba at(int x, int y)
{
    return *raster_pixel(&raster, x + 8, y + 16);
}

struct moments {
    float area, x, y;
};

static struct moments measure(void)
{
    paint_part(&raster, screen);
    struct moments moments = {0};
    for (int y = -16; y < 176; y++) {
        for (int x = -8; x < 208; x++) {
            const float alpha = (float)at(x, y).alpha / 255;
            moments = (struct moments){moments.area + alpha, moments.x + alpha * ((float)x + 0.5F),
                                       moments.y + alpha * ((float)y + 0.5F)};
        }
    }
    return (struct moments){moments.area, moments.x / moments.area, moments.y / moments.area};
}

START_TEST(a_ball_has_its_area_and_its_place_to_a_fraction_of_a_pixel)
{
    const float radius = (float[]){2, 7.3F, 40}[_i];
    draw_list_begin(&list, camera);
    draw_disc(&list, ROLE_BALL, red, (struct point){90.3F, 70.8F}, radius);
    const struct moments moments = measure();
    ck_assert_float_eq_tol(moments.area / (PI * radius * radius), 1, 0.03F);
    ck_assert_float_eq_tol(moments.x, 90.3F, 0.05F);
    ck_assert_float_eq_tol(moments.y, 70.8F, 0.05F);
}
END_TEST

START_TEST(a_ball_is_lit_from_the_top_left_and_covers_what_is_behind)
{
    draw_list_begin(&list, camera);
    draw_disc(&list, ROLE_BALL, red, (struct point){100, 80}, 30);
    draw_line(&list, ROLE_GUIDE, (struct style){COLOR_DEFAULT, COLOR_DEFAULT, 0},
              (struct point){0, 95.5F}, (struct point){200, 95.5F});
    paint_part(&raster, screen);
    ck_assert_int_gt(at(90, 67).green, 150);
    ck_assert_int_lt(at(118, 95).red, 180);
    ck_assert_int_eq(at(118, 95).green, 0);
    ck_assert_int_eq(at(20, 95).green, format.foreground.green);
}
END_TEST

START_TEST(an_arc_from_0_to_180_degrees_is_a_bowl)
{
    draw_list_begin(&list, camera);
    draw_arc(&list, ROLE_GUIDE, red, (struct point){100, 60}, 50, 0, PI);
    const struct moments moments = measure();
    ck_assert_float_eq_tol(moments.area, PI * 50, 5);
    ck_assert_float_eq_tol(moments.y, 60 + 2 * 50 / PI, 0.5F);
}
END_TEST

START_TEST(only_walls_reach_outside_the_world)
{
    draw_list_begin(&list, camera);
    draw_disc(&list, ROLE_OBSTACLE, red, (struct point){100, 80}, 1e9F);
    draw_line(&list, ROLE_MARK, red, (struct point){-1e30F, 5}, (struct point){1e30F, NAN});
    ck_assert_float_eq(measure().area, 200 * 160);
    draw_line(&list, ROLE_WALL, red, (struct point){200, 0}, (struct point){200, 160});
    ck_assert_float_eq(measure().area, 200 * 160 + 2 * 164);
}
END_TEST

START_TEST(a_part_is_painted_as_in_the_whole)
{
    uint64_t random = 1;
    draw_list_begin(&list, camera);
    for (int i = 0; i < 60; i++) {
        const struct point a = {(float)(random_next(&random) % 2000) / 10,
                                (float)(random_next(&random) % 160)};
        const struct point b = {(float)(random_next(&random) % 200),
                                (float)(random_next(&random) % 160)};
        if (i % 3 == 0)
            draw_line(&list, i % 2 ? ROLE_OBSTACLE : ROLE_TRAIL, red, a, b);
        else if (i % 3 == 1)
            draw_arc(&list, ROLE_GUIDE, red, a, b.x, b.y, (float)i / 10);
        else
            draw_disc(&list, ROLE_BALL, red, a, b.x / 10);
    }
    paint_part(&raster, screen);
    /* In a column of one pixel nothing can be skipped. */
    struct raster column = {0};
    for (int x = 0; x < screen.right; x++) {
        paint_part(&column, (struct rect){x, 0, x + 1, screen.bottom});
        for (int y = 0; y < screen.bottom; y++)
            if (memcmp(raster_pixel(&column, x, y), raster_pixel(&raster, x, y),
                       sizeof(struct rgba)) != 0)
                ck_abort_msg("pixel %d,%d differs", x, y);
    }
    raster_free(&column);
}
END_TEST

START_TEST(a_small_steered_ball_has_a_ring_only_in_company)
{
    draw_list_begin(&list, camera);
    list.crowd = _i ? 50 : 1;
    draw_disc(&list, ROLE_STEERED, red, (struct point){100, 80}, 5);
    paint_part(&raster, screen);
    ck_assert_int_eq(at(107, 80).green > 100, _i);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests;
    Suite *suite = suite_of("raster", &tests);
    tcase_add_loop_test(tests, a_ball_has_its_area_and_its_place_to_a_fraction_of_a_pixel, 0, 3);
    tcase_add_test(tests, a_ball_is_lit_from_the_top_left_and_covers_what_is_behind);
    tcase_add_test(tests, an_arc_from_0_to_180_degrees_is_a_bowl);
    tcase_add_test(tests, only_walls_reach_outside_the_world);
    tcase_add_test(tests, a_part_is_painted_as_in_the_whole);
    tcase_add_loop_test(tests, a_small_steered_ball_has_a_ring_only_in_company, 0, 2);
    return suite;
}

/* Balls that rest on each other, overlap, or have no room. */
#include "tests/sim/measure.h"
#include "tests/sim/worlds.h"
#include "tests/support/suite.h"

#include <math.h>

enum { SETTLING_TICKS = 6000 };

static void settle(struct world *world)
{
    ck_assert_int_lt(worlds_run_to_rest(world, SETTLING_TICKS), SETTLING_TICKS);
    ck_assert_double_lt(measure_overlap(world), 0.1);
    ck_assert(measure_is_inside(world));
}

START_TEST(a_pile_of_1000_falls_asleep)
{
    struct world world = worlds_pile(1000, (uint64_t)_i);
    settle(&world);
    const uint64_t hash = world_hash(&world);
    ck_assert_uint_eq(worlds_run(&world, 100), 0);
    ck_assert_uint_eq(world_hash(&world), hash);
    world_free(&world);
}
END_TEST

START_TEST(a_pile_of_mixed_sizes_falls_asleep)
{
    struct world world = worlds_empty(1, 0.025F, 0.5F);
    worlds_cover(&world, 8, 0.1, (uint64_t)_i);
    worlds_cover(&world, 50, 0.12, (uint64_t)_i + 10);
    worlds_cover(&world, 200, 0.12, (uint64_t)_i + 20);
    settle(&world);
    world_free(&world);
}
END_TEST

static size_t count_moving(const struct world *world)
{
    size_t moving = 0;
    for (size_t i = 0; i < world->ball_count; i++)
        moving += world->balls[i].dx != 0 || world->balls[i].dy != 0;
    return moving;
}

START_TEST(a_pile_wakes_when_struck_and_sleeps_again)
{
    struct world world = worlds_pile(100, 1);
    settle(&world);
    worlds_add(&world, 400, 50, 0, 10, 40);
    worlds_run(&world, 5);
    ck_assert_uint_eq(count_moving(&world), 1);
    ck_assert_uint_gt(worlds_run(&world, 40), 0);
    ck_assert_uint_gt(count_moving(&world), 20);
    settle(&world);
    world_free(&world);
}
END_TEST

START_TEST(a_sleeping_ball_falls_when_its_support_goes)
{
    struct world world = worlds_empty(0.99F, 0.1F, 0.5F);
    world_add_peg(&world, &(struct peg){.x = 380, .y = 300, .radius = 10});
    world_add_peg(&world, &(struct peg){.x = 420, .y = 300, .radius = 10});
    worlds_add(&world, 400, 200, 0, 0, 20);
    settle(&world);
    ck_assert_float_lt(world.balls[0].y, 300);
    world_remove_peg(&world, 0);
    settle(&world);
    ck_assert_float_eq_tol(world.balls[0].y, 580, 0.01F);
    world_free(&world);
}
END_TEST

START_TEST(balls_on_one_spot_part_gently)
{
    static const int counts[] = {2, 7, 100};
    struct world world = worlds_empty(0.99F, 0, 1);
    for (int i = 0; i < counts[_i]; i++)
        worlds_add(&world, 400, 300, 0, 0, 16);
    const struct ball *watched = &world.balls[1];
    for (int tick = 0; tick < SETTLING_TICKS && !world_at_rest(&world); tick++) {
        const struct ball before = *watched;
        world_step(&world);
        ck_assert(hypotf(watched->x - before.x, watched->y - before.y) < 0.4F * watched->radius);
        ck_assert_double_lt(measure_energy(&world), 0.01 * counts[_i] * 16 * 16);
    }
    settle(&world);
    world_free(&world);
}
END_TEST

START_TEST(a_ball_comes_out_of_a_peg)
{
    struct world world = worlds_empty(0.99F, 0, 1);
    worlds_add(&world, 400, 300, 0, 0, 16);
    world_add_peg(&world, &(struct peg){.x = 400, .y = 300, .radius = 60});
    settle(&world);
    world_free(&world);
}
END_TEST

START_TEST(a_row_with_no_room_to_bounce_stays_a_row)
{
    struct world world = worlds_empty(1, 0, 1);
    for (int i = 0; i < 4; i++)
        worlds_add(&world, (float)(100 + 200 * i), 300, i == 0 ? 10 : 0, 0, 100);
    for (int tick = 0; tick < 100; tick++) {
        world_step(&world);
        ck_assert(!world.cut_short && measure_is_inside(&world) && measure_overlap(&world) < 0.1);
    }
    world_free(&world);
}
END_TEST

START_TEST(a_tick_that_is_too_much_work_is_cut_short_and_stays_exact)
{
    struct world world = worlds_gas(3000, 1);
    for (size_t i = 0; i < world.ball_count; i++)
        world_set_velocity(&world, i, 5000 * world.balls[i].dx, 5000 * world.balls[i].dy);
    const double energy = measure_energy(&world);
    world_step(&world);
    ck_assert(world.cut_short && !world_at_rest(&world));
    ck_assert_uint_lt(world.impacts_total, 1000000);
    ck_assert_double_eq_tol(measure_energy(&world) / energy, 1, 1e-5);
    ck_assert_double_lt(measure_overlap(&world), 0.01);
    world_free(&world);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_of("piles", &tests);
    tcase_add_loop_test(tests, a_pile_of_1000_falls_asleep, 1, 11);
    tcase_add_loop_test(tests, a_pile_of_mixed_sizes_falls_asleep, 1, 4);
    tcase_add_test(tests, a_pile_wakes_when_struck_and_sleeps_again);
    tcase_add_test(tests, a_sleeping_ball_falls_when_its_support_goes);
    tcase_add_loop_test(tests, balls_on_one_spot_part_gently, 0, 3);
    tcase_add_test(tests, a_ball_comes_out_of_a_peg);
    tcase_add_test(tests, a_row_with_no_room_to_bounce_stays_a_row);
    tcase_add_test(tests, a_tick_that_is_too_much_work_is_cut_short_and_stays_exact);
    return suite;
}

/* A few balls, whose answers are in the textbook. */
#include "sim/random.h"
#include "tests/sim/measure.h"
#include "tests/sim/worlds.h"
#include "tests/support/suite.h"

enum { PHASES = 20 }; /* of a tick, at which a fast ball can arrive */

static void assert_velocity(const struct ball *ball, struct vector expected)
{
    const double error = vector_length(vector_minus(vector_of(ball->dx, ball->dy), expected));
    ck_assert_double_le(error, 1e-5 * vector_length(expected));
}

START_TEST(unequal_balls_leave_at_the_textbook_velocities)
{
    const double offset = _i % 2 == 0 ? 0 : 24, restitution = _i < 2 ? 1 : 0.5;
    const double light = 2, heavy = 7, touching = 40;
    struct world world = worlds_empty(1, 0, (float)restitution);
    world_add_ball(
        &world,
        &(struct ball){.x = 301, .y = 300, .dx = 3, .dy = 0, .radius = 16, .mass = (float)light});
    world_add_ball(&world, &(struct ball){.x = 450,
                                          .y = (float)(300 + offset),
                                          .dx = -1,
                                          .dy = 0,
                                          .radius = 24,
                                          .mass = (float)heavy});
    ck_assert_uint_eq(worlds_run(&world, 40), 1);

    const struct vector normal = {sqrt(1 - pow(offset / touching, 2)), offset / touching};
    const double share = (1 + restitution) * 4 * normal.x / (light + heavy);
    assert_velocity(&world.balls[0],
                    vector_plus_scaled((struct vector){3, 0}, normal, -share * heavy));
    assert_velocity(&world.balls[1],
                    vector_plus_scaled((struct vector){-1, 0}, normal, share * light));
    world_free(&world);
}
END_TEST

START_TEST(walls_and_pegs_give_back_the_restitution)
{
    struct world world = worlds_empty(1, 0, 0.5F);
    worlds_add(&world, 751, 100, 4, 1, 16);
    worlds_add(&world, 351, 424, 4, 0, 16);
    world_add_peg(&world, &(struct peg){.x = 400, .y = 400, .radius = 24});
    ck_assert_uint_eq(worlds_run(&world, 20), 2);
    assert_velocity(&world.balls[0], (struct vector){-2, 1});
    /* The normal is (0.8, -0.6), so it closes at 3.2. */
    assert_velocity(&world.balls[1], (struct vector){4 - 4.8 * 0.8, 4.8 * 0.6});
    world_free(&world);
}
END_TEST

START_TEST(an_impact_is_reported_once_and_marks_both_balls)
{
    struct world world = worlds_empty(1, 0, 1);
    worlds_add(&world, 300, 300, 6, 0, 16);
    worlds_add(&world, 336, 300, -2, 0, 16);
    ck_assert_uint_eq(worlds_run(&world, 1), 1);
    ck_assert(world.hits[0] == HIT_BALL && world.hits[1] == HIT_BALL);
    const struct impact *impact = &world.impacts[0];
    ck_assert_uint_eq(impact->ball + impact->other, 1);
    ck_assert_float_eq(impact->x, impact->ball == 0 ? 303 : 335);
    ck_assert_float_eq(impact->speed, 8);
    world_free(&world);
}
END_TEST

START_TEST(fast_balls_never_pass_through_each_other)
{
    const float speed = _i < PHASES ? 100 : 5000, radius = _i % 2 == 0 ? 16 : 1;
    struct world world = worlds_empty(1, 0, 1);
    worlds_add(&world, 100 + 5.1F * (float)(_i % PHASES), 300, speed, 0, radius);
    worlds_add(&world, 700, 300, -speed, 0, radius);
    for (int tick = 0; tick < 200; tick++) {
        world_step(&world);
        ck_assert(world.balls[1].x - world.balls[0].x > 1.99F * radius && !world.cut_short);
    }
    ck_assert_float_eq(fabsf(world.balls[0].dx), speed);
    world_free(&world);
}
END_TEST

START_TEST(a_fast_ball_never_passes_a_small_peg)
{
    const float speed = _i < PHASES ? 100 : WORLD_MAX_SPEED_PX;
    struct world world = worlds_empty(1, 0, 1);
    worlds_add(&world, 100 + 5.1F * (float)(_i % PHASES), 300, speed, 0, 2);
    world_add_peg(&world, &(struct peg){.x = 500, .y = 300, .radius = 0.5F});
    unsigned hits = 0;
    for (int tick = 0; tick < 200; tick++) {
        world_step(&world);
        ck_assert_float_le(world.balls[0].x, 497.501F);
        hits |= world.hits[0];
    }
    ck_assert_uint_eq(hits, HIT_LEFT | HIT_PEG);
    world_free(&world);
}
END_TEST

START_TEST(the_cradle_sends_out_as_many_as_come_in)
{
    enum { BALLS = 6 };
    const int sent = _i;
    struct world world = worlds_empty(1, 0, 1);
    for (int i = 0; i < BALLS; i++)
        worlds_add(&world, (float)(40 * i + (i < sent ? 199 : 300)), 300, i < sent ? 3 : 0, 0, 20);
    worlds_run(&world, 60);
    for (int i = 0; i < BALLS; i++) {
        ck_assert_float_eq(world.balls[i].dx, i >= BALLS - sent ? 3 : 0);
        ck_assert_float_eq(world.balls[i].dy, 0);
    }
    world_free(&world);
}
END_TEST

START_TEST(a_ball_keeps_its_energy_for_1000_bounces)
{
    static const float gravities[] = {0.025F, 0.3F, 5};
    struct world world = worlds_empty(1, gravities[_i], 1);
    worlds_add(&world, 100, 100, 0.7F, 0, 16);
    const double energy = measure_energy(&world);
    double worst = 0;
    for (int bounces = 0; bounces < 1000 && !world_at_rest(&world);) {
        world_step(&world);
        bounces += (world.hits[0] & HIT_BOTTOM) != 0;
        worst = fmax(worst, fabs(measure_energy(&world) / energy - 1));
    }
    ck_assert_double_lt(worst, 0.001);
    world_free(&world);
}
END_TEST

START_TEST(a_lossy_ball_comes_to_lie_on_the_floor)
{
    struct world world = worlds_empty(1, 0.1F, 0.8F);
    worlds_add(&world, 100, 100, 0, 0, 16);
    ck_assert_int_lt(worlds_run_to_rest(&world, 2000), 2000);
    ck_assert_float_eq_tol(world.balls[0].y, 584, 0.01F);
    world_free(&world);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_of("impacts", &tests);
    tcase_add_loop_test(tests, unequal_balls_leave_at_the_textbook_velocities, 0, 4);
    tcase_add_test(tests, walls_and_pegs_give_back_the_restitution);
    tcase_add_test(tests, an_impact_is_reported_once_and_marks_both_balls);
    tcase_add_loop_test(tests, fast_balls_never_pass_through_each_other, 0, 2 * PHASES);
    tcase_add_loop_test(tests, a_fast_ball_never_passes_a_small_peg, 0, 2 * PHASES);
    tcase_add_loop_test(tests, the_cradle_sends_out_as_many_as_come_in, 1, 4);
    tcase_add_loop_test(tests, a_ball_keeps_its_energy_for_1000_bounces, 0, 3);
    tcase_add_test(tests, a_lossy_ball_comes_to_lie_on_the_floor);
    return suite;
}

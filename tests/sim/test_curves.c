/* Balls that swing on strings and slide inside arcs. */
#include "tests/sim/measure.h"
#include "tests/sim/worlds.h"
#include "tests/support/suite.h"

#include <math.h>

#define PIVOT_X 400.0
#define PIVOT_Y 300.0
#define RADIUS 16

static const struct swing {
    double length, degrees;
    float gravity, restitution;
} swings[] = {{250, 2, 0.025F, 1}, {250, 30, 0.025F, 1}, {250, 85, 0.025F, 0.5F},
              {40, 60, 0.025F, 0}, {200, 45, 1, 1},      {280, 10, 0.002F, 0.9F}};

enum { SWINGS = sizeof swings / sizeof *swings };

static void add_tied(struct world *world, float x, float y, float pivot_x)
{
    const struct ball ball = {.x = x,
                              .y = y,
                              .radius = RADIUS,
                              .mass = 1,
                              .has_string = true,
                              .string = {.x = pivot_x, .y = (float)PIVOT_Y}};
    ck_assert(world_add_ball(world, &ball));
}

/* The first cases are on a string, and the same ones then in a bowl. */
static struct world world_of_swing(int index)
{
    const struct swing *swing = &swings[index % SWINGS];
    const float x = (float)(PIVOT_X + swing->length * sin(swing->degrees * M_PI / 180));
    const float y = (float)(PIVOT_Y + swing->length * cos(swing->degrees * M_PI / 180));
    struct world world = worlds_empty(1, swing->gravity, swing->restitution);
    if (index < SWINGS) {
        add_tied(&world, x, y, (float)PIVOT_X);
    } else {
        worlds_add_arc(&world, (float)PIVOT_X, (float)PIVOT_Y, (float)swing->length + RADIUS, 0,
                       180);
        worlds_add(&world, x, y, 0, 0, RADIUS);
    }
    return world;
}

/* For any amplitude, by Gauss's arithmetic-geometric mean. */
static double period_of(const struct swing *swing)
{
    double a = 1, b = cos(swing->degrees * M_PI / 360);
    for (int i = 0; i < 8; i++) {
        const double mean = (a + b) / 2;
        b = sqrt(a * b);
        a = mean;
    }
    return 2 * M_PI * sqrt(swing->length / (double)swing->gravity) / a;
}

/* Runs in silence until the ball turns back on the right. Returns the time, with its fraction. */
static double run_swing(struct world *world)
{
    for (int tick = 0;; tick++) {
        const double before = (double)world->balls[0].dx;
        ck_assert_uint_eq(worlds_run(world, 1), 0);
        const double after = (double)world->balls[0].dx;
        if (before > 0 && after <= 0)
            return tick + before / (before - after);
        ck_assert_int_lt(tick, 10000);
    }
}

START_TEST(a_swing_keeps_its_period_and_its_height)
{
    const struct swing *swing = &swings[_i % SWINGS];
    struct world world = world_of_swing(_i);
    const double lowest = PIVOT_Y + swing->length, height = lowest - (double)world.balls[0].y;
    double time = 0;
    for (int i = 0; i < 10; i++)
        time = ceil(time) + run_swing(&world);
    ck_assert_double_lt(fabs(time / 10 / period_of(swing) - 1), 0.005);
    ck_assert_double_lt(fabs((lowest - (double)world.balls[0].y) / height - 1), 0.01);
    world_free(&world);
}
END_TEST

START_TEST(a_swing_with_friction_comes_to_rest_at_the_bottom)
{
    struct world world = world_of_swing(1 + _i * SWINGS);
    world.rules.friction = 0.995F;
    ck_assert_int_lt(worlds_run_to_rest(&world, 10000), 10000);
    ck_assert_float_eq_tol(world.balls[0].x, (float)PIVOT_X, 3);
    ck_assert_float_eq_tol(world.balls[0].y, (float)PIVOT_Y + 250, 0.05F);
    world_free(&world);
}
END_TEST

START_TEST(a_string_goes_slack_and_snaps_taut_in_silence)
{
    struct world world = worlds_empty(1, 0.025F, 1);
    add_tied(&world, 430, 100, (float)PIVOT_X);
    const double energy = measure_energy(&world), length = hypot(30, 200);
    worlds_run(&world, 100);
    ck_assert(world.balls[0].x == 430);
    ck_assert_float_eq_tol(world.balls[0].y, 225, 0.01F);
    for (int tick = 0; tick < 5000; tick++) {
        ck_assert_uint_eq(worlds_run(&world, 1) + world.hits[0], 0);
        ck_assert(hypot((double)world.balls[0].x - PIVOT_X, (double)world.balls[0].y - PIVOT_Y) <
                  length + 0.01);
    }
    ck_assert_double_lt(fabs(measure_energy(&world) / energy - 1), 1e-4);
    world_free(&world);
}
END_TEST

static double angular_momentum(const struct ball *ball)
{
    return ((double)ball->x - PIVOT_X) * (double)ball->dy -
           ((double)ball->y - PIVOT_Y) * (double)ball->dx;
}

START_TEST(a_ball_in_a_ring_keeps_its_angular_momentum)
{
    static const struct {
        float offset, dx, dy, restitution;
    } starts[] = {{184, 0, 3, 1}, {184, 0, 40, 0.5F}, {184, 0.05F, 3, 1},
                  {100, 2, 3, 1}, {100, 2, -3, 0},    {184, 0, 100, 0.9F}};
    struct world world = worlds_empty(1, 0, starts[_i].restitution);
    worlds_add_arc(&world, (float)PIVOT_X, (float)PIVOT_Y, 200, 0, 360);
    worlds_add(&world, (float)PIVOT_X + starts[_i].offset, (float)PIVOT_Y, starts[_i].dx,
               starts[_i].dy, RADIUS);
    const double first = angular_momentum(&world.balls[0]);
    worlds_run(&world, 20000);
    ck_assert_double_lt(fabs(angular_momentum(&world.balls[0]) / first - 1), 0.002);
    ck_assert_double_lt(measure_fixture_overlap(&world), 0.01);
    world_free(&world);
}
END_TEST

START_TEST(a_ball_runs_from_line_to_arc_and_back_in_silence)
{
    const float gravity = _i % 2 == 0 ? 0.025F : 0.2F, radius = _i < 2 ? 200 : 60;
    struct world world = worlds_empty(1, gravity, 0.5F);
    worlds_add_arc(&world, 300, 500 - radius, radius, 90, 90);
    worlds_add_line(&world, 300, 500, 500, 500);
    worlds_add_arc(&world, 500, 500 - radius, radius, 0, 90);
    worlds_add_line(&world, 300 - radius, 0, 300 - radius, 500 - radius);
    worlds_add_line(&world, 500 + radius, 0, 500 + radius, 500 - radius);
    worlds_add(&world, 300 - radius + RADIUS, 200, 0, 0, RADIUS);
    for (int i = 0; i < 20; i++) {
        do
            ck_assert_uint_eq(worlds_run(&world, 1), 0);
        while (world.balls[0].y < 300 || world.balls[0].dy > 0);
        while (world.balls[0].y > 300 || world.balls[0].dy < 0)
            ck_assert_uint_eq(worlds_run(&world, 1), 0);
    }
    ck_assert_double_lt(fabs((double)world.balls[0].y - 200) / 284, 0.01);
    world_free(&world);
}
END_TEST

/* The least speed that clears the top is the root of five times gravity times the radius. */
START_TEST(a_ball_loops_the_loop_only_if_it_is_fast_enough)
{
    struct world world = worlds_empty(1, 0.025F, 0.5F);
    worlds_add_arc(&world, 400, 300, 216, 0, 360);
    worlds_add(&world, 400, 500, _i == 0 ? 5.05F : 4.9F, 0, RADIUS);
    const size_t impacts = worlds_run(&world, 2000);
    ck_assert(_i == 0 ? impacts == 0 : impacts > 0);
    world_free(&world);
}
END_TEST

START_TEST(a_cradle_passes_on_as_many_balls_as_were_let_go)
{
    enum { BALLS = 5 };
    struct world world = worlds_empty(1, 0.025F, 1);
    for (int i = 0; i < BALLS; i++) {
        const float pivot = (float)(336 + 2 * RADIUS * i);
        add_tied(&world, i <= _i ? pivot - 150 : pivot, i <= _i ? 500 : 550, pivot);
    }
    const double period = period_of(&(struct swing){250, asin(0.6) * 180 / M_PI, 0.025F, 1});
    worlds_run(&world, (int)(3.5 * period));
    for (int i = 0; i < BALLS; i++)
        ck_assert_double_lt(fabs((double)world.balls[i].y - (i < BALLS - 1 - _i ? 550 : 500)), 1);
    world_free(&world);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_of("curves", &tests);
    tcase_add_loop_test(tests, a_swing_keeps_its_period_and_its_height, 0, 2 * SWINGS);
    tcase_add_loop_test(tests, a_swing_with_friction_comes_to_rest_at_the_bottom, 0, 2);
    tcase_add_test(tests, a_string_goes_slack_and_snaps_taut_in_silence);
    tcase_add_loop_test(tests, a_ball_in_a_ring_keeps_its_angular_momentum, 0, 6);
    tcase_add_loop_test(tests, a_ball_runs_from_line_to_arc_and_back_in_silence, 0, 4);
    tcase_add_loop_test(tests, a_ball_loops_the_loop_only_if_it_is_fast_enough, 0, 2);
    tcase_add_loop_test(tests, a_cradle_passes_on_as_many_balls_as_were_let_go, 0, 3);
    return suite;
}

/* Crowds that lose nothing. */
#include "base/memory.h"
#include "sim/random.h"
#include "tests/sim/measure.h"
#include "tests/sim/worlds.h"
#include "tests/support/suite.h"

#include <stdlib.h>

/* 1,000 balls, with radii from 2.8 to 39 px. */
static struct world mixed_gas(void)
{
    struct world world = worlds_empty(1, 0, 1);
    worlds_cover(&world, 5, 0.05, 1);
    worlds_cover(&world, 45, 0.05, 2);
    worlds_cover(&world, 950, 0.05, 3);
    return world;
}

/* The worst of a run, looked at every tenth tick. */
struct errors {
    double energy, overlap;
};

static struct errors errors_over(struct world *world, int ticks)
{
    const double energy = measure_energy(world);
    struct errors worst = {0};
    size_t impacts = 0;
    for (int tick = 0; tick < ticks; tick += 10) {
        impacts += worlds_run(world, 10);
        worst.energy = fmax(worst.energy, fabs(measure_energy(world) / energy - 1));
        worst.overlap = fmax(worst.overlap, measure_overlap(world));
    }
    ck_assert_uint_gt(impacts, 10 * world->ball_count);
    ck_assert(measure_is_inside(world));
    return worst;
}

START_TEST(a_gas_keeps_its_energy_and_its_distance)
{
    struct world world = _i == 0 ? worlds_gas(1000, 1) : mixed_gas();
    const struct errors errors = errors_over(&world, 2000);
    ck_assert_double_lt(errors.energy, 1e-5);
    ck_assert_double_lt(errors.overlap, 0.01);
    world_free(&world);
}
END_TEST

START_TEST(a_bullet_among_pegs_and_balls_misses_nothing)
{
    struct world world = worlds_empty(1, 0, 1);
    world_add_ball(
        &world, &(struct ball){.x = 50, .y = 50, .dx = 900, .dy = 410, .radius = 3, .mass = 0.01F});
    for (int i = 0; i < 12; i++)
        world_add_peg(
            &world,
            &(struct peg){.x = (float)(100 + 55 * i), .y = 300, .radius = (float)(1 + 2 * i)});
    worlds_cover(&world, 300, 0.2, 1);
    const struct errors errors = errors_over(&world, 1000);
    ck_assert_double_lt(errors.energy, 1e-5);
    ck_assert_double_lt(errors.overlap, 0.01);
    world_free(&world);
}
END_TEST

START_TEST(an_atmosphere_keeps_its_energy)
{
    struct world world = worlds_empty(1, _i == 0 ? 0.025F : 0.2F, 1);
    worlds_cover(&world, 200, 0.2, 1);
    ck_assert_double_lt(errors_over(&world, 10000).energy, 0.001);
    world_free(&world);
}
END_TEST

static int by_value(const void *first, const void *second)
{
    const double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

/* Kolmogorov's distance from the plane's distribution, in which P(speed < v) = 1 - exp(-v²/<v²>).
 */
static double distance_from_maxwell(const struct world *world)
{
    const double count = (double)world->ball_count;
    double *squares = memory_zeroed(world->ball_count, sizeof *squares), mean = 0, distance = 0;
    for (size_t i = 0; i < world->ball_count; i++) {
        const struct vector velocity = vector_of(world->balls[i].dx, world->balls[i].dy);
        squares[i] = vector_dot(velocity, velocity);
        mean += squares[i] / count;
    }
    qsort(squares, world->ball_count, sizeof *squares, by_value);
    for (size_t i = 0; i < world->ball_count; i++)
        distance = fmax(distance, fabs(1 - exp(-squares[i] / mean) - ((double)i + 0.5) / count));
    free(squares);
    return distance;
}

START_TEST(a_gas_of_one_speed_reaches_maxwell_and_boltzmann)
{
    struct world world = worlds_gas(2000, 1);
    for (size_t i = 0; i < world.ball_count; i++) {
        const struct vector velocity = vector_scaled(random_direction(i), 2);
        world_set_velocity(&world, i, (float)velocity.x, (float)velocity.y);
    }
    ck_assert_double_gt(distance_from_maxwell(&world), 0.5);
    worlds_run(&world, 500);
    /* A true sample is further off than this once in a hundred. */
    ck_assert_double_lt(distance_from_maxwell(&world), 1.63 / sqrt(2000));
    world_free(&world);
}
END_TEST

/* Saved recordings replay only while these hold. See docs/physics.md. */
START_TEST(the_bits_are_pinned_with_and_without_vectors)
{
    struct world gas = mixed_gas(), pile = worlds_pile(300, 1);
    world_add_peg(&pile, &(struct peg){.x = 400, .y = 450, .radius = 30});
    world_allow_vectors(&gas, _i == 0);
    world_allow_vectors(&pile, _i == 0);
    worlds_run(&gas, 500);
    worlds_run(&pile, 1000);
    ck_assert_uint_eq(world_hash(&gas), UINT64_C(0xb9a50e50d14debbf));
    ck_assert_uint_eq(world_hash(&pile), UINT64_C(0xd3fd71aabaf775ea));
    world_free(&gas);
    world_free(&pile);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_of("gas", &tests);
    tcase_add_loop_test(tests, a_gas_keeps_its_energy_and_its_distance, 0, 2);
    tcase_add_test(tests, a_bullet_among_pegs_and_balls_misses_nothing);
    tcase_add_loop_test(tests, an_atmosphere_keeps_its_energy, 0, 2);
    tcase_add_test(tests, a_gas_of_one_speed_reaches_maxwell_and_boltzmann);
    tcase_add_loop_test(tests, the_bits_are_pinned_with_and_without_vectors, 0, 2);
    return suite;
}

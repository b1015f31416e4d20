/* --impacts and --totals. */
#include "base/memory.h"
#include "tests/support/headless.h"
#include "tests/support/suite.h"
#include "tests/support/table.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define TOLERANCE 1e-4

static void assert_impact(const struct impact_row *row, struct impact_row expected)
{
    ck_assert_double_eq_tol(row->time, expected.time, TOLERANCE);
    ck_assert_uint_eq(row->ball, expected.ball);
    ck_assert_str_eq(row->other, expected.other);
    ck_assert_double_eq_tol(row->x, expected.x, TOLERANCE);
    ck_assert_double_eq_tol(row->y, expected.y, TOLERANCE);
    ck_assert_double_eq_tol(row->speed, expected.speed, TOLERANCE);
    ck_assert_double_eq_tol(row->impulse, expected.impulse, TOLERANCE);
}

static const struct {
    const char *options;
    struct impact_row row;
} lone_impacts[] = {
    {"--velocity -8,0", {11.25, 0, "left", 0, 100, 8, 32}},
    {"--velocity 0,-8 --restitution 0.5", {11.25, 0, "top", 100, 0, 8, 24}},
    {"--velocity 8,0 --peg 200,100,20", {8.75, 0, "peg", 180, 100, 8, 32}},
    {"--velocity 8,0 --line 200,0,200,300", {11.25, 0, "line", 200, 100, 8, 32}},
    {"--velocity 8,0 --arc 110,100,90", {11.25, 0, "arc", 200, 100, 8, 32}},
    {"--ball 200,100,-8,0,20,6", {8.75, 0, "1", 110, 100, 8, 24}},
    {"--ball 50,300 --ball 200,100,-8,0,20,6 --at 2:remove=50,300",
     {8.75, 0, "2", 110, 100, 8, 24}},
    {"--position 100,490 --gravity 2", {10, 0, "bottom", 100, 600, 20, 80}},
};

START_TEST(an_impact_has_its_time_place_speed_and_impulse)
{
    HEADLESS("--friction 1 --radius 10 --mass 2 --ticks 15 --impacts impacts %s",
             lone_impacts[_i].options);
    size_t count;
    struct impact_row *rows = table_of_impacts("impacts", &count);
    ck_assert_uint_eq(count, 1);
    assert_impact(&rows[0], lone_impacts[_i].row);
    free(rows);
}
END_TEST

/* The first is the one-ball rule, past the bounces that it lists for sound. */
static const char *const busy_runs[] = {
    "--friction 1 --world 40x42 --position 20,21 --velocity 9001,-7003 --ticks 3",
    "--friction 1 --balls 300 --radius 8 --scatter 1000 --ticks 3",
    "--balls 100 --gravity 0.3 --restitution 0.6 --at 40:restart --at 60:world=600x500 --ticks 150",
    "--ticks 600 --source 400,50,0,1,5 --drain 400,590,60 --line 200,300,390,400 --arc "
    "500,400,80,0,180 --gravity 0.1",
};

START_TEST(every_impact_is_listed_in_order_and_changes_nothing)
{
    HEADLESS("%s --trace plain.csv --wav plain.wav", busy_runs[_i]);
    HEADLESS("%s --trace trace --wav wav --impacts impacts --totals totals && cmp trace plain.csv "
             "&& cmp wav plain.wav",
             busy_runs[_i]);
    size_t count, ticks;
    struct impact_row *rows = table_of_impacts("impacts", &count);
    struct totals_row *totals = table_of_totals("totals", &ticks);
    ck_assert_uint_gt(count, _i == 1 ? 3 * 4096 : 100);
    ck_assert_double_eq(totals[ticks - 1].impacts, (double)count);
    for (size_t i = 1; i < count; i++) {
        const bool is_pair = rows[i].other[0] <= '9';
        if (rows[i].time < rows[i - 1].time ||
            (is_pair && strtoul(rows[i].other, NULL, 10) <= rows[i].ball))
            ck_abort_msg("row %zu is out of order", i);
    }
    if (_i == 0) /* 27,003 px across a span of 8, and 21,009 down one of 10, from the middle */
        ck_assert_uint_eq(count, 3375 + 2101);
    free(totals);
    free(rows);
}
END_TEST

START_TEST(the_totals_are_the_textbook_ones)
{
    HEADLESS("--friction 1 --gravity 0.5 --radius 10 --mass 2 --velocity -8,0 --ball "
             "400,90,3,-4,10,6 --ticks 40 --trace-every 20 --totals totals");
    size_t count;
    struct totals_row *rows = table_of_totals("totals", &count);
    ck_assert_uint_eq(count, 3);
    const struct totals_row first = {0, 2, 64 + 75, 490 + 1500, -16 + 18, -24, 0, 0, 69.5};
    ck_assert_mem_eq(&rows[0], &first, sizeof first);
    ck_assert_double_eq(rows[1].impacts, 1);
    ck_assert_double_eq_tol(rows[1].pressure, 32.0 / 20 / 2800, 1e-9);
    ck_assert_double_eq(rows[2].pressure, 0);
    ck_assert_double_eq_tol(rows[2].kinetic + rows[2].potential, first.kinetic + first.potential,
                            0.01);
    free(rows);
}
END_TEST

/* None of these leans on a side wall. */
START_TEST(what_rests_on_a_wall_presses_on_it_awake_or_asleep)
{
    static const struct {
        const char *options;
        double force;
    } loads[] = {
        {"--gravity 0.1 --position 100,584", 0.1 * 256},
        {"--gravity 0.1 --position 100,584 --ball 100,552 --ball 100,520 --ball 300,584",
         0.1 * 256 * 4},
        {"--gravity 0.1 --position 100,584 --ball 100,552,0,0,16,1e5", 0.1 * (256 + 1e5)},
        {"--friction 1 --position 784,300 --at 0:+right", 0.1 * 256},
    };
    HEADLESS("--restitution 0 --ticks 1000 --trace-every 50 --totals totals %s", loads[_i].options);
    size_t count;
    struct totals_row *rows = table_of_totals("totals", &count);
    ck_assert_uint_eq(count, 21);
    for (size_t i = 2; i < count; i++)
        ck_assert_double_eq_tol(rows[i].pressure * 2800 / loads[_i].force, 1, 0.03);
    free(rows);
}
END_TEST

START_TEST(they_fail_as_the_trace_does)
{
    const char *option = _i == 0 ? "--impacts" : "--totals";
    struct process run = RUN("--headless", "--ticks", "100", option, "/dev/full", "gas");
    ck_assert_int_eq(run.status, 1);
    ck_assert_ptr_nonnull(strstr(run.err.data, "/dev/full"));
    process_free(&run);
    run = RUN("--headless", option, "-", "--trace", "-");
    ck_assert_int_eq(run.status, 2);
    process_free(&run);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_of("measurements", &tests);
    tcase_add_loop_test(tests, an_impact_has_its_time_place_speed_and_impulse, 0,
                        COUNT_OF(lone_impacts));
    tcase_add_loop_test(tests, every_impact_is_listed_in_order_and_changes_nothing, 0,
                        COUNT_OF(busy_runs));
    tcase_add_test(tests, the_totals_are_the_textbook_ones);
    tcase_add_loop_test(tests, what_rests_on_a_wall_presses_on_it_awake_or_asleep, 0, 4);
    tcase_add_loop_test(tests, they_fail_as_the_trace_does, 0, 2);
    return suite;
}

/* The built-in scenes do what their names promise. */
#include "tests/support/process.h"
#include "tests/support/suite.h"
#include "tests/support/trace.h"

/* Every hundredth tick, for a minute of play. */
static struct trace_rows trace_of(const char *scene)
{
    struct process run =
        RUN("--headless", "--ticks", "12000", "--trace", "-", "--trace-every", "100", scene);
    ck_assert_int_eq(run.status, 0);
    const struct trace_rows trace = trace_rows_parse(run.out.data);
    process_free(&run);
    return trace;
}

enum { LAST_TICK = 12000 };

static size_t count_moving(const struct trace_rows *trace, uint64_t tick)
{
    size_t moving = 0;
    for (const struct trace_row *row = trace->rows; row < trace->rows + trace->count; row++)
        moving += row->tick == tick && (row->dx != 0 || row->dy != 0);
    return moving;
}

START_TEST(a_crowd_moves_and_then_rests_unless_it_loses_nothing)
{
    static const struct {
        const char *name;
        size_t moving_at_last;
    } scenes[] = {{"billiards", 0}, {"pile", 0}, {"gas", 120}, {"brownian", 200}};
    struct trace_rows trace = trace_of(scenes[_i].name);
    ck_assert_uint_ge(count_moving(&trace, 500), 16);
    ck_assert_uint_eq(count_moving(&trace, LAST_TICK), scenes[_i].moving_at_last);
    trace_rows_free(&trace);
}
END_TEST

START_TEST(one_ball_of_the_cradle_moves_at_a_time)
{
    struct trace_rows trace = trace_of("cradle");
    for (uint64_t tick = 0; tick <= LAST_TICK; tick += 100)
        ck_assert_uint_eq(count_moving(&trace, tick), 1);
    ck_assert_float_eq(trace_rows_find(&trace, 200, 4)->dx, 2);
    trace_rows_free(&trace);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_of("scenes", &tests);
    tcase_add_loop_test(tests, a_crowd_moves_and_then_rests_unless_it_loses_nothing, 0, 4);
    tcase_add_test(tests, one_ball_of_the_cradle_moves_at_a_time);
    return suite;
}

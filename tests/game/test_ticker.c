#include "base/clock.h"
#include "game/ticker.h"
#include "tests/support/suite.h"

#define TICK_US INT64_C(5000)

START_TEST(ticks_keep_to_the_clock_whatever_the_wake_ups)
{
    struct ticker ticker;
    ticker_start(&ticker, 0);
    uint64_t ticks = 0;
    int64_t now_us = 0;
    for (int64_t i = 0; now_us < 60 * US_PER_SECOND; i++) {
        now_us += 1 + i * 7919 % 90000;
        ticker_forgive_stall(&ticker, TICK_US, now_us);
        const uint64_t due = ticker_due(&ticker, TICK_US, now_us);
        ticker_count(&ticker, due, TICK_US);
        ticker_take_stock(&ticker, false, TICK_US, now_us);
        ticks += due;
    }
    ck_assert_uint_eq(ticks, now_us / TICK_US);
    ck_assert_int_eq(ticker.percent, 100);
}
END_TEST

START_TEST(a_stall_leaves_no_burst)
{
    struct ticker ticker;
    ticker_start(&ticker, 0);
    ck_assert_uint_eq(ticker_due(&ticker, TICK_US, 3 * US_PER_SECOND), 600);
    ticker_forgive_stall(&ticker, TICK_US, 3 * US_PER_SECOND);
    ck_assert_uint_eq(ticker_due(&ticker, TICK_US, 3 * US_PER_SECOND), 1);
}
END_TEST

START_TEST(a_heavy_scene_knows_how_slow_it_is)
{
    static const int64_t costs_us[] = {20000, 250000};
    struct ticker ticker;
    ticker_start(&ticker, 0);
    for (int64_t now_us = TICK_US; now_us < 5 * US_PER_SECOND;) {
        ticker_count(&ticker, 1, TICK_US);
        now_us += costs_us[_i];
        ticker_take_stock(&ticker, true, TICK_US, now_us);
    }
    ck_assert_int_eq(ticker.percent, 100 * TICK_US / costs_us[_i]);
}
END_TEST

START_TEST(a_tick_beyond_the_clock_is_never)
{
    struct ticker ticker;
    ticker_start(&ticker, 1000);
    ck_assert_int_eq(ticker_time_of(&ticker, 2, TICK_US), 11000);
    ck_assert_int_eq(ticker_time_of(&ticker, UINT64_MAX / 2, TICK_US), CLOCK_NEVER);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_of("ticker", &tests);
    tcase_add_test(tests, ticks_keep_to_the_clock_whatever_the_wake_ups);
    tcase_add_test(tests, a_stall_leaves_no_burst);
    tcase_add_loop_test(tests, a_heavy_scene_knows_how_slow_it_is, 0, 2);
    tcase_add_test(tests, a_tick_beyond_the_clock_is_never);
    return suite;
}

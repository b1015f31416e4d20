/* Which impacts are heard, from one ball to thousands. */
#include "audio/voice_limiter.h"
#include "base/clock.h"
#include "base/memory.h"
#include "sim/random.h"
#include "tests/support/suite.h"

enum { TICKS_PER_SECOND = 200, DENSE_IMPACTS = 100 };

static struct voice_limiter limiter;
static struct impact heard[VOICE_LIMITER_MAX_PER_TICK];

static void set_up(void)
{
    limiter = voice_limiter_start();
}

static int64_t time_of(int tick)
{
    return tick * US_PER_SECOND / TICKS_PER_SECOND;
}

/* A tick of a gas, with speeds up to 4, and one more impact if `extra_speed` is above 0. */
static size_t pick_dense(int tick, float extra_speed)
{
    struct impact impacts[DENSE_IMPACTS];
    uint64_t seed = (uint64_t)tick;
    for (size_t i = 0; i < DENSE_IMPACTS; i++)
        impacts[i] = (struct impact){.speed = (float)random_between(&seed, 0.1, 4)};
    if (extra_speed > 0)
        impacts[DENSE_IMPACTS / 2].speed = extra_speed;
    return voice_limiter_pick(&limiter, impacts, DENSE_IMPACTS, time_of(tick), heard);
}

START_TEST(twenty_impacts_a_second_are_all_heard)
{
    for (int i = 0; i < 10000; i++) {
        const struct impact impact = {.speed = 100 / (float)(i + 1)};
        ck_assert_uint_eq(voice_limiter_pick(&limiter, &impact, 1, time_of(10 * i), heard), 1);
        ck_assert_float_eq(heard[0].speed, impact.speed);
    }
}
END_TEST

START_TEST(the_hardest_of_a_tick_are_chosen)
{
    const struct impact impacts[] = {{.speed = 2}, {.speed = 7}, {.speed = 1}, {.speed = 9},
                                     {.speed = 3}, {.speed = 8}, {.speed = 6}};
    ck_assert_uint_eq(voice_limiter_pick(&limiter, impacts, COUNT_OF(impacts), 0, heard), 4);
    for (int rank = 0; rank < 4; rank++)
        ck_assert_float_eq(heard[rank].speed, (float)(9 - rank));
}
END_TEST

START_TEST(a_dense_crowd_patters_at_uneven_gaps)
{
    enum { SECONDS = 100 };
    size_t clicks = 0;
    int last_tick = 0, short_gaps = 0, long_gaps = 0;
    for (int tick = 0; tick < SECONDS * TICKS_PER_SECOND; tick++) {
        const size_t count = pick_dense(tick, 0);
        if (count == 0)
            continue;
        clicks += count;
        const int64_t gap_us = time_of(tick - last_tick);
        ck_assert_int_lt(gap_us, 250 * US_PER_MS);
        short_gaps += gap_us <= 20 * US_PER_MS;
        long_gaps += gap_us >= 100 * US_PER_MS;
        last_tick = tick;
    }
    ck_assert_uint_gt(clicks / SECONDS, 20);
    ck_assert_uint_lt(clicks / SECONDS, 30);
    ck_assert_int_gt(short_gaps, SECONDS);
    ck_assert_int_gt(long_gaps, SECONDS);
}
END_TEST

START_TEST(a_hard_hit_is_never_lost_in_a_crowd)
{
    for (int tick = 1; tick < 100 * TICKS_PER_SECOND; tick++) {
        if (tick % 97 != 0) {
            pick_dense(tick, 0);
            continue;
        }
        ck_assert_uint_ge(pick_dense(tick, 12), 1);
        ck_assert_float_eq(heard[0].speed, 12);
    }
}
END_TEST

/* A run on screen skips the ticks at rest, and must sound like its headless replay. */
START_TEST(empty_ticks_change_nothing)
{
    struct voice_limiter every_tick = voice_limiter_start();
    const struct impact impacts[] = {{.speed = 1}, {.speed = 2}, {.speed = 3}};
    for (int tick = 0; tick < 5000; tick++) {
        const size_t count = tick % 7 == 0 ? COUNT_OF(impacts) : 0;
        const size_t expected =
            voice_limiter_pick(&every_tick, impacts, count, time_of(tick), heard);
        if (count > 0)
            ck_assert_uint_eq(voice_limiter_pick(&limiter, impacts, count, time_of(tick), heard),
                              expected);
    }
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests;
    Suite *suite = suite_of("voice limiter", &tests);
    tcase_add_checked_fixture(tests, set_up, NULL);
    tcase_add_test(tests, twenty_impacts_a_second_are_all_heard);
    tcase_add_test(tests, the_hardest_of_a_tick_are_chosen);
    tcase_add_test(tests, a_dense_crowd_patters_at_uneven_gaps);
    tcase_add_test(tests, a_hard_hit_is_never_lost_in_a_crowd);
    tcase_add_test(tests, empty_ticks_change_nothing);
    return suite;
}

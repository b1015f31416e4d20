/* The listener's stream on a fake clock, feeding a player that never skips. */
#include "audio/stream.h"
#include "base/clock.h"
#include "tests/support/suite.h"

static const struct click plain = {660, 0.5F, 0.5F, TIMBRE_CLICK};

static struct stream stream;
static int64_t now_us;
static int64_t played_until_us; /* when the player will have run dry */
static int64_t sent_us;         /* the length of all the samples */

static void set_up(void)
{
    now_us = played_until_us = sent_us = 0;
    stream_init(&stream, now_us);
}

static void run_for(int64_t duration_us)
{
    const int64_t end_us = now_us + duration_us;
    while (stream_deadline(&stream) <= end_us) {
        now_us = clock_later(now_us, stream_deadline(&stream));
        uint8_t block[STREAM_BLOCK_BYTES];
        const int64_t frames = (int64_t)stream_next(&stream, block, now_us) / WAV_FRAME_BYTES;
        const int64_t length_us = frames * US_PER_SECOND / WAV_RATE_HZ;
        sent_us += length_us;
        played_until_us = clock_later(played_until_us, now_us) + length_us;
    }
    now_us = end_us;
}

static void click_for(int64_t duration_us, int64_t gap_us)
{
    for (int64_t elapsed_us = 0; elapsed_us < duration_us; elapsed_us += gap_us) {
        stream_click(&stream, &plain, now_us);
        run_for(gap_us);
    }
}

static int64_t lag_us(void)
{
    return played_until_us - now_us;
}

START_TEST(silence_sends_nothing_and_sets_no_alarm)
{
    ck_assert_int_eq(stream_deadline(&stream), CLOCK_NEVER);
    click_for(US_PER_SECOND, US_PER_SECOND);
    ck_assert_int_eq(stream_deadline(&stream), CLOCK_NEVER);
    ck_assert_int_eq(sent_us, (90 + 100) * US_PER_MS);
}
END_TEST

START_TEST(a_click_after_silence_is_due_at_once)
{
    run_for(3600 * US_PER_SECOND);
    stream_click(&stream, &plain, now_us);
    ck_assert_int_le(stream_deadline(&stream), now_us);
    run_for(0);
    ck_assert_int_le(sent_us, 15 * US_PER_MS);
}
END_TEST

START_TEST(a_click_never_waits_behind_more_than_15_ms)
{
    for (int64_t i = 0; i < 1000; i++) {
        click_for(1, 1 + i * 7919 % (250 * US_PER_MS));
        ck_assert_int_le(lag_us(), 15 * US_PER_MS);
    }
}
END_TEST

START_TEST(time_lost_in_a_blocked_write_is_not_made_up)
{
    click_for(US_PER_SECOND, 20 * US_PER_MS);
    now_us += 5 * US_PER_SECOND;
    click_for(20 * US_PER_MS, 20 * US_PER_MS);
    ck_assert_int_le(lag_us(), 15 * US_PER_MS);
}
END_TEST

/* Such a stall hides behind ssh's buffers, so the stream cannot know of it. */
START_TEST(lag_in_the_link_drains_however_busy_the_game)
{
    const int64_t gap_us = (20 + 40 * (int64_t)_i) * US_PER_MS;
    click_for(US_PER_SECOND, gap_us);
    played_until_us += US_PER_SECOND;
    click_for(35 * US_PER_SECOND, gap_us);
    ck_assert_int_le(lag_us(), 15 * US_PER_MS);
}
END_TEST

START_TEST(every_gap_between_busy_clicks_sheds_lag)
{
    click_for(2 * US_PER_SECOND, 120 * US_PER_MS);
    played_until_us += US_PER_SECOND;
    click_for(5 * US_PER_SECOND, 120 * US_PER_MS);
    ck_assert_int_le(lag_us(), 15 * US_PER_MS);
}
END_TEST

START_TEST(ten_clicks_a_second_are_all_played)
{
    for (int i = 0; i < 1000; i++) {
        stream_click(&stream, &plain, now_us);
        ck_assert_uint_eq(synth_frames_left(&stream.synth), 90 * WAV_RATE_HZ / 1000);
        run_for(100 * US_PER_MS);
    }
}
END_TEST

START_TEST(no_note_is_dropped_from_music_that_never_stops)
{
    const struct click note = {110, 0.5F, 0.5F, TIMBRE_STEEL};
    for (int i = 0; i < 240; i++) {
        const size_t voices = stream.synth.voice_count;
        stream_click(&stream, &note, now_us);
        ck_assert_uint_eq(stream.synth.voice_count, voices + 1);
        run_for(US_PER_SECOND / 24);
    }
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests;
    Suite *suite = suite_of("stream", &tests);
    tcase_add_checked_fixture(tests, set_up, NULL);
    tcase_add_loop_test(tests, lag_in_the_link_drains_however_busy_the_game, 0, 6);
    tcase_add_test(tests, silence_sends_nothing_and_sets_no_alarm);
    tcase_add_test(tests, a_click_after_silence_is_due_at_once);
    tcase_add_test(tests, a_click_never_waits_behind_more_than_15_ms);
    tcase_add_test(tests, time_lost_in_a_blocked_write_is_not_made_up);
    tcase_add_test(tests, every_gap_between_busy_clicks_sheds_lag);
    tcase_add_test(tests, ten_clicks_a_second_are_all_played);
    tcase_add_test(tests, no_note_is_dropped_from_music_that_never_stops);
    return suite;
}

/* The samples themselves. */
#include "audio/synth.h"
#include "base/memory.h"
#include "sim/random.h"
#include "tests/support/suite.h"

#include <math.h>

enum { LEFT, RIGHT, MOST_FRAMES = 192000 };

static const double RATES_HZ[] = {8000, 11025, 22050, 44100, 48000, 96000, 192000};
static const struct click plain = {660, 0.6F, 0.3F, TIMBRE_CLICK};

static struct synth synth;
static float samples[MOST_FRAMES * SYNTH_CHANNELS];

static double sample_at(size_t frame, size_t channel)
{
    return (double)samples[frame * SYNTH_CHANNELS + channel];
}

/* Returns the number of frames. */
static size_t render_all(void)
{
    const size_t frames = synth_frames_left(&synth);
    ck_assert_uint_le(frames, MOST_FRAMES);
    synth_render(&synth, samples, frames);
    ck_assert_uint_eq(synth_frames_left(&synth), 0);
    return frames;
}

static size_t render_copies(double rate_hz, struct click click, int copies)
{
    synth_init(&synth, rate_hz);
    for (int i = 0; i < copies; i++)
        synth_start(&synth, &click);
    return render_all();
}

static double peak_between(size_t first, size_t end, size_t channel)
{
    double peak = 0;
    for (size_t frame = first; frame < end; frame++)
        peak = fmax(peak, fabs(sample_at(frame, channel)));
    return peak;
}

/* One term of the left channel's Fourier transform. */
static double strength_at(double pitch_hz, size_t frames)
{
    const double step = 2 * acos(-1) * pitch_hz / synth.rate_hz;
    double real = 0, imaginary = 0;
    for (size_t frame = 0; frame < frames; frame++) {
        real += sample_at(frame, LEFT) * cos(step * (double)frame);
        imaginary += sample_at(frame, LEFT) * sin(step * (double)frame);
    }
    return hypot(real, imaginary);
}

START_TEST(a_click_is_the_same_at_any_rate)
{
    const double rate_hz = RATES_HZ[_i];
    const size_t frames = render_copies(rate_hz, plain, 1);
    ck_assert_double_eq_tol((double)frames / rate_hz, 0.09, 0.001);
    ck_assert_double_eq_tol(peak_between(0, frames, LEFT), 0.48, 0.08);
    int strongest_hz = 0;
    double strongest = 0;
    for (int pitch_hz = 0; pitch_hz < 4000; pitch_hz += 20) {
        const double strength = strength_at(pitch_hz, frames);
        strongest_hz = strength > strongest ? pitch_hz : strongest_hz;
        strongest = fmax(strength, strongest);
    }
    ck_assert_int_eq(strongest_hz, 660);
    ck_assert_double_lt(strength_at(0, frames), strongest / 100);
}
END_TEST

START_TEST(the_attack_is_soft_and_the_end_is_silent)
{
    const size_t frames = render_copies(48000, plain, 1);
    const double peak = peak_between(0, frames, LEFT);
    ck_assert_double_eq(sample_at(0, LEFT), 0);
    ck_assert_double_lt(peak_between(0, 10, LEFT), peak / 20);
    ck_assert_double_eq(peak_between(0, 240, LEFT), peak);
    for (size_t frame = 480; frame + 480 <= frames; frame += 480)
        ck_assert_double_lt(peak_between(frame, frame + 480, LEFT),
                            peak_between(frame - 480, frame, LEFT));
    ck_assert_double_lt(peak_between(frames - 48, frames, LEFT), 1.0 / 32768);
}
END_TEST

START_TEST(overtones_beyond_the_rate_do_not_fold_back)
{
    const size_t frames = render_copies(8000, (struct click){2000, 0.5F, 0, TIMBRE_CLICK}, 1);
    const double folded_hz = 8000 - 2000 * 2.756;
    ck_assert_double_lt(strength_at(folded_hz, frames), strength_at(2000, frames) / 40);
}
END_TEST

START_TEST(the_pan_holds_alone_and_under_the_limiter)
{
    const size_t frames = render_copies(48000, plain, _i == 0 ? 1 : 100);
    double worst = 0;
    for (size_t frame = 0; frame < frames; frame++)
        worst = fmax(worst, fabs(sample_at(frame, LEFT) - 2 * sample_at(frame, RIGHT)));
    ck_assert_double_lt(worst, 1e-6);
    ck_assert_double_gt(peak_between(0, frames, LEFT), 0.4);
}
END_TEST

/* Clipping would put a third harmonic here, where a wooden bar has none. */
START_TEST(a_hundred_clicks_in_step_are_not_distorted)
{
    const size_t frames = render_copies(48000, (struct click){660, 0.85F, 0, TIMBRE_CLICK}, 100);
    ck_assert_double_lt(peak_between(0, frames, LEFT), 0.99);
    ck_assert_double_lt(strength_at(3 * 660, frames), strength_at(660, frames) / 100);
}
END_TEST

START_TEST(no_mix_clips)
{
    uint64_t seed = (uint64_t)_i;
    synth_init(&synth, RATES_HZ[_i]);
    size_t outside = 0;
    for (int i = 0; i < 1000; i++) {
        const struct click click = {
            (float)(20 * exp2(random_between(&seed, 0, 9.6))), (float)random_between(&seed, 0, 1),
            (float)random_between(&seed, 0, 1), (uint32_t)(random_next(&seed) % TIMBRE_COUNT)};
        synth_start(&synth, &click);
        const size_t frames = random_next(&seed) % 100;
        synth_render(&synth, samples, frames);
        for (size_t at = 0; at < frames * SYNTH_CHANNELS; at++)
            outside += !(fabsf(samples[at]) < 0.99F);
    }
    ck_assert_uint_eq(outside, 0);
}
END_TEST

START_TEST(the_size_of_a_buffer_changes_nothing)
{
    const size_t frames = render_copies(44100, plain, 3);
    for (int i = 0; i < 3; i++)
        synth_start(&synth, &plain);
    size_t different = 0;
    for (size_t frame = 0; frame < frames; frame++) {
        float pair[SYNTH_CHANNELS];
        synth_render(&synth, pair, 1);
        different += (double)pair[LEFT] != sample_at(frame, LEFT);
    }
    ck_assert_uint_eq(different, 0);
}
END_TEST

START_TEST(nonsense_makes_no_sound)
{
    const struct click nonsense[] = {{NAN, 1, 1, TIMBRE_CLICK},        {660, NAN, 1, TIMBRE_CLICK},
                                     {660, 1, INFINITY, TIMBRE_CLICK}, {660, -1, 1, TIMBRE_CLICK},
                                     {0, 1, 1, TIMBRE_CLICK},          {660, 0, 0, TIMBRE_CLICK},
                                     {660, 1, 1, TIMBRE_COUNT}};
    for (size_t i = 0; i < COUNT_OF(nonsense); i++)
        ck_assert_uint_eq(render_copies(48000, nonsense[i], 1), 0);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests;
    Suite *suite = suite_of("synth", &tests);
    tcase_add_loop_test(tests, a_click_is_the_same_at_any_rate, 0, COUNT_OF(RATES_HZ));
    tcase_add_loop_test(tests, the_pan_holds_alone_and_under_the_limiter, 0, 2);
    tcase_add_loop_test(tests, no_mix_clips, 0, COUNT_OF(RATES_HZ));
    tcase_add_test(tests, the_attack_is_soft_and_the_end_is_silent);
    tcase_add_test(tests, overtones_beyond_the_rate_do_not_fold_back);
    tcase_add_test(tests, a_hundred_clicks_in_step_are_not_distorted);
    tcase_add_test(tests, the_size_of_a_buffer_changes_nothing);
    tcase_add_test(tests, nonsense_makes_no_sound);
    return suite;
}

/* The pan, loudness and pitch that an impact is given. */
#include "audio/click.h"
#include "tests/support/suite.h"

#include <math.h>

static struct ball balls[] = {{.radius = 16}, {.radius = 64}, {.radius = 0.1F}, {.radius = 400}};
static const struct world world = {.rules = {.width = 800, .height = 800}, .balls = balls};
static const struct click_style usual = {
    .volume = CLICK_DEFAULT_VOLUME, .pitch_hz = 440, .pitch_by = PITCH_BY_SPEED};

static struct click click_of(struct click_style style, struct impact impact)
{
    return click_from_impact(&style, &world, &impact);
}

static float loudness_of(struct click click)
{
    return hypotf(click.left, click.right);
}

START_TEST(the_pan_keeps_constant_power)
{
    const float loudness = click_of(usual, (struct impact){.x = 16, .speed = 3}).left;
    ck_assert_float_gt(loudness, 0.1F);
    for (int step = 0; step <= 96; step++) {
        const struct click click =
            click_of(usual, (struct impact){.x = (float)(16 + 8 * step), .speed = 3});
        const float angle = (float)step / 96 * acosf(0);
        ck_assert_float_eq_tol(click.left, loudness * cosf(angle), 1e-6F);
        ck_assert_float_eq_tol(click.right, loudness * sinf(angle), 1e-6F);
    }
}
END_TEST

START_TEST(a_ball_as_wide_as_the_world_is_in_the_middle)
{
    const struct click click = click_of(usual, (struct impact){.ball = 3, .x = 400, .speed = 3});
    ck_assert_float_gt(click.left, 0);
    ck_assert_float_eq(click.left, click.right);
}
END_TEST

START_TEST(harder_is_louder_and_higher_at_every_speed)
{
    const struct click_style loudest = {.volume = 100, .pitch_hz = 440, .pitch_by = PITCH_BY_SPEED};
    struct click before = {0};
    for (int doublings = -10; doublings <= 14; doublings++) {
        const struct click click =
            click_of(loudest, (struct impact){.speed = ldexpf(1, doublings)});
        ck_assert_float_gt(loudness_of(click), loudness_of(before));
        ck_assert_float_gt(click.pitch_hz, before.pitch_hz);
        before = click;
    }
    ck_assert_float_le(loudness_of(before), (float)CLICK_LOUDEST);
}
END_TEST

START_TEST(the_volume_runs_from_silence_upward)
{
    float before = -1;
    for (uint32_t volume = 0; volume <= 100; volume++) {
        const struct click_style style = {
            .volume = volume, .pitch_hz = 440, .pitch_by = PITCH_BY_SPEED};
        const float loudness = loudness_of(click_of(style, (struct impact){.speed = 3}));
        ck_assert_float_gt(loudness, before);
        ck_assert((loudness == 0) == (volume == 0));
        before = loudness;
    }
}
END_TEST

START_TEST(the_pitch_follows_only_what_was_chosen)
{
    const struct impact soft_on_top = {.y = 16, .speed = 1}, hard_below = {.y = 784, .speed = 90};
    const struct click_style by_height = {
        .volume = 50, .pitch_hz = 440, .pitch_by = PITCH_BY_HEIGHT};
    const struct click_style fixed = {.volume = 50, .pitch_hz = 440, .pitch_by = PITCH_BY_NONE};
    ck_assert_float_eq_tol(click_of(by_height, soft_on_top).pitch_hz,
                           2 * click_of(by_height, hard_below).pitch_hz, 0.01F);
    ck_assert_float_eq(click_of(fixed, soft_on_top).pitch_hz, 440);
    ck_assert_float_eq(click_of(fixed, hard_below).pitch_hz, 440);
}
END_TEST

START_TEST(the_bigger_ball_sets_a_lower_pitch)
{
    const float small = click_of(usual, (struct impact){.ball = 0, .speed = 3}).pitch_hz;
    const float big = click_of(usual, (struct impact){.ball = 1, .speed = 3}).pitch_hz;
    ck_assert_float_lt(big, 0.7F * small);
    const struct impact both = {.hit = HIT_BALL, .ball = 0, .other = 1, .speed = 3};
    ck_assert_float_eq(click_of(usual, both).pitch_hz, big);
    const struct impact on_peg = {.hit = HIT_PEG, .ball = 0, .other = 1, .speed = 3};
    ck_assert_float_eq(click_of(usual, on_peg).pitch_hz, small);
}
END_TEST

START_TEST(extremes_stay_audible)
{
    const struct click_style highest = {
        .volume = 50, .pitch_hz = CLICK_MAX_PITCH_HZ, .pitch_by = PITCH_BY_SPEED};
    const struct click_style lowest = {
        .volume = 50, .pitch_hz = CLICK_MIN_PITCH_HZ, .pitch_by = PITCH_BY_SPEED};
    ck_assert_float_le(click_of(highest, (struct impact){.ball = 2, .speed = 1e9F}).pitch_hz,
                       16000);
    ck_assert_float_ge(click_of(lowest, (struct impact){.ball = 3, .speed = 1e-9F}).pitch_hz, 20);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests;
    Suite *suite = suite_of("click", &tests);
    tcase_add_test(tests, the_pan_keeps_constant_power);
    tcase_add_test(tests, a_ball_as_wide_as_the_world_is_in_the_middle);
    tcase_add_test(tests, harder_is_louder_and_higher_at_every_speed);
    tcase_add_test(tests, the_volume_runs_from_silence_upward);
    tcase_add_test(tests, the_pitch_follows_only_what_was_chosen);
    tcase_add_test(tests, the_bigger_ball_sets_a_lower_pitch);
    tcase_add_test(tests, extremes_stay_audible);
    return suite;
}

/* The game's end of a real speaker process, on a fake clock: its failures, and the retries. */
#include "audio/speaker_link.h"
#include "tests/support/give_up.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static const struct click plain = {660, 0.5F, 0.5F, TIMBRE_CLICK};
static const struct sound_options usual = {.mode = AUDIO_AUTO};

static struct speaker_link speaker;
static int64_t now_us;

static void set_up(void)
{
    scratch_enter();
    signal(SIGPIPE, SIG_IGN);
    speaker_set_program(process_happyball());
    speaker.child = CHILD_NONE;
}

/* No process, live or dead, is left. */
static void tear_down(void)
{
    speaker_link_close(&speaker);
    AWAIT(child_reap(&speaker.child));
    ck_assert(waitpid(-1, NULL, WNOHANG) == -1 && errno == ECHILD);
}

/* It plays as fast as it can. */
static void plug_in_card(void)
{
    scratch_write(SCRATCH_ALSA_CONFIG, "pcm.!default { type null }\n");
}

/* ALSA waits for ever to read this. */
static void plug_in_hanging_card(void)
{
    ck_assert(unlink(SCRATCH_ALSA_CONFIG) == 0 && mkfifo(SCRATCH_ALSA_CONFIG, 0600) == 0);
}

static void serve(int64_t since_us, const char *condition)
{
    ck_assert_msg(clock_now_us() - since_us < PATIENCE_US, "never: %s (%s)", condition,
                  speaker.detail.text);
    struct pollfd report = {.fd = speaker.child.report_fd, .events = POLLIN};
    const bool readable = poll(&report, 1, 5) == 1;
    speaker_link_service(&speaker, readable, now_us);
}

/* The fake clock stands still meanwhile. */
#define SERVE_UNTIL(condition)                                                                     \
    for (const int64_t since_us_ = clock_now_us(); !(condition);)                                  \
    serve(since_us_, #condition)

static void jump_to_deadline(void)
{
    ck_assert_int_ne(speaker_link_deadline(&speaker), CLOCK_NEVER);
    now_us = speaker_link_deadline(&speaker);
    speaker_link_service(&speaker, false, now_us);
}

static void wait_until_down_and_reaped(void)
{
    SERVE_UNTIL(speaker.state == LINK_DOWN);
    siginfo_t death;
    if (speaker.child.pid != 0) {
        ck_assert_int_eq(waitid(P_PID, (id_t)speaker.child.pid, &death, WEXITED | WNOWAIT), 0);
        jump_to_deadline();
    }
    ck_assert_int_eq(speaker.child.pid, 0);
    ck_assert_int_eq(speaker_link_deadline(&speaker), CLOCK_NEVER);
}

static void open_card(void)
{
    plug_in_card();
    speaker_link_open(&speaker, &usual, now_us);
    SERVE_UNTIL(speaker.state == LINK_READY);
}

static void assert_plays(void)
{
    const unsigned before = speaker.played;
    speaker_link_play(&speaker, &plain, now_us);
    SERVE_UNTIL(speaker.played == before + 1);
    ck_assert_int_eq(speaker_link_deadline(&speaker), CLOCK_NEVER);
}

static void assert_recovers_at_a_click(void)
{
    now_us += 60 * US_PER_SECOND;
    speaker_link_service(&speaker, false, now_us);
    ck_assert_int_eq(speaker.child.pid, 0);
    speaker_link_play(&speaker, &plain, now_us);
    SERVE_UNTIL(speaker.state == LINK_READY);
    ck_assert_int_eq(speaker.fault, DEVICE_FINE);
    assert_plays();
}

static int count_open_descriptors(void)
{
    int count = 0;
    for (int fd = 0; fd < 256; fd++)
        count += fcntl(fd, F_GETFD) != -1;
    return count;
}

START_TEST(a_missing_card_is_retried_ever_less_often_and_found_when_plugged_in)
{
    const int descriptors = count_open_descriptors();
    speaker_link_open(&speaker, &usual, now_us);
    for (int tries = 0; tries < 7; tries++) {
        wait_until_down_and_reaped();
        ck_assert_int_eq(speaker.fault, DEVICE_ABSENT);
        ck_assert_int_eq(count_open_descriptors(), descriptors);
        const int64_t failed_us = now_us;
        for (; speaker.state == LINK_DOWN; now_us += 100 * US_PER_MS)
            speaker_link_play(&speaker, &plain, now_us);
        ck_assert_int_eq((now_us - failed_us) / US_PER_SECOND, tries < 5 ? 1 << tries : 30);
    }
    wait_until_down_and_reaped();
    plug_in_card();
    assert_recovers_at_a_click();
}
END_TEST

START_TEST(a_speaker_is_a_program_started_afresh)
{
    plug_in_card();
    speaker_set_program("/no/such/program");
    speaker_link_open(&speaker, &usual, now_us);
    wait_until_down_and_reaped();
    ck_assert_int_eq(speaker.fault, DEVICE_BROKEN);
    speaker_set_program(process_happyball());
    assert_recovers_at_a_click();
}
END_TEST

START_TEST(a_killed_speaker_is_noticed_and_replaced)
{
    open_card();
    ck_assert_int_eq(kill(speaker.child.pid, SIGKILL), 0);
    wait_until_down_and_reaped();
    ck_assert_int_eq(speaker.fault, DEVICE_BROKEN);
    ck_assert_str_eq(speaker.detail.text, "the speaker process died");
    assert_recovers_at_a_click();
}
END_TEST

START_TEST(a_frozen_speaker_never_blocks_and_is_replaced)
{
    open_card();
    ck_assert_int_eq(kill(speaker.child.pid, SIGSTOP), 0);
    ck_assert_int_eq(waitpid(speaker.child.pid, NULL, WUNTRACED), speaker.child.pid);
    for (int i = 0; i < 100000; i++)
        speaker_link_play(&speaker, &plain, now_us);
    jump_to_deadline();
    ck_assert_int_le(now_us, 2 * US_PER_SECOND);
    ck_assert_int_eq(speaker.fault, DEVICE_HUNG);
    wait_until_down_and_reaped();
    assert_recovers_at_a_click();
}
END_TEST

START_TEST(a_flood_of_clicks_is_not_taken_for_a_hang)
{
    open_card();
    for (int i = 0; i < 1000; i++)
        speaker_link_play(&speaker, &plain, now_us);
    SERVE_UNTIL(speaker_link_deadline(&speaker) == CLOCK_NEVER);
    ck_assert_int_eq(speaker.state, LINK_READY);
}
END_TEST

START_TEST(a_suspended_game_does_not_blame_the_speaker)
{
    open_card();
    speaker_link_play(&speaker, &plain, now_us);
    struct pollfd report = {.fd = speaker.child.report_fd, .events = POLLIN};
    ck_assert_int_eq(poll(&report, 1, -1), 1);
    speaker_link_service(&speaker, false, now_us + 3600 * US_PER_SECOND);
    ck_assert_int_eq(speaker.state, LINK_READY);
}
END_TEST

START_TEST(a_card_that_never_opens_is_called_hung_and_tried_afresh)
{
    plug_in_hanging_card();
    speaker_link_open(&speaker, &usual, now_us);
    const int writer = open(SCRATCH_ALSA_CONFIG, O_WRONLY);
    ck_assert(speaker_link_is_settling(&speaker));
    jump_to_deadline();
    ck_assert(!speaker_link_is_settling(&speaker));
    ck_assert_int_eq(speaker.fault, DEVICE_HUNG);
    ck_assert_int_eq(speaker_link_deadline(&speaker), CLOCK_NEVER);

    now_us += 60 * US_PER_SECOND;
    speaker_link_play(&speaker, &plain, now_us);
    wait_until_down_and_reaped();
    ck_assert(close(writer) == 0 && unlink(SCRATCH_ALSA_CONFIG) == 0);
    plug_in_card();
    assert_recovers_at_a_click();
}
END_TEST

START_TEST(the_speaker_holds_none_of_the_games_descriptors)
{
    int ends[2];
    ck_assert_int_eq(pipe(ends), 0);
    open_card();
    close(ends[1]);
    struct pollfd reader = {.fd = ends[0], .events = POLLIN};
    ck_assert_int_eq(poll(&reader, 1, 0), 1);
}
END_TEST

/* Where the kernel cannot kill it with its parent, this is all that ends it. */
START_TEST(the_end_of_its_input_ends_even_a_hung_speaker)
{
    plug_in_hanging_card();
    speaker_link_open(&speaker, &usual, now_us);
    ck_assert_int_ne(open(SCRATCH_ALSA_CONFIG, O_WRONLY), -1);
    close(speaker.child.input_fd);
    speaker.child.input_fd = -1;
    SERVE_UNTIL(speaker.state == LINK_DOWN);
    ck_assert_str_eq(speaker.detail.text, "the speaker process died");
}
END_TEST

START_TEST(a_click_before_the_card_has_opened_rings_only_if_there_is_none)
{
    const bool has_card = _i == 1;
    if (has_card)
        plug_in_card();
    struct sound *sound = sound_open(&usual, now_us);
    ck_assert(!sound_play(sound, &plain, true, now_us));
    while (sound_status(sound)->settling) {
        struct pollfd fds[SOUND_MAX_FDS];
        const size_t count = sound_poll_fds(sound, fds);
        ck_assert_int_gt(poll(fds, (nfds_t)count, -1), 0);
        sound_service(sound, fds, count, now_us);
    }
    ck_assert(sound_bell_is_due(sound, now_us) == !has_card);
    ck_assert(!sound_bell_is_due(sound, now_us + US_PER_SECOND));
    sound_close(sound);
    AWAIT(waitpid(-1, NULL, WNOHANG) == -1);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests;
    Suite *suite = suite_of("speaker", &tests);
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, a_missing_card_is_retried_ever_less_often_and_found_when_plugged_in);
    tcase_add_test(tests, a_speaker_is_a_program_started_afresh);
    tcase_add_test(tests, a_killed_speaker_is_noticed_and_replaced);
    tcase_add_test(tests, a_frozen_speaker_never_blocks_and_is_replaced);
    tcase_add_test(tests, a_flood_of_clicks_is_not_taken_for_a_hang);
    tcase_add_test(tests, a_suspended_game_does_not_blame_the_speaker);
    tcase_add_test(tests, a_card_that_never_opens_is_called_hung_and_tried_afresh);
    tcase_add_test(tests, the_speaker_holds_none_of_the_games_descriptors);
    tcase_add_test(tests, the_end_of_its_input_ends_even_a_hung_speaker);
    tcase_add_loop_test(tests, a_click_before_the_card_has_opened_rings_only_if_there_is_none, 0,
                        2);
    return suite;
}

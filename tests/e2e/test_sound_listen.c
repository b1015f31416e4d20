/* Real games and real listeners. */
#include "tests/support/heard.h"
#include "tests/support/session.h"
#include "tests/support/suite.h"

#include <signal.h>
#include <sys/stat.h>

static const char *const WITHOUT_RUNTIME[] = {"XDG_RUNTIME_DIR", NULL};

/* The ball goes from wall to wall five times a second, for ever. */
static struct session *start_rally(const char *const *env)
{
    return session_play(&(struct session_options){
        .launch = {.args = ARGS("--friction", "1", "--velocity", "20,0"), .env = env}});
}

/* It can be found once it has written its header. */
static struct process start_listener_with(const char *const *args, const char *const *env)
{
    struct process listener = process_start(&(struct launch){.args = args, .env = env});
    while (listener.out.length < HEARD_WAV_HEADER_BYTES)
        ck_assert(process_read(&listener, CLOCK_NEVER));
    return listener;
}

static struct process start_listener(const char *const *env)
{
    return start_listener_with(ARGS("--listen"), env);
}

static bool has_heard_both_sides(struct process *listener)
{
    process_read(listener, clock_now_us());
    const struct heard heard = heard_in_wav(&listener->out);
    return heard_on_both_sides(&heard);
}

static void assert_hears(struct process *listener, struct session *session)
{
    session_wait_for_text(session, "sound: listener");
    bytes_drop_front(&listener->out, listener->out.length / HEARD_FRAME_BYTES * HEARD_FRAME_BYTES);
    WAIT_UNTIL(session, has_heard_both_sides(listener));
}

START_TEST(a_listener_carries_on_across_games)
{
    struct process listener = start_listener(NULL);
    ck_assert_mem_eq(listener.out.data + 36, "data\x00\xf0\xff\x7f", 8);
    struct session *killed = start_rally(NULL);
    assert_hears(&listener, killed);
    ck_assert_int_eq(screen_bells(killed->screen), 0);
    session_free(killed);

    struct session *next = start_rally(NULL);
    assert_hears(&listener, next);
    session_quit(next);
    process_free(&listener);
}
END_TEST

START_TEST(with_once_it_ends_with_the_game_that_it_heard_and_no_other)
{
    struct process listener = start_listener_with(ARGS("--listen", "--once"), NULL);
    struct session *staying = PLAY(NULL), *leaving = PLAY(NULL);
    session_wait_for_text(staying, "sound: listener");
    session_wait_for_text(leaving, "sound: listener");
    struct session *heard = start_rally(NULL);
    assert_hears(&listener, heard);
    session_quit(leaving);
    assert_hears(&listener, heard);
    session_quit(heard);
    ck_assert_int_eq(process_finish(&listener), 0);
    ck_assert_uint_eq(listener.err.length, 0);
    /* The last click is played to its end. */
    ck_assert_mem_eq(listener.out.data + listener.out.length - 4, "\0\0\0", 4);
    session_quit(staying);
    process_free(&listener);
}
END_TEST

START_TEST(once_needs_listen)
{
    struct process run = RUN("--headless", "--once");
    ck_assert_int_eq(run.status, 2);
    ck_assert_uint_eq(bytes_count(&run.err, "--listen"), 1);
    process_free(&run);
}
END_TEST

START_TEST(a_late_listener_wakes_a_game_at_rest_and_its_death_brings_back_the_bell)
{
    struct session *session = PLAY(NULL);
    session_wait_for_text(session, "sound: bell");
    struct process listener = start_listener(NULL);
    session_wait_for_text(session, "sound: listener");
    process_free(&listener);
    session_wait_for_text(session, "sound: bell");
    session_send(session, SEND_LEFT);
    WAIT_UNTIL(session, screen_bells(session->screen) > 0);
    session_quit(session);
}
END_TEST

START_TEST(they_meet_when_either_or_both_lack_a_runtime_directory)
{
    struct session *session = start_rally(_i != 0 ? WITHOUT_RUNTIME : NULL);
    session_wait_for_text(session, "sound: bell");
    struct process listener = start_listener(_i != 1 ? WITHOUT_RUNTIME : NULL);
    assert_hears(&listener, session);
    session_quit(session);
    process_free(&listener);
}
END_TEST

START_TEST(a_stalled_listener_hinders_nobody_and_recovers)
{
    struct process stalled = start_listener(NULL);
    kill(stalled.pid, SIGSTOP);
    struct session *session = start_rally(NULL);
    struct process second = start_listener(NULL);
    assert_hears(&second, session);
    kill(stalled.pid, SIGCONT);
    assert_hears(&stalled, session);
    session_quit(session);
    process_free(&stalled);
    process_free(&second);
}
END_TEST

START_TEST(a_listener_ends_quietly_when_its_reader_goes_away)
{
    struct process listener = start_listener(NULL);
    process_close_output(&listener);
    ck_assert_int_eq(process_finish(&listener), 0);
    ck_assert_uint_eq(listener.err.length, 0);
    process_free(&listener);
}
END_TEST

START_TEST(a_listener_will_not_write_to_a_terminal)
{
    struct session *session =
        session_start(&(struct session_options){.launch.args = ARGS("--listen")});
    ck_assert_int_eq(session_wait_for_end(session), 1);
    ck_assert_uint_eq(bytes_count(&session->output, "| paplay"), 1);
    ck_assert_uint_eq(bytes_count(&session->output, "RIFF"), 0);
    session_free(session);
}
END_TEST

START_TEST(an_unsafe_directory_stops_a_listener_but_not_a_game)
{
    const char *directory = scratch_path("run/happyball");
    ck_assert(mkdir(directory, 0700) == 0 && chmod(directory, 0777) == 0);
    struct process listener = RUN("--listen");
    ck_assert_int_eq(listener.status, 1);
    ck_assert_uint_eq(bytes_count(&listener.err, "others can write to it"), 1);
    ck_assert_uint_eq(listener.out.length, 0);
    process_free(&listener);

    struct session *session = start_rally(NULL);
    WAIT_UNTIL(session, screen_bells(session->screen) > 0);
    session_quit(session);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests;
    Suite *suite = suite_of("sound_listen", &tests);
    tcase_add_loop_test(tests, they_meet_when_either_or_both_lack_a_runtime_directory, 0, 3);
    tcase_add_test(tests, a_listener_carries_on_across_games);
    tcase_add_test(tests, with_once_it_ends_with_the_game_that_it_heard_and_no_other);
    tcase_add_test(tests, once_needs_listen);
    tcase_add_test(tests, a_late_listener_wakes_a_game_at_rest_and_its_death_brings_back_the_bell);
    tcase_add_test(tests, a_stalled_listener_hinders_nobody_and_recovers);
    tcase_add_test(tests, a_listener_ends_quietly_when_its_reader_goes_away);
    tcase_add_test(tests, a_listener_will_not_write_to_a_terminal);
    tcase_add_test(tests, an_unsafe_directory_stops_a_listener_but_not_a_game);
    return suite;
}

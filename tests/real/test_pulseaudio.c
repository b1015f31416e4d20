/* What a real PulseAudio server at the user's desk hears of a game on the remote host. */
#include "tests/real/remote.h"
#include "tests/support/heard.h"
#include "tests/support/needs.h"
#include "tests/support/session.h"
#include "tests/support/suite.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

/* The ball crosses between the left and right walls for ever. */
#define RALLY "./happyball --friction 1 --velocity 8,0"

#define RECORDING "heard.raw"

struct desk {
    struct process server, recorder;
};

static bool server_answers(void)
{
    struct process run = process_run(&(struct launch){.program = "pactl", .args = ARGS("info")});
    process_free(&run);
    return run.status == 0;
}

static struct desk set_up_desk(void)
{
    remote_set_up();
    scratch_write(RECORDING, "");
    /* Shared memory cannot cross a tunnel, though here both its ends would look local. */
    struct desk desk = {
        .server = process_start(&(struct launch){
            .program = "pulseaudio",
            .args = ARGS("-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no",
                         "--disable-shm", "--realtime=no", "--high-priority=no", "-L",
                         "module-null-sink sink_name=desk rate=48000 norewinds=1", "-L",
                         "module-native-protocol-unix auth-anonymous=1")})};
    AWAIT(server_answers());
    desk.recorder = process_start(&(struct launch){
        .program = "parec",
        .args = ARGS("--device=desk.monitor", "--latency-msec=20", "--raw", "--format=s16le",
                     "--rate=48000", "--channels=2", RECORDING)});
    return desk;
}

static void clear_desk(struct desk *desk)
{
    process_free(&desk->recorder);
    process_free(&desk->server);
}

static bool has_heard_both_walls(void)
{
    struct bytes samples = bytes_of_file(RECORDING);
    const struct heard heard = heard_in(samples.data, samples.length);
    bytes_free(&samples);
    return heard_on_both_sides(&heard);
}

START_TEST(a_listener_plays_the_clicks_at_home)
{
    struct desk desk = set_up_desk();
    struct process listener = process_start(&(struct launch){
        .program = "sh",
        .args = ARGS("-c", REMOTE_SSH " ./happyball --listen | paplay --latency-msec=40")});
    struct session *session = session_play(&(struct session_options){
        .launch = {.program = "ssh", .args = ARGS(REMOTE_ARGS, "-t", RALLY)}});
    session_wait_for_text(session, "sound: listener");
    WAIT_UNTIL(session, has_heard_both_walls());

    /* With the server goes paplay, and then all of the pipeline. */
    clear_desk(&desk);
    session_wait_for_text(session, "sound: bell");
    process_finish(&listener);
    process_free(&listener);
    session_quit(session);
}
END_TEST

static struct session *play_through_tunnel(void)
{
    scratch_write("remote/alsa.conf", "pcm.!default { type pulse }\n");
    char tunnel[256];
    snprintf(tunnel, sizeof tunnel, "%s:%s", scratch_path("remote/pulse"),
             scratch_path("run/pulse/native"));
    static const char command[] = "PULSE_SERVER=unix:$HOME/pulse " RALLY " --audio-latency 100";
    return session_play(&(struct session_options){
        .launch = {.program = "ssh", .args = ARGS(REMOTE_ARGS, "-t", "-R", tunnel, command)}});
}

START_TEST(portaudio_plays_through_a_forwarded_socket_and_outlasts_a_freeze)
{
    struct desk desk = set_up_desk();
    struct session *session = play_through_tunnel();
    WAIT_UNTIL(session, has_heard_both_walls());
    session_wait_for_text(session, "sound: device");

    kill(desk.server.pid, SIGSTOP);
    session_wait_for_text(session, "sound: bell");
    const int bells = screen_bells(session->screen);
    WAIT_UNTIL(session, screen_bells(session->screen) > bells);

    kill(desk.server.pid, SIGCONT);
    session_wait_for_text(session, "sound: device");
    session_quit(session);
    clear_desk(&desk);
}
END_TEST

Suite *test_suite(void)
{
    needs_programs(ARGS("pulseaudio", "pactl", "paplay", "parec"));
    remote_needs();
    TCase *tests;
    Suite *suite = suite_of("pulseaudio", &tests);
    tcase_add_test(tests, a_listener_plays_the_clicks_at_home);
#ifdef HAVE_PORTAUDIO
    tcase_add_test(tests, portaudio_plays_through_a_forwarded_socket_and_outlasts_a_freeze);
#else
    puts("skipped: needs PortAudio for the forwarded socket");
#endif
    return suite;
}

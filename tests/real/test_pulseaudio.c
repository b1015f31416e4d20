/* What a real PulseAudio server at the user's desk hears of a game on the remote host. */
#include "base/memory.h"
#include "tests/real/remote.h"
#include "tests/support/heard.h"
#include "tests/support/needs.h"
#include "tests/support/session.h"
#include "tests/support/suite.h"
#include "tests/support/tape.h"

#include <math.h>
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

/* As the manual gives them. */
static const char *const PLAYERS[] = {
    "paplay --latency-msec=40",
    "aplay -q -B 50000",
    "play -q --buffer 1024 -t wav -",
    "ffplay -v error -nodisp -autoexit -probesize 32 -skip_initial_bytes 44 -f s16le "
    "-sample_rate 48000 -ch_layout stereo -",
    "mpv --no-terminal --profile=low-latency --demuxer-lavf-format=s16le "
    "--demuxer-lavf-o=skip_initial_bytes=44,sample_rate=48000,ch_layout=stereo -",
    "{ dd bs=44 count=1 >/dev/null 2>&1; pacat --rate=48000 --latency-msec=40; }",
};

static void play_until_heard_and_quit(const char *command)
{
    struct desk desk = set_up_desk();
    scratch_write(SCRATCH_ALSA_CONFIG, "pcm.!default { type pulse }\n");
    struct session *session = session_play(
        &(struct session_options){.launch = {.program = "sh", .args = ARGS("-c", command)}});
    session_wait_for_text(session, "sound: listener");
    WAIT_UNTIL(session, has_heard_both_walls());
    session_quit(session);
    clear_desk(&desk);
}

/* The shell waits for the listener and the player, so it ends only if q has ended them too. */
START_TEST(one_command_starts_game_and_sound_and_q_ends_both)
{
    char command[512];
    snprintf(command, sizeof command,
             REMOTE_SSH " -n ./happyball --listen --once | %s 2>player.log & " REMOTE_SSH
                        " -t " RALLY " && wait $!",
             PLAYERS[_i]);
    play_until_heard_and_quit(command);
}
END_TEST

START_TEST(so_does_the_one_that_logs_in_twice_in_turn)
{
    play_until_heard_and_quit("{ " REMOTE_SSH " -f ./happyball --listen --once && " REMOTE_SSH
                              " -t " RALLY " >/dev/tty; } | paplay --latency-msec=40");
}
END_TEST

#ifdef HAVE_PORTAUDIO

/* ALSA's speex plugin, which comes with its pulse plugin, takes only one channel. */
START_TEST(a_card_with_one_channel_plays_both_sides)
{
    struct tape *tape = tape_start(48000);
    struct bytes config = bytes_of_file(SCRATCH_ALSA_CONFIG);
    static const char mono[] = "pcm.!default { type speex; denoise off; slave.pcm tape }\n";
    bytes_append(&config, mono, sizeof mono - 1);
    scratch_write(SCRATCH_ALSA_CONFIG, config.data);
    bytes_free(&config);

    struct session *session = PLAY("--friction", "1", "--velocity", "8,0");
    WAIT_UNTIL(session, tape_heard(tape).count >= 3);
    const struct heard heard = tape_heard(tape);
    for (size_t i = 0; i < 3; i++) {
        ck_assert_double_lt(fabs(heard.clicks[i].left_db), 0.1);
        ck_assert_int_gt(heard.clicks[i].peak, 1000);
    }
    session_quit(session);
    tape_free(tape);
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

#endif

Suite *test_suite(void)
{
    needs_programs(
        ARGS("pulseaudio", "pactl", "paplay", "parec", "pacat", "aplay", "play", "ffplay", "mpv"));
    remote_needs();
    TCase *tests;
    Suite *suite = suite_of("pulseaudio", &tests);
    tcase_add_test(tests, a_listener_plays_the_clicks_at_home);
    tcase_add_loop_test(tests, one_command_starts_game_and_sound_and_q_ends_both, 0,
                        COUNT_OF(PLAYERS));
    tcase_add_test(tests, so_does_the_one_that_logs_in_twice_in_turn);
#ifdef HAVE_PORTAUDIO
    tcase_add_test(tests, a_card_with_one_channel_plays_both_sides);
    tcase_add_test(tests, portaudio_plays_through_a_forwarded_socket_and_outlasts_a_freeze);
#else
    puts("skipped: needs PortAudio for the forwarded socket");
#endif
    return suite;
}

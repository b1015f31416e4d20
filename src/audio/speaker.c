#include "audio/speaker.h"

#include "audio/child.h"
#include "base/clock.h"
#include "base/descriptor.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void send_report(struct speaker_report report, const char *text)
{
    text_printable(report.text, sizeof report.text, text);
    if (!descriptor_write_all(CHILD_REPORT_FD, &report, sizeof report))
        _exit(EXIT_FAILURE);
}

static void report_fault(enum device_fault fault, const char *text)
{
    send_report((struct speaker_report){.news = SPEAKER_FAILED, .fault = fault}, text);
}

#ifdef HAVE_PORTAUDIO

enum { CHECK_EVERY_MS = 50, FIRST_CHECK_EVERY_MS = 5 };

/* A running stream wakes hundreds of times a second, even in silence. */
static const double STOP_AFTER_QUIET_SECONDS = 1;

/* Clicks that wait longer for the device to open no longer match the picture. */
static const int64_t LATEST_OPENING_US = 500 * US_PER_MS;

static struct ring ring;
static atomic_uint overflowed; /* clicks that found the ring full */
static pthread_mutex_t arrival_lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t arrival = PTHREAD_COND_INITIALIZER;

/* Never calls PortAudio, so it sees the game go even while the main thread hangs in there. */
static void *receive_clicks(void *unused)
{
    (void)unused;
    for (;;) {
        struct click click;
        const ssize_t length = read(CHILD_INPUT_FD, &click, sizeof click);
        if (length < 0 && errno == EINTR)
            continue;
        if (length != (ssize_t)sizeof click)
            _exit(EXIT_SUCCESS);
        if (!ring_push(&ring, &click))
            atomic_fetch_add(&overflowed, 1);
        pthread_mutex_lock(&arrival_lock);
        pthread_cond_signal(&arrival);
        pthread_mutex_unlock(&arrival_lock);
    }
}

static void wait_for_click(void)
{
    pthread_mutex_lock(&arrival_lock);
    while (atomic_load(&ring.pushed) == atomic_load(&ring.popped))
        pthread_cond_wait(&arrival, &arrival_lock);
    pthread_mutex_unlock(&arrival_lock);
}

/* A device that opens and never plays must not be called ready. */
static bool wait_for_callback(struct problem *problem)
{
    while (device_quiet_seconds() < 0) {
        if (!device_is_running(problem))
            return false;
        poll(NULL, 0, FIRST_CHECK_EVERY_MS);
    }
    return true;
}

/* Reports only when the callback has taken clicks: a stall shows as reports that stop coming. */
static bool play_until_quiet(unsigned *reported, struct problem *problem)
{
    for (;;) {
        poll(NULL, 0, CHECK_EVERY_MS);
        if (!device_is_running(problem))
            return false;
        const unsigned taken = atomic_load(&ring.popped);
        if (taken != *reported) {
            *reported = taken;
            const unsigned clicks = taken + atomic_load(&overflowed);
            send_report((struct speaker_report){.news = SPEAKER_PLAYED, .clicks = clicks}, "");
        } else if (device_quiet_seconds() >= STOP_AFTER_QUIET_SECONDS) {
            return true;
        }
    }
}

/* Returns only when the device has failed. */
static enum device_fault play(const struct sound_options *options, int64_t began_us,
                              struct problem *problem)
{
    const enum device_fault fault =
        device_open(options->device, options->latency_ms, &ring, problem);
    if (fault != DEVICE_FINE)
        return fault;
    struct click stale;
    while (clock_now_us() - began_us > LATEST_OPENING_US && ring_pop(&ring, &stale))
        continue;
    if (!device_start(problem) || !wait_for_callback(problem))
        return DEVICE_BROKEN;
    send_report((struct speaker_report){.news = SPEAKER_READY}, device_name());

    unsigned reported = 0;
    while (play_until_quiet(&reported, problem) && device_stop(problem)) {
        if (atomic_load(&ring.popped) == reported)
            wait_for_click();
        if (!device_start(problem))
            break;
    }
    return DEVICE_BROKEN;
}

static void report_device(const char *name, bool is_default)
{
    send_report((struct speaker_report){.news = SPEAKER_FOUND, .is_default = is_default}, name);
}

void speaker_run(const struct sound_options *options)
{
    const int64_t began_us = clock_now_us();
    struct problem problem;
    pthread_t receiver;
    const int error = pthread_create(&receiver, NULL, receive_clicks, NULL);
    if (error != 0) {
        problem_set(&problem, "cannot start the speaker's thread: %s", strerror(error));
        report_fault(DEVICE_BROKEN, problem.text);
        return;
    }
    const enum device_fault fault = device_load(&problem);
    if (fault != DEVICE_FINE) {
        report_fault(fault, problem.text);
    } else if (options != NULL) {
        report_fault(play(options, began_us, &problem), problem.text);
    } else {
        device_each(report_device);
        send_report((struct speaker_report){.news = SPEAKER_LISTED}, "");
    }
}

#else

void speaker_run(const struct sound_options *options)
{
    (void)options;
    report_fault(DEVICE_NOT_BUILT, "this happyball was built without PortAudio");
}

#endif

#include "tests/support/tape.h"

#include "base/memory.h"
#include "tests/support/give_up.h"
#include "tests/support/scratch.h"

#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { PERIOD_MS = 5, CHUNK_FRAMES = 4096, SMALLEST_PIPE_BYTES = 4096 };

struct tape {
    const char *path;
    int fifo, frames_per_second;
    atomic_bool stalled, ending;
    pthread_t thread;
    pthread_mutex_t lock; /* of `samples` */
    struct bytes samples;
};

static void *play(void *argument)
{
    struct tape *tape = argument;
    for (int64_t last_us = clock_now_us(); !tape->ending;) {
        poll(NULL, 0, PERIOD_MS);
        const int64_t now_us = clock_now_us();
        const int64_t due = (now_us - last_us) * tape->frames_per_second / US_PER_SECOND;
        last_us = now_us;
        if (tape->stalled)
            continue;
        char chunk[CHUNK_FRAMES * HEARD_FRAME_BYTES];
        const size_t frames = due < CHUNK_FRAMES ? (size_t)due : CHUNK_FRAMES;
        const ssize_t length = read(tape->fifo, chunk, frames * HEARD_FRAME_BYTES);
        pthread_mutex_lock(&tape->lock);
        bytes_append(&tape->samples, chunk, length > 0 ? (size_t)length : 0);
        pthread_mutex_unlock(&tape->lock);
    }
    return NULL;
}

static void configure_alsa(const char *fifo_path, int frames_per_second)
{
    char config[512];
    snprintf(config, sizeof config,
             "pcm.!default \"tape\"\n"
             "pcm.tape { type plug; slave {\n"
             "  format S16_LE; channels 2; rate %d\n"
             "  pcm { type file; slave.pcm { type null }; file \"%s\"; format raw }\n"
             "} }\n",
             frames_per_second, fifo_path);
    scratch_write(SCRATCH_ALSA_CONFIG, config);
}

struct tape *tape_start(int frames_per_second)
{
    char name[32];
    snprintf(name, sizeof name, "tape-%d.fifo", frames_per_second);
    const char *path = scratch_path(name);
    must(mkfifo(path, 0600) == 0, path);
    configure_alsa(path, frames_per_second);
    struct tape *tape = memory_zeroed(1, sizeof *tape);
    tape->path = path;
    tape->frames_per_second = frames_per_second;
    tape->fifo = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    must(tape->fifo != -1, path);
#ifdef F_SETPIPE_SZ
    /* The usual size would be a third of a second of sound. */
    fcntl(tape->fifo, F_SETPIPE_SZ, SMALLEST_PIPE_BYTES);
#endif
    pthread_mutex_init(&tape->lock, NULL);
    if (pthread_create(&tape->thread, NULL, play, tape) != 0)
        give_up("cannot start the tape's thread");
    return tape;
}

struct bytes tape_samples(struct tape *tape)
{
    struct bytes copy = {0};
    pthread_mutex_lock(&tape->lock);
    bytes_append(&copy, tape->samples.data, tape->samples.length);
    pthread_mutex_unlock(&tape->lock);
    return copy;
}

struct heard tape_heard(struct tape *tape)
{
    pthread_mutex_lock(&tape->lock);
    const struct heard heard = heard_in(tape->samples.data, tape->samples.length);
    pthread_mutex_unlock(&tape->lock);
    return heard;
}

void tape_stall(struct tape *tape, bool stalled)
{
    tape->stalled = stalled;
}

void tape_free(struct tape *tape)
{
    tape->ending = true;
    pthread_join(tape->thread, NULL);
    pthread_mutex_destroy(&tape->lock);
    close(tape->fifo);
    unlink(tape->path);
    scratch_write(SCRATCH_ALSA_CONFIG, "");
    bytes_free(&tape->samples);
    free(tape);
}

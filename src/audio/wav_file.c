#include "audio/wav_file.h"

#include "audio/wav.h"
#include "base/clock.h"
#include "base/descriptor.h"
#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BLOCK_FRAMES = 4096 };

struct wav_file {
    int fd;
    const char *name;
    bool seekable;
    bool begun;
    int write_error; /* the first; 0 if none */
    bool too_long;
    int64_t frames; /* written so far */
    struct synth synth;
};

struct wav_file *wav_file_open(int fd, const char *name)
{
    struct wav_file *file = memory_zeroed(1, sizeof *file);
    struct stat status;
    file->fd = fd;
    file->name = name;
    file->seekable = fstat(fd, &status) == 0 && S_ISREG(status.st_mode) && status.st_size == 0 &&
                     (fcntl(fd, F_GETFL) & O_APPEND) == 0;
    synth_init(&file->synth, WAV_RATE_HZ);
    return file;
}

static int64_t frame_at(int64_t time_us)
{
    return time_us / US_PER_SECOND * WAV_RATE_HZ +
           time_us % US_PER_SECOND * WAV_RATE_HZ / US_PER_SECOND;
}

/* A pipe's header cannot be mended later, so it holds no more than it first promised. */
static int64_t most_frames(const struct wav_file *file)
{
    return (file->seekable ? WAV_MAX_BYTES : WAV_STREAM_BYTES) / WAV_FRAME_BYTES;
}

static bool check(struct wav_file *file, bool succeeded)
{
    if (!succeeded && file->write_error == 0)
        file->write_error = errno;
    return succeeded;
}

static void write_header(struct wav_file *file, uint32_t data_bytes)
{
    uint8_t header[WAV_HEADER_BYTES];
    wav_header(header, data_bytes);
    check(file, descriptor_write_all(file->fd, header, sizeof header));
}

static off_t size_with(int64_t frames)
{
    return (off_t)(WAV_HEADER_BYTES + frames * WAV_FRAME_BYTES);
}

/* Leaves a hole, which reads as zeros and takes neither time nor disk. */
static void skip_silence(struct wav_file *file, int64_t end_frame)
{
    const off_t size = size_with(end_frame);
    if (check(file, ftruncate(file->fd, size) == 0 && lseek(file->fd, size, SEEK_SET) == size))
        file->frames = end_frame;
}

static void write_block(struct wav_file *file, int64_t end_frame)
{
    uint8_t block[BLOCK_FRAMES * WAV_FRAME_BYTES];
    const size_t frames = (size_t)clock_earlier(end_frame - file->frames, BLOCK_FRAMES);
    if (synth_frames_left(&file->synth) > 0)
        wav_render(&file->synth, block, frames);
    else
        memset(block, 0, sizeof block);
    if (check(file, descriptor_write_all(file->fd, block, frames * WAV_FRAME_BYTES)))
        file->frames += (int64_t)frames;
}

static void render_until(struct wav_file *file, int64_t end_frame)
{
    /* The header of a stream, so that a file cut short by a kill still plays. */
    if (!file->begun)
        write_header(file, WAV_STREAM_BYTES);
    file->begun = true;
    if (end_frame > most_frames(file)) {
        end_frame = most_frames(file);
        file->too_long = true;
    }
    while (file->write_error == 0 && file->frames < end_frame) {
        if (file->seekable && synth_frames_left(&file->synth) == 0)
            skip_silence(file, end_frame);
        else
            write_block(file, end_frame);
    }
}

static bool verdict(const struct wav_file *file, struct error *error)
{
    if (file->write_error != 0)
        return error_set(error, "cannot write %s: %s", file->name, strerror(file->write_error));
    if (file->too_long)
        return error_set(error, "%s is full: a WAV %s holds only the first %d minutes of a run",
                         file->name, file->seekable ? "file" : "stream",
                         (int)(most_frames(file) / WAV_RATE_HZ / 60));
    return true;
}

bool wav_file_click(struct wav_file *file, const struct click *click, int64_t game_time_us,
                    struct error *error)
{
    render_until(file, frame_at(game_time_us));
    synth_start(&file->synth, click);
    return verdict(file, error);
}

/* Also after a failed write, whose remains are cut off, so that what did fit can be played. */
static void complete_header(struct wav_file *file)
{
    if (check(file, ftruncate(file->fd, size_with(file->frames)) == 0 &&
                        lseek(file->fd, 0, SEEK_SET) == 0))
        write_header(file, (uint32_t)(file->frames * WAV_FRAME_BYTES));
}

bool wav_file_close(struct wav_file *file, int64_t game_time_us, struct error *error)
{
    render_until(file, clock_later(frame_at(game_time_us),
                                   file->frames + (int64_t)synth_frames_left(&file->synth)));
    if (file->seekable)
        complete_header(file);
    check(file, close(file->fd) == 0);
    const bool complete = verdict(file, error);
    free(file);
    return complete;
}

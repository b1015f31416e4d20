#include "tests/support/heard.h"

#include <math.h>
#include <stdlib.h>

/* A click ends at a lower level than it starts at, or its tail would be heard as more clicks. */
enum { START_LEVEL = 32, END_LEVEL = 8, QUIET_FRAMES = 480 };

static int sample_at(const char *samples, size_t frame, size_t channel)
{
    const unsigned char *at = (const unsigned char *)samples + frame * HEARD_FRAME_BYTES;
    const int value = at[2 * channel] | at[2 * channel + 1] << 8;
    return value < 0x8000 ? value : value - 0x10000;
}

static int level_at(const char *samples, size_t frame)
{
    const int left = abs(sample_at(samples, frame, 0)), right = abs(sample_at(samples, frame, 1));
    return left > right ? left : right;
}

static struct heard_click measure(const char *samples, size_t first, size_t last)
{
    struct heard_click click = {.first_frame = first, .frames = last - first + 1};
    double left = 1, right = 1; /* so that a silent side gives a finite ratio */
    for (size_t frame = first; frame <= last; frame++) {
        left += pow(sample_at(samples, frame, 0), 2);
        right += pow(sample_at(samples, frame, 1), 2);
        if (level_at(samples, frame) > click.peak)
            click.peak = level_at(samples, frame);
    }
    click.left_db = 10 * log10(left / right);
    return click;
}

struct heard heard_in(const char *samples, size_t length)
{
    struct heard heard = {0};
    bool sounding = false;
    size_t first = 0, last = 0;
    for (size_t frame = 0; frame < length / HEARD_FRAME_BYTES; frame++) {
        if (level_at(samples, frame) >= (sounding ? END_LEVEL : START_LEVEL)) {
            first = sounding ? first : frame;
            last = frame;
            sounding = true;
        } else if (sounding && frame - last >= QUIET_FRAMES) {
            if (heard.count < HEARD_MAX_CLICKS)
                heard.clicks[heard.count] = measure(samples, first, last);
            heard.count++;
            sounding = false;
        }
    }
    return heard;
}

struct heard heard_in_wav(const struct bytes *wav)
{
    if (wav->length < HEARD_WAV_HEADER_BYTES)
        return (struct heard){0};
    return heard_in(wav->data + HEARD_WAV_HEADER_BYTES, wav->length - HEARD_WAV_HEADER_BYTES);
}

bool heard_on_both_sides(const struct heard *heard)
{
    bool left = false, right = false;
    for (size_t i = 0; i < heard->count && i < HEARD_MAX_CLICKS; i++) {
        left |= heard->clicks[i].left_db >= 20;
        right |= heard->clicks[i].left_db <= -20;
    }
    return left && right;
}

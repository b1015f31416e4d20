/*
 * The listener's samples, in real time. A player never skips, so whatever a stalled link has queued
 * stays as lag until the stream pauses. It therefore flows only while there is sound, and makes a
 * pause of its own in clicks that never end. Notes that ring get none, since it would cost seconds.
 */
#ifndef AUDIO_STREAM_H
#define AUDIO_STREAM_H

#include "audio/wav.h"

enum { STREAM_BLOCK_FRAMES = 240, STREAM_BLOCK_BYTES = STREAM_BLOCK_FRAMES * WAV_FRAME_BYTES };

struct stream {
    struct synth synth;
    int64_t written_until_us; /* when the samples so far will have been played */
    int64_t tail_us;          /* of silence, still to send */
    int64_t busy_us;          /* of sound, since the last full pause */
    int64_t pause_owed_us;
    bool pausing;
    bool is_ringing; /* the last click was of a timbre that rings */
};

void stream_init(struct stream *stream, int64_t now_us);
void stream_click(struct stream *stream, const struct click *click, int64_t now_us);

/* When stream_next has bytes again; CLOCK_NEVER in silence. */
int64_t stream_deadline(const struct stream *stream);

/* Returns how many bytes to write now, or 0. */
size_t stream_next(struct stream *stream, uint8_t block[STREAM_BLOCK_BYTES], int64_t now_us);

#endif

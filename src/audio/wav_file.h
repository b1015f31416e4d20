/* Renders a run's clicks to a WAV file: 48 kHz, 16-bit stereo, sample 0 at tick 0. */
#ifndef AUDIO_WAV_FILE_H
#define AUDIO_WAV_FILE_H

#include "audio/synth.h"
#include "base/sink.h"

struct wav_file {
    struct sink *sink;
    int64_t frames; /* written so far */
    struct synth synth;
};

void wav_file_start(struct wav_file *file, struct sink *sink);

/* Times never go back. */
void wav_file_reach(struct wav_file *file, int64_t game_time_us);
void wav_file_click(struct wav_file *file, const struct click *click, int64_t game_time_us);

/* Renders up to the end of the run and of the last click, and completes the header. */
void wav_file_finish(struct wav_file *file, int64_t game_time_us);

#endif

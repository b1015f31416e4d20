/* Renders a run's clicks to a WAV file: 48 kHz, 16-bit stereo, sample 0 at tick 0. */
#ifndef AUDIO_WAV_FILE_H
#define AUDIO_WAV_FILE_H

#include "audio/click.h"
#include "base/error.h"

struct wav_file;

/* Takes over `fd`, which is empty or a pipe. `name` is for messages and must outlive the file. */
struct wav_file *wav_file_open(int fd, const char *name);

/* Times never go back. False after a failed write. */
bool wav_file_click(struct wav_file *file, const struct click *click, int64_t game_time_us,
                    struct error *error);

/* Renders up to the end of the run and of the last click, completes the header, and frees. */
bool wav_file_close(struct wav_file *file, int64_t game_time_us, struct error *error);

#endif

/* --listen: the clicks of this user's games, as a WAV stream. */
#ifndef AUDIO_LISTEN_H
#define AUDIO_LISTEN_H

#include "base/problem.h"

/* Returns true when the reader of `fd` goes away. Refuses to write to a terminal. */
bool listen_run(int fd, struct problem *problem);

#endif

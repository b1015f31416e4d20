/*
 * A sound card for tests: ALSA's file plugin writes to a FIFO, which a thread reads at the pace of
 * real hardware. It is the default device of every program started afterwards.
 */
#ifndef TESTS_SUPPORT_TAPE_H
#define TESTS_SUPPORT_TAPE_H

#include "tests/support/heard.h"

struct tape;

/* A second one, of another rate, becomes the default in place of the first. */
struct tape *tape_start(int frames_per_second);

/* The clicks that have been played to their end so far. */
struct heard tape_heard(struct tape *tape);

/* A copy of everything played, as 16-bit little-endian stereo. A stopped stream leaves no gap. */
struct bytes tape_samples(struct tape *tape);

/* A stalled card takes no samples, so that its user hangs. */
void tape_stall(struct tape *tape, bool stalled);

void tape_free(struct tape *tape);

#endif

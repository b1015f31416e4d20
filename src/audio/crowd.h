/* Picks the impacts that are heard, so that thousands of balls patter instead of hissing. */
#ifndef AUDIO_CROWD_H
#define AUDIO_CROWD_H

#include "sim/world.h"

enum { CROWD_MAX_PER_TICK = 4 };

struct crowd;

struct crowd *crowd_create(void);
void crowd_destroy(struct crowd *crowd);

/*
 * Copies the loudest of a tick's impacts to `heard`, and returns how many. Sparse impacts all
 * pass. The choice depends only on the arguments, and ticks without impacts may be left out, so a
 * replay sounds the same.
 */
size_t crowd_pick(struct crowd *crowd, const struct impact *impacts, size_t count,
                  int64_t game_time_us, struct impact heard[CROWD_MAX_PER_TICK]);

#endif

/* Picks the impacts that are heard, so that thousands of balls patter instead of hissing. */
#ifndef AUDIO_VOICE_LIMITER_H
#define AUDIO_VOICE_LIMITER_H

#include "sim/world.h"

enum { VOICE_LIMITER_MAX_PER_TICK = 4 };

struct voice_limiter {
    double credit;       /* in clicks */
    double recent_speed; /* of the hardest impact heard lately */
    int64_t time_us;
    uint32_t random;
};

struct voice_limiter voice_limiter_start(void);

/*
 * Copies the loudest of a tick's impacts to `heard`, and returns how many. Sparse impacts all
 * pass. The choice depends only on the arguments, and ticks without impacts may be left out, so a
 * replay sounds the same.
 */
size_t voice_limiter_pick(struct voice_limiter *limiter, const struct impact *impacts, size_t count,
                          int64_t game_time_us, struct impact heard[VOICE_LIMITER_MAX_PER_TICK]);

#endif

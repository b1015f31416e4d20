/*
 * Each click spends credit that time earns back. The last of the credit is kept for an impact that
 * stands out from those just heard, so a hard hit is not lost among many soft ones.
 */
#include "audio/voice_limiter.h"

#include "base/clock.h"

#include <math.h>

/* Much above this, the ear stops telling clicks apart. */
static const double CLICKS_PER_SECOND = 24;

/* Levels of credit, in clicks. */
static const double BURST_CLICKS = 14;
static const double SCARCE_CLICKS = 9;
static const double RESERVED_CLICKS = 5;
static const double HIGHEST_COST_CLICKS = 4;

static const double STANDOUT_RATIO = 1.25;
static const double MEMORY_HALF_LIFE_SECONDS = 0.5;

struct voice_limiter voice_limiter_start(void)
{
    return (struct voice_limiter){.credit = BURST_CLICKS};
}

/* Hardest first; among equals, the earliest. */
static size_t find_hardest(const struct impact *impacts, size_t count,
                           struct impact hardest[VOICE_LIMITER_MAX_PER_TICK])
{
    size_t found = 0;
    for (size_t i = 0; i < count; i++) {
        if (found < VOICE_LIMITER_MAX_PER_TICK)
            found++;
        else if (impacts[i].speed <= hardest[found - 1].speed)
            continue;
        size_t rank = found - 1;
        for (; rank > 0 && hardest[rank - 1].speed < impacts[i].speed; rank--)
            hardest[rank] = hardest[rank - 1];
        hardest[rank] = impacts[i];
    }
    return found;
}

static void advance(struct voice_limiter *limiter, int64_t game_time_us)
{
    const double seconds = (double)clock_later(game_time_us - limiter->time_us, 0) / US_PER_SECOND;
    limiter->time_us = game_time_us;
    limiter->credit = fmin(limiter->credit + seconds * CLICKS_PER_SECOND, BURST_CLICKS);
    limiter->recent_speed *= exp2(-seconds / MEMORY_HALF_LIFE_SECONDS);
}

/*
 * At a fixed cost a dense crowd would click at a fixed rate, which is a buzz. Costs drawn from an
 * exponential distribution space the clicks as raindrops are.
 */
static double random_cost(struct voice_limiter *limiter)
{
    limiter->random = limiter->random * UINT32_C(1664525) + UINT32_C(1013904223);
    return fmin(-log((limiter->random + 1.0) / (UINT32_MAX + 1.0)), HIGHEST_COST_CLICKS);
}

size_t voice_limiter_pick(struct voice_limiter *limiter, const struct impact *impacts, size_t count,
                          int64_t game_time_us, struct impact heard[VOICE_LIMITER_MAX_PER_TICK])
{
    if (count == 0)
        return 0;
    advance(limiter, game_time_us);
    const size_t candidates = find_hardest(impacts, count, heard);
    size_t picked = 0;
    for (; picked < candidates; picked++) {
        const double speed = (double)heard[picked].speed;
        const bool stands_out = speed > STANDOUT_RATIO * limiter->recent_speed;
        if (limiter->credit <= (stands_out ? 0 : RESERVED_CLICKS))
            break;
        limiter->credit -= stands_out || limiter->credit > SCARCE_CLICKS ? 1 : random_cost(limiter);
        limiter->recent_speed = fmax(limiter->recent_speed, speed);
    }
    return picked;
}

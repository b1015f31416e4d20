/*
 * Each click spends credit that time earns back. The last of the credit is kept for an impact that
 * stands out from those just heard, so a hard hit is not lost among many soft ones.
 */
#include "audio/crowd.h"

#include "base/clock.h"
#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

/* Much above this, the ear stops telling clicks apart. */
static const double CLICKS_PER_SECOND = 24;

/* Levels of credit, in clicks. */
static const double BURST_CLICKS = 14;
static const double SCARCE_CLICKS = 9;
static const double RESERVED_CLICKS = 5;
static const double HIGHEST_COST_CLICKS = 4;

static const double STANDOUT_RATIO = 1.25;
static const double MEMORY_HALF_LIFE_SECONDS = 0.5;

struct crowd {
    double credit;       /* in clicks */
    double recent_speed; /* of the hardest impact heard lately */
    int64_t time_us;
    uint32_t random;
};

struct crowd *crowd_create(void)
{
    struct crowd *crowd = memory_zeroed(1, sizeof *crowd);
    crowd->credit = BURST_CLICKS;
    return crowd;
}

void crowd_destroy(struct crowd *crowd)
{
    free(crowd);
}

/* Hardest first; among equals, the earliest. */
static size_t find_hardest(const struct impact *impacts, size_t count,
                           struct impact hardest[CROWD_MAX_PER_TICK])
{
    size_t found = 0;
    for (size_t i = 0; i < count; i++) {
        if (found < CROWD_MAX_PER_TICK)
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

static void advance(struct crowd *crowd, int64_t game_time_us)
{
    const double seconds = (double)clock_later(game_time_us - crowd->time_us, 0) / US_PER_SECOND;
    crowd->time_us = game_time_us;
    crowd->credit = fmin(crowd->credit + seconds * CLICKS_PER_SECOND, BURST_CLICKS);
    crowd->recent_speed *= exp2(-seconds / MEMORY_HALF_LIFE_SECONDS);
}

/*
 * At a fixed cost a dense crowd would click at a fixed rate, which is a buzz. Costs drawn from an
 * exponential distribution space the clicks as raindrops are.
 */
static double random_cost(struct crowd *crowd)
{
    crowd->random = crowd->random * UINT32_C(1664525) + UINT32_C(1013904223);
    return fmin(-log((crowd->random + 1.0) / (UINT32_MAX + 1.0)), HIGHEST_COST_CLICKS);
}

size_t crowd_pick(struct crowd *crowd, const struct impact *impacts, size_t count,
                  int64_t game_time_us, struct impact heard[CROWD_MAX_PER_TICK])
{
    if (count == 0)
        return 0;
    advance(crowd, game_time_us);
    const size_t candidates = find_hardest(impacts, count, heard);
    size_t picked = 0;
    for (; picked < candidates; picked++) {
        const double speed = (double)heard[picked].speed;
        const bool stands_out = speed > STANDOUT_RATIO * crowd->recent_speed;
        if (crowd->credit <= (stands_out ? 0 : RESERVED_CLICKS))
            break;
        crowd->credit -= stands_out || crowd->credit > SCARCE_CLICKS ? 1 : random_cost(crowd);
        crowd->recent_speed = fmax(crowd->recent_speed, speed);
    }
    return picked;
}

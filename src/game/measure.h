/* The totals that a physics lesson asks about, now and over the last few seconds. */
#ifndef GAME_MEASURE_H
#define GAME_MEASURE_H

#include "game/game.h"

struct totals {
    double kinetic;
    double potential; /* from where each ball would lie at rest */
    double momentum_x, momentum_y;
    double mean_speed;
};

enum { HISTORY_LENGTH = 40 };

struct history {
    double energy[HISTORY_LENGTH]; /* oldest first */
    size_t length;
    double impacts_per_second;

    int64_t elapsed_us; /* of motion, since the last sample */
    size_t impacts;
};

struct totals measure_totals(const struct world *world);

/* Call it after each tick in which the game moved. */
void measure_tick(struct history *history, const struct game *game);

#endif

/* The bar that shows where in its run a game is, while the past is on show. */
#ifndef VIEW_TIME_BAR_H
#define VIEW_TIME_BAR_H

#include "view/paint.h"
#include "view/palette.h"

struct time_bar {
    const char *notice; /* a long one keeps the status line to itself, and the bar is left out */
    double seconds, total_seconds;
    double share; /* of the way along, 0 to 1 */
};

/* The cells that stand for time, in the status line. */
struct box time_bar_track(const struct display *display);

/* What a column points at, 0 to 1. */
double time_bar_share(const struct display *display, int column);

void time_bar_draw(struct cell_grid *grid, const struct time_bar *bar,
                   const struct display *display, const struct palette *palette);

#endif

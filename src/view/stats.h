/* The overlay of energy, momentum and impacts, with a plot of energy and a histogram of speeds. */
#ifndef VIEW_STATS_H
#define VIEW_STATS_H

#include "game/measure.h"
#include "view/paint.h"
#include "view/palette.h"

enum { STATS_COLUMNS = 22 };

/* `box` is STATS_COLUMNS wide. */
void stats_draw(struct cell_grid *grid, struct box box, const struct game *game,
                const struct history *history, enum glyphs glyphs, const struct palette *palette);

#endif

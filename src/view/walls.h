/* The walls, and the flashes on them. */
#ifndef VIEW_WALLS_H
#define VIEW_WALLS_H

#include "view/effects.h"
#include "view/palette.h"
#include "view/projection.h"

void walls_draw(struct cell_grid *grid, const struct projection *projection, enum glyphs glyphs,
                const struct palette *palette, const struct effects *effects, int64_t time_us);

#endif

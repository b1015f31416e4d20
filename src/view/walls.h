/* Walls, and the flashes on them, in the cells around the camera's box. */
#ifndef VIEW_WALLS_H
#define VIEW_WALLS_H

#include "view/draw_list.h"
#include "view/sprite.h"

void walls_draw(struct cell_grid *grid, const struct dots *dots, const struct draw_item *line,
                enum glyphs glyphs);

#endif

/* Draws a draw list in character cells: braille and blocks, half blocks, or ASCII. */
#ifndef VIEW_CELLS_H
#define VIEW_CELLS_H

#include "view/draw_list.h"

/*
 * Paints the cells that the items touch: in the camera's box, and the walls around that.
 * `left_out` has bit 1 << role set for each role of which only the text is wanted.
 */
void cells_draw(struct cell_grid *grid, const struct draw_list *list, enum glyphs glyphs,
                uint32_t left_out);

#endif

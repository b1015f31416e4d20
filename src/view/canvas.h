/* Draws a draw list in dots within cells, which become braille, half blocks or ASCII. */
#ifndef VIEW_CANVAS_H
#define VIEW_CANVAS_H

#include "view/draw_list.h"

/* Paints the cells that the list's items touch: in its camera's box, and the walls around that. */
void canvas_draw(struct cell_grid *grid, const struct draw_list *list, enum glyphs glyphs);

/* The braille character for a cell's dots: bit 2 * row + column. */
uint32_t canvas_braille(unsigned dots);

#endif

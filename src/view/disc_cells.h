/* Discs and bars in cells. */
#ifndef VIEW_DISC_CELLS_H
#define VIEW_DISC_CELLS_H

#include "view/canvas.h"

/* `crowd` is the draw list's. Among others, a small steered ball is put in brackets. */
void disc_cells_draw(struct canvas *canvas, const struct draw_item *disc, size_t crowd);

void disc_cells_draw_bar(struct canvas *canvas, const struct draw_item *bar);

#endif

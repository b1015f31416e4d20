/* Discs and bars in cells. */
#ifndef VIEW_DISC_CELLS_H
#define VIEW_DISC_CELLS_H

#include "view/canvas.h"

/* `balls` is how many the picture has. Among others, a small steered ball is put in brackets. */
void disc_cells_draw(struct canvas *canvas, const struct draw_item *disc, size_t balls);

void disc_cells_draw_bar(struct canvas *canvas, const struct draw_item *bar);

#endif

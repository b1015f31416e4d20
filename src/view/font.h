/* A stroke font, for pictures that have no terminal to draw their text. */
#ifndef VIEW_FONT_H
#define VIEW_FONT_H

#include "view/primitive.h"

/* Adds the strokes of the grid's text. A character outside ASCII is an empty box. */
void font_add_text(struct primitives *primitives, const struct cell_grid *grid,
                   const struct pixel_format *format);

#endif

/* Lines and arcs in cells: dots where those are fine enough, and else strokes such as / and _. */
#ifndef VIEW_LINE_CELLS_H
#define VIEW_LINE_CELLS_H

#include "view/canvas.h"

void line_cells_draw(struct canvas *canvas, const struct draw_item *line);
void line_cells_draw_arc(struct canvas *canvas, const struct draw_item *arc);

#endif

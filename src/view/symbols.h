/* What stands in a draw list for each kind of thing, and for a vector. */
#ifndef VIEW_SYMBOLS_H
#define VIEW_SYMBOLS_H

#include "view/draw_list.h"

/* Its head is the same size on screen at any zoom. One too short to see is left out. */
void symbols_arrow(struct draw_list *list, enum draw_role role, struct style style,
                   struct point from, struct point to);

#endif

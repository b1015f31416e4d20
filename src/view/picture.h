/* Turns a game into a draw list. */
#ifndef VIEW_PICTURE_H
#define VIEW_PICTURE_H

#include "view/draw_list.h"
#include "view/effects.h"
#include "view/palette.h"

/* Adds the trail, pegs, balls and walls. */
void picture_game(struct draw_list *list, const struct game *game, const struct effects *effects,
                  const struct palette *palette, enum color_by color_by, bool flashes);

/* The outline of the ball to come, and a dotted line the way that it will go. */
void picture_aim(struct draw_list *list, struct point from, struct point to, float radius,
                 struct style style);

#endif

/* What lies within the walls: the trail, pegs, balls and the aim of a new ball. */
#ifndef VIEW_ARENA_H
#define VIEW_ARENA_H

#include "view/canvas.h"
#include "view/effects.h"
#include "view/palette.h"

struct arena {
    const struct game *game;
    const struct effects *effects;
    const struct projection *projection;
    const struct palette *palette;
    enum color_by color_by;
};

void arena_draw(struct canvas *canvas, const struct arena *arena);

/* The outline of the ball to come, and a dotted line the way that it will go. */
void arena_draw_aim(struct canvas *canvas, const struct arena *arena, struct point from,
                    struct point to);

#endif

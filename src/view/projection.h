/* Where the world lies on the screen, in cells and in the dots that divide them. */
#ifndef VIEW_PROJECTION_H
#define VIEW_PROJECTION_H

#include "scene/command.h"
#include "view/paint.h"

struct projection {
    struct box inside;          /* the cells within the walls; at least one */
    bool walled;                /* false where there is no room for walls */
    int dots_across, dots_down; /* in a cell */
    struct point size;          /* of the world */
    struct point dots_per_px;
    struct point sprite_dots_per_px; /* equal on both axes if dots are nearly square */
};

/* A rectangle of dots, counted from the top left of the inside. */
struct sprite {
    int x, y;
    int width, height;
};

/* As large as fits in `room` with the world's shape kept, and centred. */
struct projection projection_fit(const struct display *display, struct box room,
                                 struct point world_size);

/* The width that a world of this height needs to fill `room`. */
float projection_filling_width(const struct display *display, struct box room, float height);

/* The same size wherever the ball is, and flush with a wall exactly when the ball touches it. */
struct sprite projection_ball(const struct projection *projection, struct point centre,
                              float radius);

/* For what need not lie inside: pegs and marks. */
struct sprite projection_circle(const struct projection *projection, struct point centre,
                                float radius);

/* The place in the world at the middle of a cell. */
struct point projection_point(const struct projection *projection, int column, int row);

/* The cell that shows a place, kept within the walls. */
struct box projection_cell(const struct projection *projection, struct point point);

#endif

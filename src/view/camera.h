/* Which part of the world is shown, and in which cells. */
#ifndef VIEW_CAMERA_H
#define VIEW_CAMERA_H

#include "scene/command.h"
#include "view/paint.h"

struct camera {
    struct box box;            /* the cells within the walls; at least one */
    bool walled;               /* false where there is no room for walls around them */
    struct point origin, size; /* of the part of the world that fills the box */
};

/* The whole world, as large as fits in `room` with its shape kept, and centred. */
struct camera camera_fit(float cell_aspect, struct box room, struct point world_size);

/* The width that a world of this height needs to fill `room`. */
float camera_filling_width(float cell_aspect, struct box room, float height);

/* The place in the world at the middle of a cell. */
struct point camera_point(const struct camera *camera, int column, int row);

/* The cell that shows a place, kept within the box. */
struct box camera_cell(const struct camera *camera, struct point point);

#endif

#include "view/camera.h"

static struct box within_walls(struct box room)
{
    if (room.columns < 3 || room.rows < 3)
        return room;
    return (struct box){room.column + 1, room.row + 1, room.columns - 2, room.rows - 2};
}

static struct box keep_shape(struct box most, float columns_per_row)
{
    struct box box = most;
    box.columns = paint_clamp(paint_round((float)most.rows * columns_per_row), 1, most.columns);
    if (box.columns == most.columns)
        box.rows = paint_clamp(paint_round((float)most.columns / columns_per_row), 1, most.rows);
    box.column += (most.columns - box.columns) / 2;
    box.row += (most.rows - box.rows) / 2;
    return box;
}

struct camera camera_fit(float cell_aspect, struct box room, struct point world_size)
{
    const struct box box =
        keep_shape(within_walls(room), cell_aspect * world_size.x / world_size.y);
    return (struct camera){box, within_walls(room).rows < room.rows, .size = world_size};
}

float camera_filling_width(float cell_aspect, struct box room, float height)
{
    const struct box inside = within_walls(room);
    const float width = height * (float)inside.columns / (float)inside.rows / cell_aspect;
    return (float)paint_clamp(paint_round(width), 1, WORLD_MAX_SIDE_PX);
}

struct point camera_point(const struct camera *camera, int column, int row)
{
    const struct box box = camera->box;
    const float x = ((float)(column - box.column) + 0.5F) * camera->size.x / (float)box.columns;
    const float y = ((float)(row - box.row) + 0.5F) * camera->size.y / (float)box.rows;
    return (struct point){camera->origin.x + x, camera->origin.y + y};
}

struct box camera_cell(const struct camera *camera, struct point point)
{
    const struct box box = camera->box;
    const float x = (point.x - camera->origin.x) / camera->size.x * (float)box.columns;
    const float y = (point.y - camera->origin.y) / camera->size.y * (float)box.rows;
    return (struct box){box.column + paint_clamp(paint_round(x - 0.5F), 0, box.columns - 1),
                        box.row + paint_clamp(paint_round(y - 0.5F), 0, box.rows - 1), 1, 1};
}

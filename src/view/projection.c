#include "view/projection.h"

#include <math.h>

/* Lifts the classic ball at 80x24 from 4.48 dots to 5, the smallest sprite that looks round. */
#define SPRITE_BIAS_DOTS 0.1F

/* Fonts vary; within this, one scale on both axes keeps small sprites symmetrical. */
#define SQUARE_TOLERANCE 0.15F

/* Far outside any screen, and well inside an int. */
#define FARTHEST_DOTS 1e8F

static int nearest(float dots)
{
    const float bounded = dots > FARTHEST_DOTS ? FARTHEST_DOTS : dots;
    return bounded > -FARTHEST_DOTS ? (int)floorf(bounded + 0.5F) : (int)-FARTHEST_DOTS;
}

static bool has_room_for_walls(struct box room)
{
    return room.columns >= 3 && room.rows >= 3;
}

static struct box within_walls(struct box room)
{
    if (!has_room_for_walls(room))
        return room;
    return (struct box){room.column + 1, room.row + 1, room.columns - 2, room.rows - 2};
}

static struct box keep_shape(struct box most, float columns_per_row)
{
    struct box box = most;
    box.columns = paint_clamp(nearest((float)most.rows * columns_per_row), 1, most.columns);
    if (box.columns == most.columns)
        box.rows = paint_clamp(nearest((float)most.columns / columns_per_row), 1, most.rows);
    box.column += (most.columns - box.columns) / 2;
    box.row += (most.rows - box.rows) / 2;
    return box;
}

struct projection projection_fit(const struct display *display, struct box room,
                                 struct point world_size)
{
    struct projection projection = {
        .inside =
            keep_shape(within_walls(room), display->cell_aspect * world_size.x / world_size.y),
        .walled = has_room_for_walls(room),
        .dots_across = display->glyphs == GLYPHS_BLOCKS ? 1 : 2,
        .dots_down = display->glyphs == GLYPHS_BRAILLE ? 4 : 2,
        .size = world_size,
    };
    const struct point scale = {
        (float)(projection.inside.columns * projection.dots_across) / world_size.x,
        (float)(projection.inside.rows * projection.dots_down) / world_size.y,
    };
    projection.dots_per_px = scale;
    projection.sprite_dots_per_px = scale;
    if (fabsf(scale.x / scale.y - 1) < SQUARE_TOLERANCE) {
        const float mean = (scale.x + scale.y) / 2;
        projection.sprite_dots_per_px = (struct point){mean, mean};
    }
    return projection;
}

float projection_filling_width(const struct display *display, struct box room, float height)
{
    const struct box inside = within_walls(room);
    const float width = height * (float)inside.columns / (float)inside.rows / display->cell_aspect;
    return (float)paint_clamp(nearest(width), 1, WORLD_MAX_SIDE_PX);
}

static int diameter_dots(float radius, float dots_per_px)
{
    const int dots = nearest(2 * radius * dots_per_px + SPRITE_BIAS_DOTS);
    return dots > 1 ? dots : 1;
}

/* Spreads the ball's travel over the sprite's, so that both end at the walls. */
static int offset_dots(float centre, float radius, float size, int spare_dots)
{
    const float travel = size - 2 * radius;
    if (travel <= 0)
        return spare_dots / 2;
    return paint_clamp(nearest((centre - radius) / travel * (float)spare_dots), 0, spare_dots);
}

struct sprite projection_ball(const struct projection *projection, struct point centre,
                              float radius)
{
    const int across = projection->inside.columns * projection->dots_across;
    const int down = projection->inside.rows * projection->dots_down;
    struct sprite sprite = {
        .width = paint_clamp(diameter_dots(radius, projection->sprite_dots_per_px.x), 1, across),
        .height = paint_clamp(diameter_dots(radius, projection->sprite_dots_per_px.y), 1, down),
    };
    sprite.x = offset_dots(centre.x, radius, projection->size.x, across - sprite.width);
    sprite.y = offset_dots(centre.y, radius, projection->size.y, down - sprite.height);
    return sprite;
}

struct sprite projection_circle(const struct projection *projection, struct point centre,
                                float radius)
{
    struct sprite sprite = {
        .width = diameter_dots(radius, projection->sprite_dots_per_px.x),
        .height = diameter_dots(radius, projection->sprite_dots_per_px.y),
    };
    sprite.x = nearest(centre.x * projection->dots_per_px.x - (float)sprite.width / 2);
    sprite.y = nearest(centre.y * projection->dots_per_px.y - (float)sprite.height / 2);
    return sprite;
}

struct point projection_point(const struct projection *projection, int column, int row)
{
    const struct box *inside = &projection->inside;
    return (struct point){
        ((float)(column - inside->column) + 0.5F) * projection->size.x / (float)inside->columns,
        ((float)(row - inside->row) + 0.5F) * projection->size.y / (float)inside->rows,
    };
}

struct box projection_cell(const struct projection *projection, struct point point)
{
    const struct box *inside = &projection->inside;
    const int column = nearest(point.x / projection->size.x * (float)inside->columns - 0.5F);
    const int row = nearest(point.y / projection->size.y * (float)inside->rows - 0.5F);
    return (struct box){inside->column + paint_clamp(column, 0, inside->columns - 1),
                        inside->row + paint_clamp(row, 0, inside->rows - 1), 1, 1};
}

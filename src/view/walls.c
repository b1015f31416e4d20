#include "view/walls.h"

#include <math.h>

/* The share of its life for which a flash is thick. */
#define THICK_UNTIL 0.5F

/* By wall: left, right, top, bottom. Each hugs the side of its cell that faces the world. */
static const uint32_t thin[] = {U'▕', U'▏', U'▁', U'▔'};
static const uint32_t thick[] = {U'▐', U'▌', U'▄', U'▀'};

void walls_draw(struct cell_grid *grid, const struct dots *dots, const struct draw_item *line,
                enum glyphs glyphs)
{
    const struct box box = dots->camera->box;
    const bool upright = line->at.x == line->to.x;
    const bool far = (upright ? line->at.x : line->at.y) > 0;
    const int wall = (upright ? 0 : 2) + far;

    /* The cells beside a ball as wide as the line is long. */
    const struct point middle = {(line->at.x + line->to.x) / 2, (line->at.y + line->to.y) / 2};
    const float radius = fabsf(line->to.x - line->at.x + line->to.y - line->at.y) / 2;
    const struct sprite ball = sprite_of_ball(dots, middle, radius);
    const int column = ball.x / dots->across, row = ball.y / dots->down;
    struct box span = {box.column + column, box.row + row,
                       (ball.x + ball.width - 1) / dots->across - column + 1,
                       (ball.y + ball.height - 1) / dots->down - row + 1};
    if (line->role == ROLE_WALL)
        span = box;
    span = upright ? (struct box){box.column + (far ? box.columns : -1), span.row, 1, span.rows}
                   : (struct box){span.column, box.row + (far ? box.rows : -1), span.columns, 1};

    const bool fresh = line->role == ROLE_FLASH && line->age < THICK_UNTIL;
    if (glyphs == GLYPHS_BRAILLE)
        /* A box-drawing line runs through mid-cell, which would leave a gap before the ball. */
        paint_fill(grid, span, fresh ? thick[wall] : thin[wall], line->style);
    else if (line->role == ROLE_WALL)
        paint_frame(grid, (struct box){box.column - 1, box.row - 1, box.columns + 2, box.rows + 2},
                    glyphs, line->style);
    else
        paint_fill(grid, span,
                   glyphs == GLYPHS_BLOCKS ? thick[wall]
                   : fresh                 ? '#'
                                           : '*',
                   line->style);
}

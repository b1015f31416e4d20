#include "view/canvas.h"

#include "base/memory.h"
#include "view/walls.h"

#include <math.h>
#include <stdlib.h>

/* In a crowd of single dots, the steered ball is drawn this large to be found. */
#define STEERED_LEAST_DOTS 3.0F

/* A cell has one colour, so a later role takes it over. */
struct dot_cell {
    struct style style;
    uint8_t role;
    uint8_t dots; /* bit 2 * row + column */
};

struct brush {
    struct dot_cell *cells;
    const struct dots *dots;
    const struct draw_item *item;
    bool wipes; /* the dots of earlier roles from its cells, which would lose it its shape */
};

/* Dots from `first` up to `end`, clipped. */
static void draw_span(const struct brush *brush, int y, int first, int end)
{
    const int across = brush->dots->across, columns = brush->dots->camera->box.columns;
    const int row_start = y / brush->dots->down * columns;
    const int row_shift = 2 * (y % brush->dots->down);
    const uint8_t role = (uint8_t)brush->item->role;
    for (int x = first > 0 ? first : 0; x < end && x < columns * across; x++) {
        struct dot_cell *cell = &brush->cells[row_start + x / across];
        if (role > cell->role && (brush->wipes || cell->role == ROLE_TRAIL))
            cell->dots = 0;
        if (role >= cell->role)
            *cell = (struct dot_cell){brush->item->style, role, cell->dots};
        cell->dots |= (uint8_t)(1U << (row_shift + x % across));
    }
}

/* How many dots the ellipse leaves out at each end of a row. */
static int inset(struct sprite sprite, int row)
{
    if (row < 0 || row >= sprite.height)
        return sprite.width;
    /* A full 3x3 is a square; without its corners it reads as round. */
    if (sprite.width == 3 && sprite.height == 3)
        return row != 1;
    const double height = (2.0 * row + 1) / sprite.height - 1;
    const double left_out = sprite.width / 2.0 * (1 - sqrt(1 - height * height));
    return paint_clamp((int)(left_out + 0.5), 0, (sprite.width - 1) / 2);
}

static void draw_ellipse(const struct brush *brush, struct sprite sprite)
{
    const int height = brush->dots->camera->box.rows * brush->dots->down;
    const int right = sprite.x + sprite.width;
    for (int y = sprite.y > 0 ? sprite.y : 0; y < sprite.y + sprite.height && y < height; y++) {
        const int row = y - sprite.y;
        const int outer = inset(sprite, row);
        if (!brush->item->hollow) {
            draw_span(brush, y, sprite.x + outer, right - outer);
            continue;
        }
        /* The rim reaches in as far as the shorter neighbouring row, so that it has no gaps. */
        const int shorter = inset(sprite, 2 * row < sprite.height ? row - 1 : row + 1);
        const int inner = paint_clamp(shorter, outer + 1, sprite.width - outer);
        draw_span(brush, y, sprite.x + outer, sprite.x + inner);
        draw_span(brush, y, right - inner, right - outer);
    }
}

uint32_t canvas_braille(unsigned dots)
{
    /* Unicode numbers the first three rows down each column, and the fourth row last. */
    static const uint8_t bits[8] = {0x01, 0x08, 0x02, 0x10, 0x04, 0x20, 0x40, 0x80};
    uint32_t glyph = 0x2800;
    for (unsigned i = 0; i < 8; i++)
        if (dots & 1U << i)
            glyph |= bits[i];
    return glyph;
}

static uint32_t glyph_of(const struct dot_cell *cell, enum glyphs glyphs)
{
    static const char quadrants[] = " '`\",)/P.\\(YobdO";
    const bool top = (cell->dots & 0x3) != 0;
    const bool bottom = (cell->dots & 0xc) != 0;
    if (glyphs == GLYPHS_BRAILLE)
        return canvas_braille(cell->dots);
    if (cell->role == ROLE_TRAIL)
        return glyphs == GLYPHS_BLOCKS ? U'·' : bottom ? '.' : '\'';
    if (glyphs == GLYPHS_BLOCKS)
        return top && bottom ? U'█' : top ? U'▀' : U'▄';
    return cell->role == ROLE_OBSTACLE && top && bottom ? '#' : (uint32_t)quadrants[cell->dots];
}

static void draw_disc_dots(struct brush brush, bool crowded)
{
    const struct draw_item *item = brush.item;
    const float least = STEERED_LEAST_DOTS / 2 / brush.dots->sprite_per_px.x;
    brush.wipes = item->role == ROLE_STEERED && crowded && item->radius < least;
    const float radius = brush.wipes ? least : item->radius;
    const bool is_ball = item->role >= ROLE_BALL || item->hollow;
    draw_ellipse(&brush, is_ball ? sprite_of_ball(brush.dots, item->at, radius)
                                 : sprite_of_circle(brush.dots, item->at, radius));
}

void canvas_draw(struct cell_grid *grid, const struct draw_list *list, enum glyphs glyphs)
{
    const struct box box = list->camera.box;
    const struct dots dots = sprite_dots(&list->camera, glyphs);
    const size_t count = (size_t)box.columns * (size_t)box.rows;
    struct dot_cell *cells = memory_zeroed(count, sizeof *cells);

    bool crowded = false;
    for (size_t i = 0; i < list->count; i++) {
        const struct draw_item *item = &list->items[i];
        crowded |= item->role == ROLE_BALL;
        if (item->kind == DRAW_DISC)
            draw_disc_dots((struct brush){cells, &dots, item, false}, crowded);
        else if (list->camera.walled)
            walls_draw(grid, &dots, item, glyphs);
    }

    const struct dot_cell *cell = cells;
    for (int row = box.row; row < box.row + box.rows; row++)
        for (int column = box.column; column < box.column + box.columns; column++, cell++)
            if (cell->dots != 0)
                paint_cell(grid, column, row, glyph_of(cell, glyphs), cell->style);
    free(cells);
}

#include "view/canvas.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

struct dot_cell {
    struct style style;
    uint8_t layer;
    uint8_t dots; /* bit 2 * row + column */
};

void canvas_begin(struct canvas *canvas, const struct projection *projection)
{
    const size_t count = (size_t)projection->inside.columns * (size_t)projection->inside.rows;
    canvas->box = projection->inside;
    canvas->dots_across = projection->dots_across;
    canvas->dots_down = projection->dots_down;
    canvas->cells = memory_reserve(canvas->cells, &canvas->capacity, count, sizeof *canvas->cells);
    memset(canvas->cells, 0, count * sizeof *canvas->cells);
}

void canvas_free(struct canvas *canvas)
{
    free(canvas->cells);
    *canvas = (struct canvas){0};
}

/* Dots from `first` up to `end`, clipped. */
static void draw_span(struct canvas *canvas, int y, int first, int end, const struct brush *brush)
{
    const int across = canvas->dots_across;
    const int width = canvas->box.columns * across;
    const int row_start = y / canvas->dots_down * canvas->box.columns;
    const int row_shift = 2 * (y % canvas->dots_down);
    for (int x = first > 0 ? first : 0; x < end && x < width; x++) {
        struct dot_cell *cell = &canvas->cells[row_start + x / across];
        if (brush->layer > cell->layer && (brush->alone || cell->layer == LAYER_TRAIL))
            cell->dots = 0;
        if (brush->layer >= cell->layer) {
            cell->layer = (uint8_t)brush->layer;
            cell->style = brush->style;
        }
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

void canvas_ellipse(struct canvas *canvas, struct sprite sprite, const struct brush *brush)
{
    const int height = canvas->box.rows * canvas->dots_down;
    const int right = sprite.x + sprite.width;
    for (int y = sprite.y > 0 ? sprite.y : 0; y < sprite.y + sprite.height && y < height; y++) {
        const int row = y - sprite.y;
        const int outer = inset(sprite, row);
        if (!brush->hollow) {
            draw_span(canvas, y, sprite.x + outer, right - outer, brush);
            continue;
        }
        /* The rim reaches in as far as the shorter neighbouring row, so that it has no gaps. */
        const int shorter = inset(sprite, 2 * row < sprite.height ? row - 1 : row + 1);
        const int inner = paint_clamp(shorter, outer + 1, sprite.width - outer);
        draw_span(canvas, y, sprite.x + outer, sprite.x + inner, brush);
        draw_span(canvas, y, right - inner, right - outer, brush);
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
    if (cell->layer == LAYER_TRAIL)
        return glyphs == GLYPHS_BLOCKS ? U'·' : bottom ? '.' : '\'';
    if (glyphs == GLYPHS_BLOCKS)
        return top && bottom ? U'█' : top ? U'▀' : U'▄';
    return cell->layer == LAYER_PEG && top && bottom ? '#' : (uint32_t)quadrants[cell->dots];
}

void canvas_paint(const struct canvas *canvas, struct cell_grid *grid, enum glyphs glyphs)
{
    const struct dot_cell *cell = canvas->cells;
    for (int row = 0; row < canvas->box.rows; row++)
        for (int column = 0; column < canvas->box.columns; column++, cell++)
            if (cell->dots != 0)
                paint_cell(grid, canvas->box.column + column, canvas->box.row + row,
                           glyph_of(cell, glyphs), cell->style);
}

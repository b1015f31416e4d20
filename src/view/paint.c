#include "view/paint.h"

#include <stdbool.h>
#include <string.h>

void paint_cell(struct cell_grid *grid, int column, int row, uint32_t glyph, struct style style)
{
    if (column >= 0 && column < grid->columns && row >= 0 && row < grid->rows)
        grid->cells[row * grid->columns + column] = (struct cell){glyph, style};
}

void paint_fill(struct cell_grid *grid, struct box box, uint32_t glyph, struct style style)
{
    for (int row = box.row; row < box.row + box.rows; row++)
        for (int column = box.column; column < box.column + box.columns; column++)
            paint_cell(grid, column, row, glyph, style);
}

void paint_frame(struct cell_grid *grid, struct box box, enum glyphs glyphs, struct style style)
{
    const bool ascii = glyphs == GLYPHS_ASCII;
    const int right = box.column + box.columns - 1;
    const int bottom = box.row + box.rows - 1;
    for (int column = box.column; column <= right; column++) {
        paint_cell(grid, column, box.row, ascii ? '-' : U'─', style);
        paint_cell(grid, column, bottom, ascii ? '-' : U'─', style);
    }
    for (int row = box.row; row <= bottom; row++) {
        paint_cell(grid, box.column, row, ascii ? '|' : U'│', style);
        paint_cell(grid, right, row, ascii ? '|' : U'│', style);
    }
    paint_cell(grid, box.column, box.row, ascii ? '+' : U'┌', style);
    paint_cell(grid, right, box.row, ascii ? '+' : U'┐', style);
    paint_cell(grid, box.column, bottom, ascii ? '+' : U'└', style);
    paint_cell(grid, right, bottom, ascii ? '+' : U'┘', style);
}

int paint_text(struct cell_grid *grid, int column, int row, int width, const char *text,
               struct style style)
{
    for (; *text != '\0' && width > 0; text++, width--)
        paint_cell(grid, column++, row, *text >= ' ' && *text <= '~' ? (uint32_t)*text : '?',
                   style);
    return column;
}

int paint_width(const char *text)
{
    return (int)strlen(text);
}

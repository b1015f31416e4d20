/* Puts glyphs and text on a grid. Whatever falls outside it is left out. */
#ifndef VIEW_PAINT_H
#define VIEW_PAINT_H

#include "view/cell_grid.h"

#include <math.h>

struct box {
    int column, row;
    int columns, rows;
};

void paint_cell(struct cell_grid *grid, int column, int row, uint32_t glyph, struct style style);
void paint_fill(struct cell_grid *grid, struct box box, uint32_t glyph, struct style style);

/* Lines along the box's outermost cells. */
void paint_frame(struct cell_grid *grid, struct box box, enum glyphs glyphs, struct style style);

/* At most `width` columns of ASCII, with '?' for any other byte. Returns the next column. */
int paint_text(struct cell_grid *grid, int column, int row, int width, const char *text,
               struct style style);

int paint_width(const char *text);

static inline int paint_clamp(int value, int least, int most)
{
    return value > most ? (most > least ? most : least) : value < least ? least : value;
}

/* Bounded far outside any screen, and well inside an int. */
static inline int paint_round(float value)
{
    return value > 1e8F ? 100000000 : value > -1e8F ? (int)floorf(value + 0.5F) : -100000000;
}

#endif

/* Dots within cells, turned into braille, half blocks or ASCII. */
#ifndef VIEW_CANVAS_H
#define VIEW_CANVAS_H

#include "view/projection.h"

/* A cell has one colour, so a higher layer takes it over. */
enum layer { LAYER_NONE, LAYER_TRAIL, LAYER_PEG, LAYER_BALL, LAYER_STEERED };

struct brush {
    enum layer layer;
    struct style style;
    bool hollow;
    bool alone; /* wipes lower layers' dots from its cells, which would lose it its shape */
};

struct canvas {
    struct box box;
    int dots_across, dots_down;
    struct dot_cell *cells;
    size_t capacity;
};

/* Clears it, and gives it the size of the projection's inside. */
void canvas_begin(struct canvas *canvas, const struct projection *projection);
void canvas_free(struct canvas *canvas);

/* The ellipse that fills the sprite. */
void canvas_ellipse(struct canvas *canvas, struct sprite sprite, const struct brush *brush);

/* Paints the cells that have dots. */
void canvas_paint(const struct canvas *canvas, struct cell_grid *grid, enum glyphs glyphs);

/* The braille character for a cell's dots: bit 2 * row + column. */
uint32_t canvas_braille(unsigned dots);

#endif

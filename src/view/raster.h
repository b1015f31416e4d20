/* Paints primitives as anti-aliased, shaded pixels. */
#ifndef VIEW_RASTER_H
#define VIEW_RASTER_H

#include "view/primitive.h"

/* The colours are premultiplied by alpha. */
struct rgba {
    uint8_t red, green, blue, alpha;
};

/* A part of the screen. Zero it before the first raster_begin(). */
struct raster {
    struct rect rect;
    struct rgba *pixels; /* row by row */
    size_t capacity;
    /* For formats with a palette: a ball gets only a few shades, and an edge one blend. */
    bool few_colors;
};

/* Covers `rect`, which is not empty, with one colour; all zeroes is transparent. */
void raster_begin(struct raster *raster, struct rect rect, struct rgba background);
void raster_free(struct raster *raster);

/* Paints over what is there, as far as it lies within the raster. */
void raster_draw(struct raster *raster, const struct primitive *primitive);

/* By the screen's coordinates. */
static inline struct rgba *raster_pixel(const struct raster *raster, int x, int y)
{
    const struct rect rect = raster->rect;
    return &raster->pixels[(size_t)(y - rect.top) * (size_t)(rect.right - rect.left) +
                           (size_t)(x - rect.left)];
}

#endif

/* Pixels by the kitty protocol: balls as sprites, and the rest as tiles under and over them. */
#ifndef TERM_GRAPHICS_KITTY_H
#define TERM_GRAPHICS_KITTY_H

#include "term/graphics/kitty_sprites.h"

enum { KITTY_UNDER, KITTY_OVER, KITTY_LAYERS };

/* Zeroed, it needs a reset. */
struct kitty {
    struct kitty_sprites sprites;
    struct layer layers[KITTY_LAYERS];
    struct raster raster;
    size_t resume_at; /* among the sprites and then the tiles, so that each gets its turn */
};

/* The terminal has no image, and the surface may have a new size. */
void kitty_reset(struct kitty *kitty, const struct surface *surface);
void kitty_free(struct kitty *kitty);

void kitty_want(struct kitty *kitty, const struct primitives *primitives);

/* Adds what brings the terminal nearer to that. False if `out` reached `limit` first. */
bool kitty_draw(struct kitty *kitty, size_t limit, struct buffer *out);

#endif

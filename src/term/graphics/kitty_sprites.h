/* Balls by the kitty protocol: one image for each colour and size, sent once and then moved. */
#ifndef TERM_GRAPHICS_KITTY_SPRITES_H
#define TERM_GRAPHICS_KITTY_SPRITES_H

#include "term/buffer.h"
#include "term/graphics/layer.h"

/* They use the image numbers up to this, and this z-index. */
enum { KITTY_MAX_SPRITES = 512, KITTY_SPRITE_Z = 1 };

struct kitty_sprite;

/* Zeroed, the terminal has none of them. */
struct kitty_sprites {
    struct kitty_sprite *items;
    size_t count, capacity;
};

void kitty_sprites_free(struct kitty_sprites *sprites);

/* Starts a picture without any ball. */
void kitty_sprites_begin(struct kitty_sprites *sprites);

/* False if it cannot be a sprite: it is no ball or large peg, is too large, or would cover text. */
bool kitty_sprites_add(struct kitty_sprites *sprites, const struct primitive *ball,
                       const struct surface *surface);

bool kitty_sprites_is_steered(const struct kitty_sprites *sprites, size_t index);

/* Moves the balls of one sprite. False if `out` reached `limit` first; it then resumes there. */
bool kitty_sprites_draw(struct kitty_sprites *sprites, size_t index, const struct surface *surface,
                        size_t limit, struct buffer *out);

#endif

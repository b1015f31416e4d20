#include "term/graphics/kitty_sprites.h"

#include "base/memory.h"
#include "term/graphics/kitty_codec.h"

#include <stdlib.h>
#include <string.h>

#define MAX_RADIUS_PX 400.0F
/* A zoomed picture moves its pegs too, and large ones are costly as tiles. */
#define MIN_PEG_RADIUS_PX 12.0F
#define RADIUS_STEPS_PER_PX 4.0F
/* A terminal short of room silently drops images, so larger ones are not kept once out of use. */
#define KEPT_RADIUS_PX 48.0F

/* All zeroes is nowhere. */
struct position {
    struct rect whole, visible;
};

/* The Nth ball that looks like a sprite is its placement N. */
struct slot {
    struct position wanted, shown;
};

struct kitty_sprite {
    struct primitive ball; /* centred on 0,0 */
    bool sent;
    struct slot *slots;
    size_t wanted_count, slot_count, capacity;
    size_t resume_at;
};

void kitty_sprites_free(struct kitty_sprites *sprites)
{
    for (size_t i = 0; i < sprites->count; i++)
        free(sprites->items[i].slots);
    free(sprites->items);
    *sprites = (struct kitty_sprites){0};
}

void kitty_sprites_begin(struct kitty_sprites *sprites)
{
    for (size_t i = 0; i < sprites->count; i++)
        sprites->items[i].wanted_count = 0;
}

static bool look_alike(const struct primitive *a, const struct primitive *b)
{
    return a->radius == b->radius && a->role == b->role && a->opacity == b->opacity &&
           a->color.red == b->color.red && a->color.green == b->color.green &&
           a->color.blue == b->color.blue;
}

/* NULL if all are in use. */
static struct kitty_sprite *sprite_of(struct kitty_sprites *sprites, const struct primitive *ball)
{
    const bool full = sprites->count == KITTY_MAX_SPRITES;
    struct kitty_sprite *spare = NULL;
    for (size_t i = 0; i < sprites->count; i++) {
        struct kitty_sprite *sprite = &sprites->items[i];
        if (look_alike(&sprite->ball, ball))
            return sprite;
        if (sprite->slot_count == 0 && (full || sprite->ball.radius > KEPT_RADIUS_PX))
            spare = sprite;
    }
    if (!spare && full)
        return NULL;
    if (!spare) {
        sprites->items =
            memory_reserve(sprites->items, &sprites->capacity, sprites->count + 1, sizeof *spare);
        spare = &sprites->items[sprites->count++];
        *spare = (struct kitty_sprite){0};
    }
    spare->ball = *ball;
    spare->sent = false;
    return spare;
}

bool kitty_sprites_add(struct kitty_sprites *sprites, const struct primitive *ball,
                       const struct surface *surface)
{
    const bool large_peg = ball->kind == PRIMITIVE_DOME && ball->radius >= MIN_PEG_RADIUS_PX;
    if ((ball->kind != PRIMITIVE_SPHERE && !large_peg) || ball->radius > MAX_RADIUS_PX)
        return false;
    struct primitive centred = *ball;
    centred.at = centred.to = (struct point){0, 0};
    centred.radius = roundf(ball->radius * RADIUS_STEPS_PER_PX) / RADIUS_STEPS_PER_PX;
    const int half = (int)ceilf(centred.radius);
    centred.clip = (struct rect){-half, -half, half, half};

    const int x = (int)lroundf(ball->at.x), y = (int)lroundf(ball->at.y);
    const struct rect whole = {x - half, y - half, x + half, y + half};
    const struct rect visible = rect_intersection(whole, ball->clip);
    if (rect_is_empty(visible) || surface_hides_any(surface, surface_cells(surface, visible)))
        return false;
    struct kitty_sprite *sprite = sprite_of(sprites, &centred);
    if (!sprite)
        return false;
    if (sprite->wanted_count == sprite->slot_count) {
        sprite->slots = memory_reserve(sprite->slots, &sprite->capacity, sprite->slot_count + 1,
                                       sizeof *sprite->slots);
        sprite->slots[sprite->slot_count++] = (struct slot){0};
    }
    sprite->slots[sprite->wanted_count++].wanted = (struct position){whole, visible};
    return true;
}

bool kitty_sprites_is_steered(const struct kitty_sprites *sprites, size_t index)
{
    return sprites->items[index].ball.role == ROLE_STEERED;
}

static void transmit(struct kitty_sprite *sprite, unsigned image, struct buffer *out)
{
    struct raster raster = {0};
    raster_begin(&raster, sprite->ball.clip, (struct rgba){0});
    raster_draw(&raster, &sprite->ball);
    kitty_codec_transmit(image, &raster, raster.rect, out);
    raster_free(&raster);
    sprite->sent = true;
}

bool kitty_sprites_draw(struct kitty_sprites *sprites, size_t index, const struct surface *surface,
                        size_t limit, struct buffer *out)
{
    struct kitty_sprite *sprite = &sprites->items[index];
    const unsigned image = (unsigned)index + 1;
    for (; sprite->resume_at < sprite->slot_count; sprite->resume_at++) {
        struct slot *slot = &sprite->slots[sprite->resume_at];
        const unsigned number = (unsigned)sprite->resume_at + 1;
        const bool wanted = sprite->resume_at < sprite->wanted_count;
        const struct position position = wanted ? slot->wanted : (struct position){0};
        if (memcmp(&position, &slot->shown, sizeof position) == 0)
            continue;
        if (out->length >= limit)
            return false;
        if (wanted && !sprite->sent)
            transmit(sprite, image, out);
        if (wanted)
            kitty_codec_place(&(struct kitty_placement){image, number, position.whole,
                                                        position.visible, KITTY_SPRITE_Z},
                              &surface->format, out);
        else
            kitty_codec_remove(image, number, out);
        slot->shown = position;
    }
    sprite->resume_at = 0;
    while (sprite->slot_count > sprite->wanted_count &&
           rect_is_empty(sprite->slots[sprite->slot_count - 1].shown.visible))
        sprite->slot_count--;
    return true;
}

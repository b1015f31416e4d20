#include "view/walls.h"

/* The share of its life for which a flash is thick. */
#define THICK_UNTIL 0.5F

/* By wall: left, right, top, bottom. Each hugs the side of its cell that faces the world. */
static const uint32_t thin[] = {U'▕', U'▏', U'▁', U'▔'};
static const uint32_t thick[] = {U'▐', U'▌', U'▄', U'▀'};

/* The cells of a wall that lie beside `span`. */
static struct box beside(struct box inside, struct box span, int wall)
{
    switch ((enum hit)(1 << wall)) {
    case HIT_LEFT:
        return (struct box){inside.column - 1, span.row, 1, span.rows};
    case HIT_RIGHT:
        return (struct box){inside.column + inside.columns, span.row, 1, span.rows};
    case HIT_TOP:
        return (struct box){span.column, inside.row - 1, span.columns, 1};
    default:
        return (struct box){span.column, inside.row + inside.rows, span.columns, 1};
    }
}

static struct box cells_of(const struct projection *projection, struct sprite sprite)
{
    const int column = sprite.x / projection->dots_across;
    const int row = sprite.y / projection->dots_down;
    return (struct box){projection->inside.column + column, projection->inside.row + row,
                        (sprite.x + sprite.width - 1) / projection->dots_across - column + 1,
                        (sprite.y + sprite.height - 1) / projection->dots_down - row + 1};
}

static uint32_t flash_glyph(enum glyphs glyphs, int wall, float age)
{
    if (glyphs == GLYPHS_ASCII)
        return age < THICK_UNTIL ? '#' : '*';
    return glyphs == GLYPHS_BRAILLE && age >= THICK_UNTIL ? thin[wall] : thick[wall];
}

void walls_draw(struct cell_grid *grid, const struct projection *projection, enum glyphs glyphs,
                const struct palette *palette, const struct effects *effects, int64_t time_us)
{
    if (!projection->walled)
        return;
    const struct box inside = projection->inside;
    if (glyphs == GLYPHS_BRAILLE) {
        /* A box-drawing line runs through mid-cell, which would leave a gap before the ball. */
        for (int wall = 0; wall < 4; wall++)
            paint_fill(grid, beside(inside, inside, wall), thin[wall], palette->wall);
    } else {
        const struct box outside = {inside.column - 1, inside.row - 1, inside.columns + 2,
                                    inside.rows + 2};
        paint_frame(grid, outside, glyphs, palette->wall);
    }

    for (size_t i = 0; i < EFFECTS_MAX_FLASHES; i++) {
        const float age = effects_flash_age(effects, i, time_us);
        if (age >= 1)
            continue;
        const struct flash *flash = &effects->flashes[i];
        const struct point centre = {flash->impact.x, flash->impact.y};
        const struct box span =
            cells_of(projection, projection_ball(projection, centre, flash->radius));
        for (int wall = 0; wall < 4; wall++)
            if (flash->impact.hit == (enum hit)(1 << wall))
                paint_fill(grid, beside(inside, span, wall), flash_glyph(glyphs, wall, age),
                           palette->flash);
    }
}

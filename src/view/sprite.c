#include "view/sprite.h"

#include <math.h>

/* Lifts the classic ball at 80x24 from 4.48 dots to 5, the smallest sprite that looks round. */
#define SPRITE_BIAS_DOTS 0.1F

/* Fonts vary; within this, one scale on both axes keeps small sprites symmetrical. */
#define SQUARE_TOLERANCE 0.15F

struct dots sprite_dots(const struct camera *camera, enum glyphs glyphs)
{
    const int across = glyphs == GLYPHS_BLOCKS ? 1 : 2, down = glyphs == GLYPHS_BRAILLE ? 4 : 2;
    const struct point scale = {(float)(camera->box.columns * across) / camera->size.x,
                                (float)(camera->box.rows * down) / camera->size.y};
    const float mean = (scale.x + scale.y) / 2;
    const bool square = fabsf(scale.x / scale.y - 1) < SQUARE_TOLERANCE;
    return (struct dots){camera, across, down, scale, square ? (struct point){mean, mean} : scale};
}

static int diameter_dots(float radius, float dots_per_px)
{
    const int dots = paint_round(2 * radius * dots_per_px + SPRITE_BIAS_DOTS);
    return dots > 1 ? dots : 1;
}

/* Spreads the ball's travel over the sprite's, so that both end at the walls. */
static int offset_dots(float centre, float radius, float size, int spare_dots)
{
    const float travel = size - 2 * radius;
    if (travel <= 0)
        return spare_dots / 2;
    return paint_clamp(paint_round((centre - radius) / travel * (float)spare_dots), 0, spare_dots);
}

struct sprite sprite_of_ball(const struct dots *dots, struct point centre, float radius)
{
    const int across = dots->camera->box.columns * dots->across;
    const int down = dots->camera->box.rows * dots->down;
    struct sprite sprite = {
        .width = paint_clamp(diameter_dots(radius, dots->sprite_per_px.x), 1, across),
        .height = paint_clamp(diameter_dots(radius, dots->sprite_per_px.y), 1, down),
    };
    sprite.x = offset_dots(centre.x, radius, dots->camera->size.x, across - sprite.width);
    sprite.y = offset_dots(centre.y, radius, dots->camera->size.y, down - sprite.height);
    return sprite;
}

struct sprite sprite_of_circle(const struct dots *dots, struct point centre, float radius)
{
    struct sprite sprite = {
        .width = diameter_dots(radius, dots->sprite_per_px.x),
        .height = diameter_dots(radius, dots->sprite_per_px.y),
    };
    sprite.x = paint_round(centre.x * dots->per_px.x - (float)sprite.width / 2);
    sprite.y = paint_round(centre.y * dots->per_px.y - (float)sprite.height / 2);
    return sprite;
}

#include "view/picture.h"

#include "game/measure.h"

#include <math.h>

/* The hottest colour starts at about twice the mean speed. */
#define HEAT_STEPS_PER_MEAN 2.5

enum { AIM_DOTS = 12 };

static void add_trail(struct draw_list *list, const struct effects *effects, int64_t time_us,
                      const struct palette *palette)
{
    for (size_t i = 0; i < EFFECTS_MAX_SPARKS; i++) {
        const float age = effects_spark_age(effects, i, time_us);
        /* Some go out early, so that the trail thins even without colour. */
        if (age >= 1 - 0.15F * (float)(i % 4))
            continue;
        const struct spark *spark = &effects->sparks[i];
        const struct point at = {spark->start.x + spark->drift.x * age,
                                 spark->start.y + spark->drift.y * age};
        draw_disc(list, ROLE_TRAIL, palette->fade[(int)(age * PALETTE_FADES)], at, 0)->age = age;
    }
}

static struct style heat_of(const struct palette *palette, const struct ball *ball, double mean)
{
    const double speed = hypot((double)ball->dx, (double)ball->dy);
    const double step = mean > 0 ? speed / mean * HEAT_STEPS_PER_MEAN : 0;
    return palette->heat[step < PALETTE_HUES ? (int)step : PALETTE_HUES - 1];
}

static void add_others(struct draw_list *list, const struct game *game,
                       const struct palette *palette, enum color_by color_by)
{
    const struct world *world = &game->world;
    const double mean_speed = color_by == COLOR_BY_SPEED ? measure_totals(world).mean_speed : 0;
    /* Where colour does not set the steered ball apart, it is the only solid one. */
    const bool hollow = palette->plain_ball.foreground == palette->ball.foreground;
    for (size_t i = 0; i < world->ball_count; i++) {
        const struct ball *ball = &world->balls[i];
        const struct point centre = {ball->x, ball->y};
        const struct style style = color_by == COLOR_BY_BALL    ? palette->hue[i % PALETTE_HUES]
                                   : color_by == COLOR_BY_SPEED ? heat_of(palette, ball, mean_speed)
                                                                : palette->plain_ball;
        if (i != game->steered)
            draw_disc(list, ROLE_BALL, style, centre, ball->radius)->hollow = hollow;
    }
}

void picture_game(struct draw_list *list, const struct game *game, const struct effects *effects,
                  const struct palette *palette, enum color_by color_by, bool flashes)
{
    const struct world *world = &game->world;
    add_trail(list, effects, game->time_us, palette);
    for (size_t i = 0; i < world->peg_count; i++) {
        const struct peg *peg = &world->pegs[i];
        draw_disc(list, ROLE_OBSTACLE, palette->peg, (struct point){peg->x, peg->y}, peg->radius);
    }
    add_others(list, game, palette, color_by);

    const struct ball *ball = &world->balls[game->steered];
    struct point centre = {ball->x, ball->y};
    effects_unseen_touch(effects, game->steered, &centre);
    struct draw_item *steered = draw_disc(list, ROLE_STEERED, palette->ball, centre, ball->radius);
    /* Alone, it is always at the mean, so a kick sets the scale. */
    if (world->ball_count == 1 && color_by == COLOR_BY_SPEED)
        steered->style = heat_of(palette, ball, fmax((double)game->setup->speed / 2, 1));

    const float right = world->rules.width, bottom = world->rules.height;
    const struct point corners[] = {{0, 0}, {right, 0}, {right, bottom}, {0, bottom}};
    for (int i = 0; i < 4; i++)
        draw_line(list, ROLE_WALL, palette->wall, corners[i], corners[(i + 1) % 4]);
    for (size_t i = 0; flashes && i < EFFECTS_MAX_FLASHES; i++) {
        const float age = effects_flash_age(effects, i, game->time_us);
        const struct flash *flash = &effects->flashes[i];
        if (age < 1)
            draw_line(list, ROLE_FLASH, palette->flash, flash->from, flash->to)->age = age;
    }
}

void picture_aim(struct draw_list *list, struct point from, struct point to, float radius,
                 struct style style)
{
    draw_disc(list, ROLE_OBSTACLE, style, from, radius)->hollow = true;
    for (int i = 1; i <= AIM_DOTS; i++) {
        const float along = (float)i / AIM_DOTS;
        const struct point at = {from.x + (to.x - from.x) * along,
                                 from.y + (to.y - from.y) * along};
        draw_disc(list, ROLE_OBSTACLE, style, at, 0);
    }
}

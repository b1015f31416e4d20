#include "view/arena.h"

#include "game/measure.h"

#include <math.h>

/* In a crowd of single dots, the steered ball is drawn this large to be found. */
#define STEERED_LEAST_DOTS 3.0F

/* The hottest colour starts at about twice the mean speed. */
#define HEAT_STEPS_PER_MEAN 2.5

enum { AIM_DOTS = 12 };

static void draw_trail(struct canvas *canvas, const struct arena *arena)
{
    for (size_t i = 0; i < EFFECTS_MAX_SPARKS; i++) {
        const float age = effects_spark_age(arena->effects, i, arena->game->time_us);
        /* Some go out early, so that the trail thins even without colour. */
        if (age >= 1 - 0.15F * (float)(i % 4))
            continue;
        const struct spark *spark = &arena->effects->sparks[i];
        const struct point at = {spark->start.x + spark->drift.x * age,
                                 spark->start.y + spark->drift.y * age};
        const struct brush brush = {.layer = LAYER_TRAIL,
                                    .style = arena->palette->fade[(int)(age * PALETTE_FADES)]};
        canvas_ellipse(canvas, projection_circle(arena->projection, at, 0), &brush);
    }
}

static void draw_pegs(struct canvas *canvas, const struct arena *arena)
{
    const struct world *world = &arena->game->world;
    const struct brush brush = {.layer = LAYER_PEG, .style = arena->palette->peg};
    for (size_t i = 0; i < world->peg_count; i++) {
        const struct peg *peg = &world->pegs[i];
        const struct point centre = {peg->x, peg->y};
        canvas_ellipse(canvas, projection_circle(arena->projection, centre, peg->radius), &brush);
    }
}

static struct style heat_of(const struct arena *arena, const struct ball *ball, double mean_speed)
{
    const double speed = hypot((double)ball->dx, (double)ball->dy);
    const double step = mean_speed > 0 ? speed / mean_speed * HEAT_STEPS_PER_MEAN : 0;
    return arena->palette->heat[step < PALETTE_HUES ? (int)step : PALETTE_HUES - 1];
}

static void draw_others(struct canvas *canvas, const struct arena *arena, double mean_speed)
{
    const struct world *world = &arena->game->world;
    const struct palette *palette = arena->palette;
    struct brush brush = {.layer = LAYER_BALL, .style = palette->plain_ball};
    /* Where colour does not set the steered ball apart, it is the only solid one. */
    brush.hollow = palette->plain_ball.foreground == palette->ball.foreground;
    for (size_t i = 0; i < world->ball_count; i++) {
        const struct ball *ball = &world->balls[i];
        if (i == arena->game->steered)
            continue;
        if (arena->color_by == COLOR_BY_BALL)
            brush.style = palette->hue[i % PALETTE_HUES];
        else if (arena->color_by == COLOR_BY_SPEED)
            brush.style = heat_of(arena, ball, mean_speed);
        const struct point centre = {ball->x, ball->y};
        canvas_ellipse(canvas, projection_ball(arena->projection, centre, ball->radius), &brush);
    }
}

static void draw_steered(struct canvas *canvas, const struct arena *arena)
{
    const struct game *game = arena->game;
    const struct ball *ball = &game->world.balls[game->steered];
    const struct projection *projection = arena->projection;
    struct point centre = {ball->x, ball->y};
    effects_unseen_touch(arena->effects, game->steered, &centre);

    struct brush brush = {.layer = LAYER_STEERED, .style = arena->palette->ball};
    float radius = ball->radius;
    if (game->world.ball_count > 1) {
        const float least = STEERED_LEAST_DOTS / 2 / projection->sprite_dots_per_px.x;
        brush.alone = radius < least;
        radius = fmaxf(radius, least);
    } else if (arena->color_by == COLOR_BY_SPEED) {
        /* Alone, it is always at the mean, so a kick sets the scale. */
        brush.style = heat_of(arena, ball, fmax((double)game->setup->speed / 2, 1));
    }
    canvas_ellipse(canvas, projection_ball(projection, centre, radius), &brush);
}

void arena_draw(struct canvas *canvas, const struct arena *arena)
{
    const bool by_speed = arena->color_by == COLOR_BY_SPEED;
    draw_trail(canvas, arena);
    draw_pegs(canvas, arena);
    draw_others(canvas, arena, by_speed ? measure_totals(&arena->game->world).mean_speed : 0);
    draw_steered(canvas, arena);
}

void arena_draw_aim(struct canvas *canvas, const struct arena *arena, struct point from,
                    struct point to)
{
    const struct brush brush = {.layer = LAYER_PEG, .style = arena->palette->text, .hollow = true};
    const float radius = arena->game->setup->radius;
    canvas_ellipse(canvas, projection_ball(arena->projection, from, radius), &brush);
    for (int i = 1; i <= AIM_DOTS; i++) {
        const float along = (float)i / AIM_DOTS;
        const struct point at = {from.x + (to.x - from.x) * along,
                                 from.y + (to.y - from.y) * along};
        canvas_ellipse(canvas, projection_circle(arena->projection, at, 0), &brush);
    }
}

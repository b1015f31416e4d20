#include "view/picture.h"

#include "game/measure.h"
#include "view/symbols.h"

/* The hottest colour starts at about twice the mean speed. */
#define HEAT_STEPS_PER_MEAN 2.5F

/* An arrow is as long as the way that its ball would go in this many ticks. */
#define ARROW_TICKS 40.0F

/* More arrows than this hide the balls, so then only the steered ball has one. */
enum { MAX_ARROWS = 200 };

/* A mean speed from this many balls is good enough for colours. */
enum { SPEED_SAMPLES = 1024 };

/* With fewer things than this in sight, a zoomed view needs dots to show that it moves. */
enum { FEW_THINGS = 12, GRID_DOTS_DOWN = 4 };

static void add_sparks(const struct picture *picture)
{
    for (size_t i = 0; i < EFFECTS_MAX_SPARKS && i < picture->effects->sparks_made; i++) {
        const float age = effects_spark_age(picture->effects, i, picture->game->time_us);
        /* Some go out early, so that the trail thins even without colour. */
        if (age < 0 || age >= 1 - 0.15F * (float)(i % 4))
            continue;
        const struct spark *spark = &picture->effects->sparks[i];
        const struct point at = {spark->start.x + spark->drift.x * age,
                                 spark->start.y + spark->drift.y * age};
        const struct style style = picture->palette->fade[(int)(age * PALETTE_FADES)];
        draw_disc(picture->list, ROLE_TRAIL, style, at, 0)->age = age;
    }
}

static float speed_of(const struct ball *ball)
{
    return sqrtf(ball->dx * ball->dx + ball->dy * ball->dy);
}

static float mean_speed(const struct game *game)
{
    const struct world *world = &game->world;
    /* Alone, a ball is always at the mean, so a kick sets the scale. */
    if (world->ball_count <= 1)
        return fmaxf(game->setup->speed / 2, 1);
    float sum = 0, count = 0;
    for (size_t i = 0; i < world->ball_count; i += 1 + world->ball_count / SPEED_SAMPLES) {
        sum += speed_of(&world->balls[i]);
        count++;
    }
    return sum / count;
}

static struct style style_of(const struct picture *picture, const struct ball *ball, float mean)
{
    const struct palette *palette = picture->palette;
    const bool steered = ball->number == picture->game->steered;
    if (picture->look->color_by == COLOR_BY_SPEED &&
        (!steered || picture->game->world.ball_count == 1)) {
        const float step = mean > 0 ? speed_of(ball) / mean * HEAT_STEPS_PER_MEAN : 0;
        return palette->heat[step < PALETTE_HUES ? (int)step : PALETTE_HUES - 1];
    }
    if (steered)
        return palette->ball;
    const bool by_ball = picture->look->color_by == COLOR_BY_BALL;
    return palette_own(palette, ball->color,
                       by_ball ? palette->hue[ball->number % PALETTE_HUES] : palette->plain_ball);
}

/* From its rim, where the ball does not hide it. */
static void add_arrow(struct draw_list *list, const struct ball *ball, struct style style)
{
    const float speed = speed_of(ball);
    if (speed == 0)
        return;
    const struct point rim = {ball->x + ball->dx / speed * ball->radius,
                              ball->y + ball->dy / speed * ball->radius};
    symbols_arrow(list, ROLE_MARK, style, rim,
                  (struct point){rim.x + ball->dx * ARROW_TICKS, rim.y + ball->dy * ARROW_TICKS});
}

static void add_balls(const struct picture *picture)
{
    struct draw_list *list = picture->list;
    const struct game *game = picture->game;
    const struct look *look = picture->look;
    const struct palette *palette = picture->palette;
    const float mean = look->color_by == COLOR_BY_SPEED ? mean_speed(game) : 0;
    /* Where colour does not set the steered ball apart, it is the only solid one. */
    const bool hollow =
        game_steered(game) != NULL && palette->plain_ball.foreground == palette->ball.foreground;
    const bool with_paths = look->trail && look->trail_ticks > 0;
    for (size_t i = 0; i < game->world.ball_count; i++) {
        const struct ball *ball = &game->world.balls[i];
        const bool steered = ball->number == game->steered;
        struct point centre = {ball->x, ball->y};
        if (with_paths && (steered || game->world.ball_count <= PATHS_MAX_BALLS))
            paths_draw(picture->paths, list, game, ball, look->trail_ticks,
                       style_of(picture, ball, mean));
        if (ball->has_string && camera_shows(&list->camera, centre, ball->string.length))
            draw_line(list, ROLE_GUIDE, palette->faint, centre,
                      (struct point){ball->string.x, ball->string.y});
        if (!camera_shows(&list->camera, centre, ball->radius) || world_is_leaving(&game->world, i))
            continue;
        const struct style style = style_of(picture, ball, mean);
        if (look->vectors && (steered || list->crowd <= MAX_ARROWS))
            add_arrow(list, ball, style);
        if (steered)
            effects_unseen_touch(picture->effects, (uint32_t)i, &centre);
        struct draw_item *disc =
            draw_disc(list, steered ? ROLE_STEERED : ROLE_BALL, style, centre, ball->radius);
        disc->hollow = hollow && !steered;
        disc->number = ball->number;
    }
}

static void add_grid(const struct picture *picture)
{
    const struct camera *camera = &picture->list->camera;
    const float step = fmaxf(camera->size.y, camera->size.x / 2) / GRID_DOTS_DOWN;
    const struct point first = {(floorf(camera->origin.x / step) + 0.5F) * step,
                                (floorf(camera->origin.y / step) + 0.5F) * step};
    for (int row = 0; row <= GRID_DOTS_DOWN; row++) {
        for (int column = 0; column <= 2 * GRID_DOTS_DOWN; column++) {
            const struct point at = {first.x + (float)column * step, first.y + (float)row * step};
            if (camera_shows(camera, at, 0))
                draw_disc(picture->list, ROLE_TRAIL, picture->palette->faint, at, 0);
        }
    }
}

static void add_walls(const struct picture *picture)
{
    static const enum hit walls[] = {HIT_TOP, HIT_RIGHT, HIT_BOTTOM, HIT_LEFT};
    const struct point size = picture->list->camera.world_size;
    const struct point corners[] = {{0, 0}, {size.x, 0}, size, {0, size.y}};
    for (int i = 0; i < 4; i++)
        if (camera_shows_wall(&picture->list->camera, walls[i]))
            draw_line(picture->list, ROLE_WALL, picture->palette->wall, corners[i],
                      corners[(i + 1) % 4]);
}

static void add_fixture(const struct picture *picture, const struct fixture *fixture)
{
    struct draw_list *list = picture->list;
    const struct palette *palette = picture->palette;
    const struct point at = {fixture->x, fixture->y};
    const int16_t color = fixture->material.color;
    switch (fixture->kind) {
    case FIXTURE_LINE:
        if (camera_shows(&list->camera, at,
                         fmaxf(fabsf(fixture->x2 - at.x), fabsf(fixture->y2 - at.y))))
            draw_line(list, ROLE_OBSTACLE, palette_own(palette, color, palette->line), at,
                      (struct point){fixture->x2, fixture->y2});
        break;
    case FIXTURE_ARC:
        symbols_arc(list, ROLE_OBSTACLE, palette_own(palette, color, palette->line), at,
                    fixture->radius, fixture->arc.from, fixture->arc.sweep);
        break;
    case FIXTURE_DRAIN:
        symbols_drain(list, ROLE_GUIDE, palette->drain, at, fixture->radius, fixture->drained);
        break;
    case FIXTURE_SOURCE:
        symbols_source(list, ROLE_GUIDE, palette_own(palette, color, palette->source), at,
                       fixture->radius, (struct point){fixture->source.dx, fixture->source.dy});
        break;
    case FIXTURE_ATTRACTOR:
        symbols_attractor(list, ROLE_GUIDE, palette->sun, at, fixture->strength);
        break;
    case FIXTURE_LABEL:
        if (camera_shows(&list->camera, at, 0))
            draw_text(list, ROLE_MARK, palette->text, at, fixture->text);
        break;
    case FIXTURE_KINDS:
        break;
    }
}

static void add_things(const struct picture *picture)
{
    const struct world *world = &picture->game->world;
    const struct palette *palette = picture->palette;
    for (size_t i = 0; i < world->peg_count; i++) {
        const struct peg *peg = &world->pegs[i];
        const struct point centre = {peg->x, peg->y};
        if (camera_shows(&picture->list->camera, centre, peg->radius))
            draw_disc(picture->list, ROLE_OBSTACLE,
                      palette_own(palette, peg->material.color, palette->peg), centre, peg->radius);
    }
    for (int kind = 0; kind < FIXTURE_KINDS; kind++)
        for (size_t i = 0; i < world->fixtures.of[kind].count; i++)
            add_fixture(picture, &world->fixtures.of[kind].items[i]);
}

/* How many of them a picture of this size holds on average. */
static size_t in_sight(const struct camera *camera, size_t count)
{
    const float share =
        camera->size.x / camera->world_size.x * camera->size.y / camera->world_size.y;
    return (size_t)lroundf((float)count * share);
}

void picture_game(const struct picture *picture)
{
    struct draw_list *list = picture->list;
    const struct world *world = &picture->game->world;
    /* Even if the others are seldom in sight, the steered ball is not alone. */
    list->crowd = in_sight(&list->camera, world->ball_count);
    if (list->crowd < 2 && world->ball_count > 1)
        list->crowd = 2;
    add_sparks(picture);
    add_things(picture);
    add_balls(picture);
    if (picture->look->vectors && world->ball_count > 1)
        draw_text(list, ROLE_MARK, picture->palette->strong, measure_centre_of_mass(world), "X");
    if (picture->look->zoom > 1 &&
        list->crowd + in_sight(&list->camera, world->peg_count) < FEW_THINGS)
        add_grid(picture);
    add_walls(picture);
}

void picture_flashes(const struct picture *picture)
{
    for (size_t i = 0; i < EFFECTS_MAX_FLASHES; i++) {
        const float age = effects_flash_age(picture->effects, i, picture->game->time_us);
        const struct flash *flash = &picture->effects->flashes[i];
        if (age >= 0 && age < 1 && camera_shows_wall(&picture->list->camera, flash->impact.hit))
            draw_line(picture->list, ROLE_FLASH, picture->palette->flash, flash->from, flash->to)
                ->age = age;
    }
}

void picture_aim(const struct picture *picture, struct point from, struct point to)
{
    const struct style style = picture->palette->text;
    draw_disc(picture->list, ROLE_MARK, style, from, picture->game->setup->radius)->hollow = true;
    symbols_arrow(picture->list, ROLE_MARK, style, from, to);
}

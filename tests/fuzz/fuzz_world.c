/*
 * Any bytes as a world and what is done to it, within the ranges of the options. Every ball must
 * stay inside and finite, and vector instructions must change no bit.
 */
#include "game/game.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_TICKS = 40, MOST_SCATTERED = 24 };

/* A wedged ball makes thousands of impacts in a tick, and a run that slow finds nothing more. */
enum { MOST_IMPACTS = 1000 };

struct input {
    const uint8_t *bytes;
    size_t left;
};

static void require(bool holds)
{
    if (!holds)
        abort();
}

static unsigned next_byte(struct input *input)
{
    if (input->left == 0)
        return 0;
    input->left--;
    return *input->bytes++;
}

/* Few enough values that balls often share a spot or a line. */
static float next_even(struct input *input, float low, float high)
{
    return low + (high - low) * fminf((float)next_byte(input) / 240, 1);
}

/* As often tiny as large. */
static float next_scale(struct input *input, float low, float high)
{
    return fminf(low * powf(high / low, next_even(input, 0, 1)), high);
}

static float next_signed(struct input *input, float most)
{
    const float sign = (float)(next_byte(input) % 3) - 1;
    return sign * next_scale(input, 1e-7F, most);
}

static struct point next_place(struct input *input, const struct world_rules *rules)
{
    const float x = next_even(input, 0, rules->width);
    return (struct point){x, next_even(input, 0, rules->height)};
}

static struct point next_velocity(struct input *input)
{
    const float dx = next_signed(input, WORLD_MAX_SPEED_PX);
    return (struct point){dx, next_signed(input, WORLD_MAX_SPEED_PX)};
}

static struct point next_size(struct input *input)
{
    const float width = next_scale(input, 1, WORLD_MAX_SIDE_PX);
    return (struct point){width, next_scale(input, 1, WORLD_MAX_SIDE_PX)};
}

static float next_radius(struct input *input, const struct world_rules *rules)
{
    return next_scale(input, 0.1F, fminf(rules->width, rules->height) / 2);
}

static struct setup next_setup(struct input *input)
{
    const struct point size = next_size(input);
    struct setup setup = {.rules = {size.x, size.y, 1, 0, 1}, .tick_ms = 5, .slow = 1};
    setup.radius = next_radius(input, &setup.rules);
    setup.position = next_place(input, &setup.rules);
    setup.speed = next_scale(input, 0.01F, WORLD_MAX_SPEED_PX);
    setup.thrust = setup.speed / 100;
    setup.scatter_total = 1 + next_byte(input) % MOST_SCATTERED;
    setup.scatter_speed = fabsf(next_signed(input, WORLD_MAX_SPEED_PX));
    return setup;
}

static struct thing next_thing(struct input *input, const struct world_rules *rules)
{
    const struct point place = next_place(input, rules), velocity = next_velocity(input);
    const float radius = next_radius(input, rules);
    const float mass = next_scale(input, 1e-6F, 1e12F);
    if (next_byte(input) % 2 == 0)
        return (struct thing){THING_PEG, .x = place.x, .y = place.y,
                              .radius = next_scale(input, 0.1F, 50000)};
    return (struct thing){THING_BALL,       .x = place.x,     .y = place.y, .dx = velocity.x,
                          .dy = velocity.y, .radius = radius, .mass = mass};
}

static struct command next_command(struct input *input, const struct world_rules *rules)
{
    struct command command = {.kind = (enum command_kind)(next_byte(input) % COMMAND_SLOW)};
    switch (command.kind) {
    case COMMAND_DRAG:
    case COMMAND_REMOVE_PEG:
    case COMMAND_REMOVE:
        command.point = next_place(input, rules);
        break;
    case COMMAND_FLING:
        command.point = next_velocity(input);
        break;
    case COMMAND_SELECT:
        command.index = next_byte(input);
        break;
    case COMMAND_RESIZE:
        command.point = next_size(input);
        break;
    case COMMAND_ADD:
        command.thing = next_thing(input, rules);
        break;
    case COMMAND_GRAVITY:
        command.value = next_signed(input, 100);
        break;
    case COMMAND_FRICTION:
    case COMMAND_RESTITUTION:
        command.value = next_even(input, command.kind == COMMAND_FRICTION ? 0.001F : 0, 1);
        break;
    default:
        command.direction = (enum direction)(next_byte(input) % DIRECTION_COUNT);
    }
    return command;
}

static void require_sound(const struct world *world)
{
    for (size_t i = 0; i < world->ball_count; i++) {
        const struct ball *ball = &world->balls[i];
        require(ball->x >= ball->radius && ball->x <= world->rules.width - ball->radius);
        require(ball->y >= ball->radius && ball->y <= world->rules.height - ball->radius);
        require(isfinite(ball->dx) && isfinite(ball->dy));
    }
    for (size_t i = 0; i < world->impact_count; i++) {
        const struct impact *impact = &world->impacts[i];
        require(impact->ball < world->ball_count && isfinite(impact->x) && isfinite(impact->y));
        require(impact->speed > 0 && isfinite(impact->speed));
    }
}

static uint64_t play(struct input input, bool allows_vectors)
{
    const struct setup setup = next_setup(&input);
    struct game game = {0};
    game_load(&game, &setup);
    size_t impacts = 0;
    while (input.left > 0 && game.tick < MOST_TICKS && impacts < MOST_IMPACTS) {
        const struct command command = next_command(&input, &game.world.rules);
        game_apply(&game, &command);
        world_allow_vectors(&game.world, allows_vectors);
        for (unsigned ticks = next_byte(&input) % 16; ticks > 0 && impacts < MOST_IMPACTS;
             ticks--) {
            game_advance(&game, game.tick + 1);
            require_sound(&game.world);
            impacts += game.world.cut_short ? MOST_IMPACTS : game.world.impacts_total;
        }
    }
    const uint64_t hash = world_hash(&game.world);
    game_free(&game);
    return hash;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const struct input input = {data, size};
    require(play(input, true) == play(input, false));
    return 0;
}

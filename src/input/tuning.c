#include "input/tuning.h"

#include "base/memory.h"

/* Rungs rather than a fixed step: these act by ratio, and a way back to 0 or 1 must be exact. */
static const float gravities[] = {-1,     -0.5F, -0.25F, -0.1F, -0.05F, -0.025F, -0.01F, -0.005F, 0,
                                  0.005F, 0.01F, 0.025F, 0.05F, 0.1F,   0.25F,   0.5F,   1};
static const float frictions[] = {0.9F, 0.95F, 0.98F, 0.99F, 0.995F, 0.998F, 0.999F, 1};
static const float restitutions[] = {0, 0.1F, 0.25F, 0.5F, 0.7F, 0.8F, 0.9F, 0.95F, 0.99F, 1};
static const float slows[] = {1, 2, 4, 8, 16, 32, COMMAND_MAX_SLOW};

static float next_rung(const float *rungs, size_t count, float value, int step)
{
    for (size_t i = 0; i < count; i++) {
        const float rung = rungs[step > 0 ? i : count - 1 - i];
        if (step > 0 ? rung > value : rung < value)
            return rung;
    }
    return value;
}

struct command tuning_step(const struct game *game, enum command_kind kind, int step)
{
    const struct world_rules *rules = &game->world.rules;
    struct command command = {.kind = kind};
    if (kind == COMMAND_GRAVITY)
        command.value = next_rung(gravities, COUNT_OF(gravities), rules->gravity, step);
    else if (kind == COMMAND_FRICTION)
        command.value = next_rung(frictions, COUNT_OF(frictions), rules->friction, step);
    else if (kind == COMMAND_RESTITUTION)
        command.value = next_rung(restitutions, COUNT_OF(restitutions), rules->restitution, step);
    else
        command.value = next_rung(slows, COUNT_OF(slows), game->slow, step);
    return command;
}

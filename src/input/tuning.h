/* The steps by which gravity, friction, restitution and slow motion are tuned in play. */
#ifndef INPUT_TUNING_H
#define INPUT_TUNING_H

#include "game/game.h"

/*
 * The command that moves a value one rung up (`step` 1) or down (-1). `kind` is COMMAND_GRAVITY,
 * COMMAND_FRICTION, COMMAND_RESTITUTION or COMMAND_SLOW. Past the last rung the value stays.
 */
struct command tuning_step(const struct game *game, enum command_kind kind, int step);

#endif

/* Which ways the steered ball is being pushed, and for how much longer. */
#ifndef GAME_THRUSTERS_H
#define GAME_THRUSTERS_H

#include "scene/command.h"

struct thruster {
    bool held;
    uint32_t ticks_held;
    uint32_t burst_ticks; /* left of a tap, where taps thrust */
};

struct thrusters {
    struct thruster towards[DIRECTION_COUNT];
};

/* -1, 0 or 1 on each axis. */
struct point thrusters_unit(enum direction direction);

/* The way that the next tick is pushed: -1, 0 or 1 on each axis. */
struct point thrusters_heading(const struct thrusters *thrusters);

bool thrusters_bursting(const struct thrusters *thrusters);
void thrusters_count_tick(struct thrusters *thrusters);

#endif

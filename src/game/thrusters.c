#include "game/thrusters.h"

struct point thrusters_unit(enum direction direction)
{
    static const struct point units[DIRECTION_COUNT] = {
        [DIRECTION_LEFT] = {-1, 0},
        [DIRECTION_RIGHT] = {1, 0},
        [DIRECTION_UP] = {0, -1},
        [DIRECTION_DOWN] = {0, 1},
    };
    return units[direction];
}

struct point thrusters_heading(const struct thrusters *thrusters)
{
    struct point heading = {0, 0};
    for (enum direction way = 0; way < DIRECTION_COUNT; way++) {
        if (thrusters->towards[way].held || thrusters->towards[way].burst_ticks > 0) {
            heading.x += thrusters_unit(way).x;
            heading.y += thrusters_unit(way).y;
        }
    }
    return heading;
}

bool thrusters_bursting(const struct thrusters *thrusters)
{
    for (enum direction way = 0; way < DIRECTION_COUNT; way++)
        if (thrusters->towards[way].burst_ticks > 0)
            return true;
    return false;
}

void thrusters_count_tick(struct thrusters *thrusters)
{
    for (enum direction way = 0; way < DIRECTION_COUNT; way++) {
        struct thruster *thruster = &thrusters->towards[way];
        if (thruster->held)
            thruster->ticks_held++;
        if (thruster->burst_ticks > 0)
            thruster->burst_ticks--;
    }
}

/* Everything that shapes a run. Two runs with the same setup and commands are the same bits. */
#ifndef GAME_SETUP_H
#define GAME_SETUP_H

#include "game/command.h"

struct setup {
    struct world_rules rules;
    float tick_ms;
    float slow;
    float speed;
    float thrust;
    float radius;
    struct point position, velocity; /* of ball 0 */

    struct ball *balls; /* from ball 1; a radius or mass of 0 stands for the default */
    size_t ball_count;
    struct peg *pegs;
    size_t peg_count;

    uint32_t scatter_total;
    float scatter_speed;
    uint64_t seed;

    struct timed_command *script; /* by tick, and within a tick as written */
    size_t script_length;
};

#endif

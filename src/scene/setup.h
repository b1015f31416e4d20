/* Everything that shapes a run. Two runs with the same setup and commands are the same bits. */
#ifndef SCENE_SETUP_H
#define SCENE_SETUP_H

#include "scene/command.h"

struct setup {
    uint32_t format;
    struct world_rules rules;
    float tick_ms;
    float slow;
    float speed;
    float thrust;
    float radius;
    struct point position, velocity; /* of ball 0 */

    struct thing *things; /* in the order written; the balls among them count from 1 */
    size_t thing_count;
    size_t kind_counts[THING_KINDS];

    uint32_t scatter_total;
    float scatter_speed;
    uint64_t seed;

    struct timed_command *script; /* by tick, and within a tick as written */
    size_t script_length;
};

#endif

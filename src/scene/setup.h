/* Everything that shapes a run. Two runs with the same setup and commands are the same bits. */
#ifndef SCENE_SETUP_H
#define SCENE_SETUP_H

#include "scene/command.h"

struct message;

struct setup {
    uint32_t format;
    const char *title, *caption; /* or NULL; safe to show, and never freed */
    struct world_rules rules;
    float tick_ms;
    float slow;
    float speed;
    float thrust;
    float radius;
    struct point position, velocity; /* of ball 0 */
    float mass;                      /* of ball 0, or 0 for the default */
    bool no_player;                  /* there is no ball 0, and the others still count from 1 */

    struct thing *things; /* in the order written; the balls among them count from 1 */
    size_t thing_count, thing_capacity;
    size_t kind_counts[THING_KINDS];
    size_t filled_balls; /* in all the fills */

    uint32_t scatter_total;
    float scatter_speed;
    uint64_t seed;

    struct timed_command *script; /* by tick, and within a tick as written */
    size_t script_length;
};

/* The copy has lists of its own. */
void setup_copy(struct setup *copy, const struct setup *setup);
void setup_free(struct setup *setup);

/* At the end of the list. False, with the reason, if it is one too many. */
bool setup_add(struct setup *setup, const struct thing *thing, struct message *why);
void setup_remove(struct setup *setup, size_t first, size_t count);

#endif

#include "scene/setup.h"

#include "base/memory.h"
#include "scene/kinds.h"

#include <stdlib.h>
#include <string.h>

static void *copy_of(const void *items, size_t count, size_t size)
{
    return count > 0 ? memcpy(memory_resize(NULL, count, size), items, count * size) : NULL;
}

void setup_copy(struct setup *copy, const struct setup *setup)
{
    *copy = *setup;
    copy->things = copy_of(setup->things, setup->thing_count, sizeof *setup->things);
    copy->thing_capacity = setup->thing_count;
    copy->script = copy_of(setup->script, setup->script_length, sizeof *setup->script);
}

void setup_free(struct setup *setup)
{
    free(setup->things);
    free(setup->script);
    *setup = (struct setup){0};
}

static size_t balls_filled_by(const struct thing *thing)
{
    return thing->kind == THING_FILL ? thing->count : 0;
}

bool setup_add(struct setup *setup, const struct thing *thing, struct message *why)
{
    const struct kind *kind = &kinds[thing->kind];
    const size_t balls = !setup->no_player + setup->kind_counts[THING_BALL] + setup->filled_balls;
    if (balls + (thing->kind == THING_BALL) + balls_filled_by(thing) > WORLD_MAX_BALLS) {
        message_add(why, "too many balls; the limit is %d, ball 0 included", WORLD_MAX_BALLS);
        return false;
    }
    if (setup->kind_counts[thing->kind] == kind->limit) {
        message_add(why, "too many %ss; the limit is %zu", kind->name, kind->limit);
        return false;
    }
    const struct thing added = *thing; /* which may lie in the list that is about to move */
    setup->kind_counts[added.kind]++;
    setup->filled_balls += balls_filled_by(&added);
    setup->things =
        memory_reserve(setup->things, &setup->thing_capacity, setup->thing_count + 1, sizeof added);
    setup->things[setup->thing_count++] = added;
    return true;
}

void setup_remove(struct setup *setup, size_t first, size_t count)
{
    if (count == 0)
        return;
    struct thing *things = setup->things + first;
    for (size_t i = 0; i < count; i++) {
        setup->kind_counts[things[i].kind]--;
        setup->filled_balls -= balls_filled_by(&things[i]);
    }
    setup->thing_count -= count;
    memmove(things, things + count, (setup->thing_count - first) * sizeof *things);
}

/*
 * A scene as one list of things that can be found, changed and removed. Ball 0, which a scene holds
 * as settings, has an index of its own.
 */
#ifndef INPUT_PARTS_H
#define INPUT_PARTS_H

#include "input/handle.h"
#include "scene/setup.h"
#include "scene/words.h"

#define PARTS_NONE SIZE_MAX
#define PARTS_PLAYER (SIZE_MAX - 1)

struct part {
    size_t index; /* into the scene's things, or one of the two above */
    enum handle handle;
};

bool parts_has(const struct setup *scene, size_t index);
struct thing parts_get(const struct setup *scene, size_t index);

/* Moves a ball or a source clear of the walls. */
void parts_keep_inside(const struct setup *scene, struct thing *thing);

/*
 * Replaces a thing, or with PARTS_NONE adds one. False, with the reason and the scene unchanged, if
 * a file could not hold the result.
 */
bool parts_put(struct setup *scene, size_t index, const struct thing *thing, struct message *why);

void parts_remove(struct setup *scene, size_t index);

/*
 * The nearest handle within `reach`, or else the nearest body. Of equals, the thing at the index
 * `preferred` wins, and then the later one.
 */
struct part parts_find(const struct setup *scene, struct point point, float reach,
                       size_t preferred);

/* The handle after this one (`step` 1) or before it (-1), through all things and round again. */
struct part parts_next(const struct setup *scene, struct part part, int step);

#endif

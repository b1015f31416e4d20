/* What the user changed in a running world, carried over into the scene that it began as. */
#ifndef INPUT_EDITS_H
#define INPUT_EDITS_H

#include "scene/setup.h"

/*
 * An added thing starts where it was put, and a removed ball is left out wherever it had got to.
 * Returns how many things were added or removed.
 */
size_t edits_apply(struct setup *scene, const struct command *edits, size_t count);

/* Of all that building can change, so that a scene can be known again. */
uint64_t edits_fingerprint(const struct setup *scene);

#endif

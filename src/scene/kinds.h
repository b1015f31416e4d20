/* Each kind of thing: its name, how it is written, and how many a scene may hold. */
#ifndef SCENE_KINDS_H
#define SCENE_KINDS_H

#include "scene/syntax.h"
#include "scene/thing.h"

struct kind {
    const char *name;
    const struct syntax *syntax;
    size_t limit;
};

extern const struct kind kinds[THING_KINDS];

#endif

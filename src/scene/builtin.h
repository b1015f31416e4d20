/* The files in scenes/, compiled in. */
#ifndef SCENE_BUILTIN_H
#define SCENE_BUILTIN_H

#include <stddef.h>

struct builtin_scene {
    const char *name;
    const char *summary; /* the file's first line, a comment */
    const unsigned char *text;
    size_t length;
};

extern const struct builtin_scene builtin_scenes[];
extern const size_t builtin_scene_count;

/* NULL if there is none, and so the name is a file's. */
const struct builtin_scene *builtin_find(const char *name);

#endif

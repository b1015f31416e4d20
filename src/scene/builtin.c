#include "scene/builtin.h"

#include <string.h>

const struct builtin_scene *builtin_find(const char *name)
{
    for (size_t i = 0; i < builtin_scene_count; i++)
        if (strcmp(builtin_scenes[i].name, name) == 0)
            return &builtin_scenes[i];
    return NULL;
}

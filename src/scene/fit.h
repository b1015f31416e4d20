/* Whether the things that were placed by hand fit the world. */
#ifndef SCENE_FIT_H
#define SCENE_FIT_H

#include "scene/setup.h"
#include "scene/words.h"

/* Each returns false with the reason. */
bool fit_size(const struct world_rules *rules, float radius, struct message *why);
bool fit_place(const struct world_rules *rules, struct point place, float radius,
               struct message *why);
bool fit_in_world(const struct setup *setup, const struct thing *thing, struct message *why);

/* For a thing that no parser has seen: whether a scene that holds it would load. */
bool fit_thing(const struct setup *setup, const struct thing *thing, struct message *why);

struct point fit_inside(const struct world_rules *rules, struct point place, float radius);

/* How far right and down the world must reach to hold it. For a round obstacle, its centre. */
struct point fit_extent(const struct setup *setup, const struct thing *thing);

#endif

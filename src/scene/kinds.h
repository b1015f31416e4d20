/* Each kind of thing: its name, how it is written, and how many a scene may hold. */
#ifndef SCENE_KINDS_H
#define SCENE_KINDS_H

#include "scene/syntax.h"
#include "scene/thing.h"

/* The `name=value` words after a thing's numbers. */
enum property {
    PROPERTY_RADIUS,
    PROPERTY_MASS,
    PROPERTY_RESTITUTION,
    PROPERTY_PITCH,
    PROPERTY_COLOR,
    PROPERTY_SPEED,
    PROPERTY_STRING,
    PROPERTY_COUNT,
};

struct property_row {
    const char *name;
    const struct syntax *syntax; /* or NULL for a colour */
    uint8_t given;               /* its bit of enum thing_given, if it has one */
};

struct kind {
    const char *name;
    const struct syntax *syntax;
    unsigned properties; /* a bit for each enum property */
    size_t limit;
};

extern const struct kind kinds[THING_KINDS];
extern const struct property_row properties[PROPERTY_COUNT];

static inline bool kind_has(enum thing_kind kind, enum property property)
{
    return (kinds[kind].properties >> property & 1) != 0;
}

/* What follows the kind's name. On failure `why` says what is allowed. */
bool thing_parse(enum thing_kind kind, const char *text, struct thing *thing, struct message *why);

/* It reads back as the same bits. */
void thing_write(const struct thing *thing, enum spacing spacing, struct message *out);

/* "radius, mass or color"; nothing for a kind that has none. */
void kind_list_properties(enum thing_kind kind, struct message *out);

#endif

/* Values made of numbers, such as X,Y,RADIUS, with their ranges. Options and actions share them. */
#ifndef SCENE_SYNTAX_H
#define SCENE_SYNTAX_H

#include "scene/words.h"

enum { SYNTAX_MAX_FIELDS = 6 };

struct field {
    const char *name; /* NULL after the last */
    float min, max;
    size_t offset; /* of its float, in whatever holds the value */
    bool excludes_min;
};

struct syntax {
    char separator;
    size_t required; /* fields; any further ones are optional, and 0 when left out */
    struct field fields[SYNTAX_MAX_FIELDS + 1];
};

extern const struct syntax syntax_world, syntax_tick, syntax_slow, syntax_friction, syntax_speed,
    syntax_radius, syntax_place, syntax_velocity, syntax_gravity, syntax_restitution, syntax_ball,
    syntax_peg;

/* On failure `why` says what is allowed. */
bool syntax_parse(const struct syntax *syntax, const char *text, void *value, struct message *why);
void syntax_write(const struct syntax *syntax, const void *value, struct message *out);

/* "X,Y,DX,DY[,RADIUS[,MASS]]" */
void syntax_spell(const struct syntax *syntax, struct message *out);

/* "0 to 1" for a single number, else "DX and DY -10000 to 10000" and so on. */
void syntax_describe(const struct syntax *syntax, struct message *out);

#endif

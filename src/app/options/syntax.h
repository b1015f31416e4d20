/* Values made of numbers, such as X,Y,RADIUS, with their ranges. Options and actions share them. */
#ifndef APP_OPTIONS_SYNTAX_H
#define APP_OPTIONS_SYNTAX_H

#include "app/options/words.h"

enum { SYNTAX_MAX_FIELDS = 6 };

struct field {
    const char *name;
    float min, max;
    bool excludes_min;
};

struct syntax {
    char separator;
    size_t required; /* fields; any further ones are optional, and 0 when left out */
    const struct field *fields[SYNTAX_MAX_FIELDS + 1];
};

extern const struct syntax syntax_world, syntax_tick, syntax_slow, syntax_friction, syntax_speed,
    syntax_radius, syntax_place, syntax_velocity, syntax_gravity, syntax_restitution, syntax_ball,
    syntax_peg, syntax_pitch;

/* `floats` is a float for each field, as in struct ball. On failure `why` says what is allowed. */
bool syntax_parse(const struct syntax *syntax, const char *text, void *floats, struct message *why);
void syntax_write(const struct syntax *syntax, const void *floats, struct message *out);

/* "X,Y,DX,DY[,RADIUS[,MASS]]" */
void syntax_spell(const struct syntax *syntax, struct message *out);

/* "0 to 1" for a single number, else "DX and DY -10000 to 10000" and so on. */
void syntax_describe(const struct syntax *syntax, struct message *out);

#endif

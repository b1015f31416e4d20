/* Values made of numbers, such as X,Y,RADIUS, with their ranges. Options and actions share them. */
#ifndef APP_SETTINGS_FORM_H
#define APP_SETTINGS_FORM_H

#include "app/settings/words.h"

enum { FORM_MAX_FIELDS = 6 };

struct field {
    const char *name;
    float min, max;
    bool excludes_min;
};

struct form {
    char separator;
    size_t required; /* fields; any further ones are optional, and 0 when left out */
    const struct field *fields[FORM_MAX_FIELDS + 1];
};

extern const struct form form_world, form_tick, form_slow, form_friction, form_speed, form_radius,
    form_place, form_velocity, form_gravity, form_restitution, form_ball, form_peg, form_pitch;

/* `floats` is a float for each field, as in struct ball. On failure `why` says what is allowed. */
bool form_parse(const struct form *form, const char *text, void *floats, struct phrase *why);
void form_write(const struct form *form, const void *floats, struct phrase *out);

/* "X,Y,DX,DY[,RADIUS[,MASS]]" */
void form_spell(const struct form *form, struct phrase *out);

/* "0 to 1" for a single number, else "DX and DY -10000 to 10000" and so on. */
void form_describe(const struct form *form, struct phrase *out);

#endif

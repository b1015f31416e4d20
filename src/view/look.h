/* The user's choices about how things are drawn. */
#ifndef VIEW_LOOK_H
#define VIEW_LOOK_H

#include "base/color.h"

#include <stdbool.h>

enum theme_id { THEME_DEFAULT, THEME_PAPER, THEME_NIGHT, THEME_AMBER, THEME_FELT, THEME_MONO };

enum color_by { COLOR_BY_NONE, COLOR_BY_BALL, COLOR_BY_SPEED };

struct look {
    enum theme_id theme;
    int16_t ball_color;
    enum color_by color_by;
    bool status;
    bool trail;
    bool stats;
};

#endif

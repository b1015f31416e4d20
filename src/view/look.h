/* The user's choices about how things are drawn. */
#ifndef VIEW_LOOK_H
#define VIEW_LOOK_H

#include <stdbool.h>
#include <stdint.h>

enum theme_id { THEME_DEFAULT, THEME_PAPER, THEME_NIGHT, THEME_AMBER, THEME_FELT, THEME_MONO };

enum color_by { COLOR_BY_NONE, COLOR_BY_BALL, COLOR_BY_SPEED };

enum { BALL_COLOR_OF_THEME = -2 };

struct look {
    enum theme_id theme;
    int16_t ball_color; /* 0 to 255 in xterm's palette, COLOR_DEFAULT or BALL_COLOR_OF_THEME */
    enum color_by color_by;
    bool status;
    bool trail;
    bool stats;
};

#endif

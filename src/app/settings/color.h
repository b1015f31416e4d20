/* A colour as people name it, turned into an index of xterm's palette. */
#ifndef APP_SETTINGS_COLOR_H
#define APP_SETTINGS_COLOR_H

#include "app/settings/words.h"

bool color_parse(const char *text, int16_t *color, struct phrase *why);
void color_describe(struct phrase *out);

#endif

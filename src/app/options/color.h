/* A colour as people name it, turned into an index of xterm's palette. */
#ifndef APP_OPTIONS_COLOR_H
#define APP_OPTIONS_COLOR_H

#include "scene/words.h"

bool color_parse(const char *text, int16_t *color, struct message *why);
void color_describe(struct message *out);

#endif

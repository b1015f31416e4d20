/* A colour as people name it, turned into an index of xterm's palette. */
#ifndef SCENE_COLOR_H
#define SCENE_COLOR_H

#include "scene/words.h"

bool color_parse(const char *text, int16_t *color, struct message *why);
void color_write(int16_t color, struct message *out);
void color_describe(struct message *out);

#endif

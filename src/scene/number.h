/* Decimal numbers, with a point in every locale, since the program never sets LC_NUMERIC. */
#ifndef SCENE_NUMBER_H
#define SCENE_NUMBER_H

#include "scene/words.h"

/*
 * Each reads a number and the blanks around it, and returns what follows; or NULL if there is no
 * number or it is too large to hold. NaN, infinity and hexadecimal are not numbers.
 */
const char *number_scan_float(const char *text, float *value);
const char *number_scan_whole(const char *text, uint64_t *value);

struct number_text {
    char text[24];
};

/* Short where it can be, and always read back as the same bits. */
struct number_text number_text(float value);

#endif

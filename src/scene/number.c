#include "scene/number.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Beyond this power of ten, plain notation would be mostly zeros. */
enum { PLAIN_MAX_EXPONENT = 9 };

const char *number_scan_whole(const char *text, uint64_t *value)
{
    text = words_skip_blanks(text);
    text += *text == '+';
    if (!words_is_digit(*text))
        return NULL;
    for (*value = 0; words_is_digit(*text); text++) {
        const unsigned digit = (unsigned)(*text - '0');
        if (*value > (UINT64_MAX - digit) / 10)
            return NULL;
        *value = *value * 10 + digit;
    }
    return words_skip_blanks(text);
}

const char *number_scan_float(const char *text, float *value)
{
    text = words_skip_blanks(text);
    char *end = NULL;
    *value = strtof(text, &end);
    const bool is_decimal = end > text && end <= text + strspn(text, "0123456789.+-eE");
    return is_decimal && isfinite(*value) ? words_skip_blanks(end) : NULL;
}

void number_write(struct message *out, float value)
{
    char text[32];
    int precision = FLT_DIG;
    do
        snprintf(text, sizeof text, "%.*g", precision++, (double)value);
    while (precision <= FLT_DECIMAL_DIG && strtof(text, NULL) != value);

    const size_t digits = strcspn(text, "e");
    const long exponent = text[digits] == 'e' ? strtol(text + digits + 1, NULL, 10) : 0;
    if (exponent == 0)
        message_add(out, "%s", text);
    else if (exponent > 0 && exponent <= PLAIN_MAX_EXPONENT)
        message_add(out, "%.0f", (double)value);
    else
        message_add(out, "%.*se%ld", (int)digits, text, exponent);
}

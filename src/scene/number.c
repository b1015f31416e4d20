#include "scene/number.h"

#include <errno.h>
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
    char *end = NULL;
    errno = 0;
    *value = strtoull(text, &end, 10);
    return errno == 0 ? words_skip_blanks(end) : NULL;
}

const char *number_scan_float(const char *text, float *value)
{
    text = words_skip_blanks(text);
    char *end = NULL;
    *value = strtof(text, &end);
    const bool is_decimal = end > text && end <= text + strspn(text, "0123456789.+-eE");
    return is_decimal && isfinite(*value) ? words_skip_blanks(end) : NULL;
}

struct number_text number_text(float value)
{
    struct number_text out;
    int precision = FLT_DIG;
    do
        snprintf(out.text, sizeof out.text, "%.*g", precision++, (double)value);
    while (precision <= FLT_DECIMAL_DIG && strtof(out.text, NULL) != value);

    char *mark = strchr(out.text, 'e');
    const int8_t exponent = (int8_t)(mark != NULL ? strtol(mark + 1, NULL, 10) : 0);
    if (exponent > 0 && exponent <= PLAIN_MAX_EXPONENT)
        snprintf(out.text, sizeof out.text, "%.0f", (double)value);
    else if (mark != NULL)
        snprintf(mark, sizeof "e-128", "e%d", exponent);
    return out;
}

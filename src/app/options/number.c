#include "app/options/number.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* More digits than any float, or any halfway point between two, takes to write exactly. */
enum { MAX_DIGITS = 160 };
enum { MAX_EXPONENT = 99999 };

/* Beyond these powers of ten, plain notation would be mostly zeros. */
enum { PLAIN_MIN_EXPONENT = -5, PLAIN_MAX_EXPONENT = 9 };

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

static const char *scan_exponent(const char *text, int *exponent)
{
    *exponent = 0;
    if (words_fold(*text) != 'e')
        return text;
    const bool negative = *++text == '-';
    text += negative || *text == '+';
    if (!words_is_digit(*text))
        return NULL;
    for (; words_is_digit(*text); text++)
        if (*exponent <= MAX_EXPONENT / 10)
            *exponent = *exponent * 10 + (*text - '0');
    *exponent = negative ? -*exponent : *exponent;
    return text;
}

static void write_exponent(char *out, int exponent)
{
    *out++ = 'e';
    *out++ = exponent < 0 ? '-' : '+';
    for (int place = MAX_EXPONENT + 1; place > 0; place /= 10)
        *out++ = (char)('0' + abs(exponent) / place % 10);
    *out = '\0';
}

/*
 * Most numbers are a whole number over a power of ten, both exact in a double. Their quotient is
 * off by less than DBL_EPSILON of itself, so it settles the float unless that much could tip it.
 */
static bool divide_out(const char *digits, int count, int exponent, float *size)
{
    if (count > DBL_DIG || exponent > 0 || exponent < -DBL_DIG)
        return false;
    int64_t whole = 0;
    int64_t power = 1;
    for (int i = 0; i < count; i++)
        whole = whole * 10 + (digits[i] - '0');
    for (int i = exponent; i < 0; i++)
        power *= 10;
    const double quotient = (double)whole / (double)power;
    *size = (float)(quotient * (1 - 4 * DBL_EPSILON));
    return *size == (float)(quotient * (1 + 4 * DBL_EPSILON));
}

/* The point is all that a locale changes, so strtof() is given 0.995 as 0995e-3. */
static float nearest_float(char *digits, int count, int exponent)
{
    float size = 0;
    if (divide_out(digits, count, exponent, &size))
        return size;
    write_exponent(digits + count, exponent);
    return strtof(digits, NULL);
}

const char *number_scan_float(const char *text, float *value)
{
    char digits[MAX_DIGITS + sizeof "e+000000"];
    int count = 0;
    int before_point = -1;
    text = words_skip_blanks(text);
    const bool negative = *text == '-';
    text += negative || *text == '+';
    for (; words_is_digit(*text) || (*text == '.' && before_point < 0); text++) {
        if (*text == '.')
            before_point = count;
        else if (count == MAX_DIGITS)
            return NULL;
        else
            digits[count++] = *text;
    }
    int exponent = 0;
    text = scan_exponent(text, &exponent);
    if (count == 0 || text == NULL)
        return NULL;
    const int decimals = before_point < 0 ? 0 : count - before_point;
    const float size = nearest_float(digits, count, exponent - decimals);
    *value = negative ? -size : size;
    return isfinite(size) ? words_skip_blanks(text) : NULL;
}

static void write_rounded(struct message *out, float value, int precision)
{
    char printed[48];
    snprintf(printed, sizeof printed, "%.*e", precision - 1, fabs((double)value));
    char digits[FLT_DECIMAL_DIG + 1] = "";
    int count = 0;
    const char *at = printed;
    for (; *at != 'e' && *at != '\0'; at++)
        if (words_is_digit(*at))
            digits[count++] = *at;
    while (count > 1 && digits[count - 1] == '0')
        digits[--count] = '\0';
    int exponent = 0;
    scan_exponent(at, &exponent);

    static const char zeros[] = "000000000";
    const char *sign = signbit(value) ? "-" : "";
    if (exponent < PLAIN_MIN_EXPONENT || exponent > PLAIN_MAX_EXPONENT)
        message_add(out, "%s%c%s%se%d", sign, digits[0], count > 1 ? "." : "", digits + 1,
                    exponent);
    else if (exponent < 0)
        message_add(out, "%s0.%.*s%s", sign, -exponent - 1, zeros, digits);
    else if (exponent + 1 >= count)
        message_add(out, "%s%s%.*s", sign, digits, exponent + 1 - count, zeros);
    else
        message_add(out, "%s%.*s.%s", sign, exponent + 1, digits, digits + exponent + 1);
}

void number_write(struct message *out, float value)
{
    const size_t start = out->length;
    for (int precision = FLT_DIG; precision <= FLT_DECIMAL_DIG; precision++) {
        out->length = start;
        write_rounded(out, value, precision);
        float again = 0;
        if (number_scan_float(out->text + start, &again) != NULL && again == value)
            return;
    }
}

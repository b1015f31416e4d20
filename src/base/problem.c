#include "base/problem.h"

#include <stdarg.h>
#include <stdio.h>

bool problem_set(struct problem *problem, const char *format, ...)
{
    /* One byte more than fits, so that a cut is marked. */
    char raw[sizeof problem->text + 1];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(raw, sizeof raw, format, arguments);
    va_end(arguments);
    text_printable(problem->text, sizeof problem->text, raw);
    return false;
}

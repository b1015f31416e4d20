/* A failure in words, handed up to whoever can show it. */
#ifndef BASE_PROBLEM_H
#define BASE_PROBLEM_H

#include "base/text.h"

#include <stdbool.h>

/* One line, without the program's name, always safe to print. */
struct problem {
    char text[1024];
};

/* Returns false, for `return problem_set(...)`. An argument may be the problem's own text. */
bool problem_set(struct problem *problem, const char *format, ...) PRINTF_LIKE(2, 3);

#endif

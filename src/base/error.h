/* A failure in words, handed up to whoever can show it. */
#ifndef BASE_ERROR_H
#define BASE_ERROR_H

#include "base/text.h"

#include <stdbool.h>

/* One line, without the program's name, always safe to print. */
struct error {
    char text[1024];
};

/* Returns false, for `return error_set(...)`. An argument may be the error's own text. */
bool error_set(struct error *error, const char *format, ...) PRINTF_LIKE(2, 3);

#endif

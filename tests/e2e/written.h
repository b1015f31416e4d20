/* For waiting on what a running game writes down. */
#ifndef TESTS_E2E_WRITTEN_H
#define TESTS_E2E_WRITTEN_H

#include "tests/support/bytes.h"

static inline bool written(const char *path, const char *text)
{
    struct bytes file = bytes_of_file(path);
    const bool found = bytes_count(&file, text) > 0;
    bytes_free(&file);
    return found;
}

#endif

/* For waiting on what a running game writes down. */
#ifndef TESTS_E2E_WRITTEN_H
#define TESTS_E2E_WRITTEN_H

#include "tests/support/bytes.h"

static inline bool written(const char *path, const char *text)
{
    return bytes_count_in_file(path, text) > 0;
}

#endif

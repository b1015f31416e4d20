/* A headless run from one line of options, as a user would type it in a shell. */
#ifndef TESTS_SUPPORT_HEADLESS_H
#define TESTS_SUPPORT_HEADLESS_H

#include "base/error.h"
#include "tests/support/process.h"

/* Gives up unless it exits with 0. */
struct process headless_process(const char *format, ...) PRINTF_LIKE(1, 2);

/* The same, for a run that writes only to files. It gives up on any message too. */
#define HEADLESS(...) headless_expect_quiet(headless_process(__VA_ARGS__))
void headless_expect_quiet(struct process run);

#endif

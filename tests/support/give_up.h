/* How the harness fails, in a test or a benchmark alike. */
#ifndef TESTS_SUPPORT_GIVE_UP_H
#define TESTS_SUPPORT_GIVE_UP_H

#include "base/clock.h"
#include "base/text.h"

#include <stdbool.h>

/* How long any wait lasts. Only there to end a hang: no test measures speed. */
#define PATIENCE_US (60 * US_PER_SECOND)

/* Prints the message and ends the process, leaving its scratch directory to be looked at. */
_Noreturn void give_up(const char *format, ...) PRINTF_LIKE(1, 2);
_Noreturn void give_up_with_errno(const char *what);

/* Tries the condition every few milliseconds. With a terminal to serve, use WAIT_UNTIL instead. */
#define AWAIT(condition)                                                                           \
    for (const int64_t since_us_ = clock_now_us(); !(condition);)                                  \
    give_up_or_nap(since_us_, #condition, __FILE__, __LINE__)
void give_up_or_nap(int64_t since_us, const char *condition, const char *file, int line);

/* For a system call that has no reason to fail. */
static inline void must(bool succeeded, const char *what)
{
    if (!succeeded)
        give_up_with_errno(what);
}

#endif

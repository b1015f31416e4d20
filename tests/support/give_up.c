#include "tests/support/give_up.h"

#include <errno.h>
#include <poll.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void give_up(const char *format, ...)
{
    fflush(stdout);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    _Exit(EXIT_FAILURE);
}

void give_up_with_errno(const char *what)
{
    give_up("%s: %s", what, strerror(errno));
}

void give_up_or_nap(int64_t since_us, const char *condition, const char *file, int line)
{
    enum { NAP_MS = 10 };
    if (clock_now_us() - since_us > PATIENCE_US)
        give_up("%s:%d: waited in vain for: %s", file, line, condition);
    poll(NULL, 0, NAP_MS);
}

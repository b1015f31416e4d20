#include "base/clock.h"

#include <limits.h>
#include <time.h>

int64_t clock_now_us(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * US_PER_SECOND + now.tv_nsec / 1000;
}

int clock_poll_timeout(int64_t deadline_us, int64_t now_us)
{
    if (deadline_us == CLOCK_NEVER)
        return -1;
    if (deadline_us <= now_us)
        return 0;
    /* Rounded up: waking early would spin through the last millisecond. */
    const int64_t wait_ms = (deadline_us - now_us - 1) / US_PER_MS + 1;
    return wait_ms > INT_MAX ? INT_MAX : (int)wait_ms;
}

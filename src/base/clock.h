/* Time is microseconds on the monotonic clock, in an int64_t. */
#ifndef BASE_CLOCK_H
#define BASE_CLOCK_H

#include <stdint.h>

#define US_PER_MS INT64_C(1000)
#define US_PER_SECOND INT64_C(1000000)
#define CLOCK_NEVER INT64_MAX

int64_t clock_now_us(void);

/* The poll() timeout that sleeps until the deadline has passed; -1 for CLOCK_NEVER. */
int clock_poll_timeout(int64_t deadline_us, int64_t now_us);

static inline int64_t clock_earlier(int64_t a_us, int64_t b_us)
{
    return a_us < b_us ? a_us : b_us;
}

static inline int64_t clock_later(int64_t a_us, int64_t b_us)
{
    return a_us > b_us ? a_us : b_us;
}

#endif

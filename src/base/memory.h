/* Allocation that does not return on failure: it says so and exits with status 1. */
#ifndef BASE_MEMORY_H
#define BASE_MEMORY_H

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

void *memory_zeroed(size_t count, size_t size);
void *memory_resize(void *items, size_t count, size_t size);

/* Makes room for `needed` items, doubling so that appending stays linear. */
void *memory_reserve(void *items, size_t *capacity, size_t needed, size_t size);

/* Runs before the message is printed, so that it lands on a restored terminal. */
void memory_on_exhaustion(void (*clean_up)(void));

#endif

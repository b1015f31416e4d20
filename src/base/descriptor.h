/* File descriptor chores. Each returns false and leaves errno set on failure. */
#ifndef BASE_DESCRIPTOR_H
#define BASE_DESCRIPTOR_H

#include <stdbool.h>
#include <stddef.h>

/* Carries on through signals and short writes. Safe in a signal handler. */
bool descriptor_write_all(int fd, const void *bytes, size_t length);

/* Non-blocking and close-on-exec: for descriptors that only this process uses. */
bool descriptor_make_private(int fd);

#endif

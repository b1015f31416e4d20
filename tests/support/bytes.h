/* A growing run of bytes. Start from {0}; after any append it ends in a NUL, like a string. */
#ifndef TESTS_SUPPORT_BYTES_H
#define TESTS_SUPPORT_BYTES_H

#include <stdbool.h>
#include <stddef.h>

struct bytes {
    char *data;
    size_t length, capacity;
};

void bytes_append(struct bytes *bytes, const void *more, size_t length);

/* Appends the result of one read(). False at the end of the file. */
bool bytes_read(struct bytes *bytes, int fd);

struct bytes bytes_of_file(const char *path);
void bytes_drop_front(struct bytes *bytes, size_t length);

/* How often `text` occurs. */
size_t bytes_count(const struct bytes *bytes, const char *text);
size_t bytes_count_in_file(const char *path, const char *text);

void bytes_free(struct bytes *bytes);

#endif

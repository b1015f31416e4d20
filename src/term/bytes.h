/* A growing run of bytes on their way to the terminal. */
#ifndef TERM_BYTES_H
#define TERM_BYTES_H

#include <stddef.h>

struct bytes {
    char *data;
    size_t length, capacity;
};

void bytes_add(struct bytes *bytes, const char *data, size_t length);
void bytes_add_text(struct bytes *bytes, const char *text);
void bytes_drop_front(struct bytes *bytes, size_t count);

#endif

/* A growing run of bytes on their way to the terminal. */
#ifndef TERM_BUFFER_H
#define TERM_BUFFER_H

#include <stddef.h>

struct buffer {
    char *data;
    size_t length, capacity;
};

void buffer_add(struct buffer *buffer, const char *data, size_t length);
void buffer_add_text(struct buffer *buffer, const char *text);
void buffer_drop_front(struct buffer *buffer, size_t count);

#endif

#include "term/buffer.h"

#include "base/memory.h"

#include <string.h>

void buffer_add(struct buffer *buffer, const char *data, size_t length)
{
    if (length == 0)
        return;
    buffer->data = memory_reserve(buffer->data, &buffer->capacity, buffer->length + length, 1);
    memcpy(buffer->data + buffer->length, data, length);
    buffer->length += length;
}

void buffer_add_text(struct buffer *buffer, const char *text)
{
    buffer_add(buffer, text, strlen(text));
}

void buffer_drop_front(struct buffer *buffer, size_t count)
{
    buffer->length -= count;
    if (buffer->length > 0)
        memmove(buffer->data, buffer->data + count, buffer->length);
}

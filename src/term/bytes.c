#include "term/bytes.h"

#include "base/memory.h"

#include <string.h>

void bytes_add(struct bytes *bytes, const char *data, size_t length)
{
    if (length == 0)
        return;
    bytes->data = memory_reserve(bytes->data, &bytes->capacity, bytes->length + length, 1);
    memcpy(bytes->data + bytes->length, data, length);
    bytes->length += length;
}

void bytes_add_text(struct bytes *bytes, const char *text)
{
    bytes_add(bytes, text, strlen(text));
}

void bytes_drop_front(struct bytes *bytes, size_t count)
{
    bytes->length -= count;
    if (bytes->length > 0)
        memmove(bytes->data, bytes->data + count, bytes->length);
}

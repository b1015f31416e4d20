#include "tests/support/bytes.h"

#include "base/memory.h"
#include "tests/support/give_up.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void bytes_append(struct bytes *bytes, const void *more, size_t length)
{
    bytes->data = memory_reserve(bytes->data, &bytes->capacity, bytes->length + length + 1, 1);
    if (length > 0)
        memcpy(bytes->data + bytes->length, more, length);
    bytes->length += length;
    bytes->data[bytes->length] = '\0';
}

bool bytes_read(struct bytes *bytes, int fd)
{
    char chunk[65536];
    const ssize_t length = read(fd, chunk, sizeof chunk);
    const bool open = length > 0 || (length < 0 && (errno == EINTR || errno == EAGAIN));
    bytes_append(bytes, chunk, length > 0 ? (size_t)length : 0);
    return open;
}

struct bytes bytes_of_file(const char *path)
{
    const int fd = open(path, O_RDONLY | O_CLOEXEC);
    must(fd != -1, path);
    struct bytes bytes = {0};
    while (bytes_read(&bytes, fd))
        continue;
    close(fd);
    return bytes;
}

void bytes_drop_front(struct bytes *bytes, size_t length)
{
    if (length == 0)
        return;
    bytes->length -= length;
    memmove(bytes->data, bytes->data + length, bytes->length + 1);
}

size_t bytes_count(const struct bytes *bytes, const char *text)
{
    const size_t length = strlen(text);
    size_t count = 0;
    for (size_t at = 0; at + length <= bytes->length; at++)
        count += memcmp(bytes->data + at, text, length) == 0;
    return count;
}

size_t bytes_count_in_file(const char *path, const char *text)
{
    struct bytes file = bytes_of_file(path);
    const size_t count = bytes_count(&file, text);
    bytes_free(&file);
    return count;
}

void bytes_free(struct bytes *bytes)
{
    free(bytes->data);
    *bytes = (struct bytes){0};
}

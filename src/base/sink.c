#include "base/sink.h"

#include "base/descriptor.h"
#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BATCH_BYTES = 1 << 14 };

void sink_open(struct sink *sink, int fd, const char *name)
{
    struct stat status;
    *sink = (struct sink){.fd = fd, .name = name};
    sink->seekable = fstat(fd, &status) == 0 && S_ISREG(status.st_mode) && status.st_size == 0 &&
                     (fcntl(fd, F_GETFL) & O_APPEND) == 0;
}

void sink_check(struct sink *sink, bool succeeded)
{
    if (!succeeded && !sink->failed)
        error_set(&sink->error, "cannot write %s: %s", sink->name, strerror(errno));
    sink->failed |= !succeeded;
}

bool sink_flush(struct sink *sink)
{
    sink_check(sink, !sink->failed && descriptor_write_all(sink->fd, sink->queue, sink->queued));
    sink->queued = 0;
    return !sink->failed;
}

void sink_write(struct sink *sink, const void *bytes, size_t length)
{
    sink->queue = memory_reserve(sink->queue, &sink->capacity, sink->queued + length, 1);
    memcpy(sink->queue + sink->queued, bytes, length);
    sink->queued += length;
    if (sink->queued >= BATCH_BYTES)
        sink_flush(sink);
}

void sink_skip(struct sink *sink, uint64_t length)
{
    if (sink_flush(sink))
        sink_check(sink, ftruncate(sink->fd, lseek(sink->fd, (off_t)length, SEEK_CUR)) == 0);
}

bool sink_close(struct sink *sink)
{
    sink_flush(sink);
    sink_check(sink, close(sink->fd) == 0 || errno == EINTR);
    free(sink->queue);
    return !sink->failed;
}

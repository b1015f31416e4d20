/* Buffered output that remembers its first failure and writes nothing after it, so has no gap. */
#ifndef BASE_SINK_H
#define BASE_SINK_H

#include "base/error.h"

struct sink {
    int fd;
    const char *name; /* for messages */
    bool seekable;    /* a file that began empty */
    char *queue;
    size_t queued, capacity;
    bool failed;
    struct error error;
};

/* Takes over `fd`. `name` must outlive the sink. */
void sink_open(struct sink *sink, int fd, const char *name);
bool sink_close(struct sink *sink);

void sink_write(struct sink *sink, const void *bytes, size_t length);

/* Zeros for a seekable sink, as a hole that takes neither time nor disk. */
void sink_skip(struct sink *sink, uint64_t length);

/* Costs nothing when nothing is queued. False once anything has failed. */
bool sink_flush(struct sink *sink);

/* Fails with errno, unless the call succeeded. */
void sink_check(struct sink *sink, bool succeeded);

#endif

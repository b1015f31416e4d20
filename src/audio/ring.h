/* A lock-free queue of clicks from one thread to one other. All zeros is an empty ring. */
#ifndef AUDIO_RING_H
#define AUDIO_RING_H

#include "audio/click.h"

#include <stdatomic.h>

enum { RING_CAPACITY = 64 };

struct ring {
    struct click clicks[RING_CAPACITY];
    atomic_uint pushed, popped; /* totals, which wrap; any thread may read them */
};

/* For the producer alone. False if full. */
bool ring_push(struct ring *ring, const struct click *click);

/* For the consumer alone. False if empty. */
bool ring_pop(struct ring *ring, struct click *click);

#endif

#include "audio/ring.h"

_Static_assert(ATOMIC_INT_LOCK_FREE == 2, "an audio callback must not take a lock");
_Static_assert((RING_CAPACITY & (RING_CAPACITY - 1)) == 0, "the slots must wrap with the totals");

bool ring_push(struct ring *ring, const struct click *click)
{
    const unsigned pushed = atomic_load_explicit(&ring->pushed, memory_order_relaxed);
    if (pushed - atomic_load_explicit(&ring->popped, memory_order_acquire) == RING_CAPACITY)
        return false;
    ring->clicks[pushed % RING_CAPACITY] = *click;
    atomic_store_explicit(&ring->pushed, pushed + 1, memory_order_release);
    return true;
}

bool ring_pop(struct ring *ring, struct click *click)
{
    const unsigned popped = atomic_load_explicit(&ring->popped, memory_order_relaxed);
    if (popped == atomic_load_explicit(&ring->pushed, memory_order_acquire))
        return false;
    *click = ring->clicks[popped % RING_CAPACITY];
    atomic_store_explicit(&ring->popped, popped + 1, memory_order_release);
    return true;
}

/*
 * Picks out the pairs of bodies that may touch. It works in single precision, eight at a time where
 * the processor can, and leaves the exact test to its caller. Both ways pick the same pairs.
 */
#ifndef SIM_SIEVE_H
#define SIM_SIEVE_H

#include "sim/body.h"

#include <stddef.h>

enum { SIEVE_LANES = 8 };

/* Copies of the bodies' lines, a column for each field. */
struct sieve {
    float *x, *y, *dx, *dy, *reach;
    uint32_t *body;
    bool use_vectors;
};

/* One row, to be tried against those from `begin` up to `end`. */
struct sieve_run {
    uint32_t probe, begin, end;
};

struct sieve_query {
    double from, until;
    bool wants_parting; /* pairs that touch count even if they are not approaching */
};

struct pair {
    uint32_t probe, other;
};

bool sieve_has_vectors(void);

/* Forgets the rows. */
void sieve_resize(struct sieve *sieve, size_t rows);
void sieve_free(struct sieve *sieve);

static inline void sieve_set(struct sieve *sieve, uint32_t row, const struct body *body)
{
    /* The reach grows by more than rounding to single precision can lose. */
    const double size = vector_extent(body->origin) + vector_extent(body->path);
    sieve->reach[row] = (float)(body_reach(body) + size * 0x1p-20);
    sieve->x[row] = (float)body->origin.x;
    sieve->y[row] = (float)body->origin.y;
    sieve->dx[row] = (float)body->path.x;
    sieve->dy[row] = (float)body->path.y;
}

/* Writes pairs of bodies to `found`, which needs room for one to spare, and counts them. */
size_t sieve_pick(const struct sieve *sieve, const struct sieve_query *query,
                  const struct sieve_run *runs, size_t run_count, struct pair *found);

#endif

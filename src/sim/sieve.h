/*
 * Picks out the bodies that a moving probe may touch. It works in single precision, eight at a
 * time where the processor can, and errs only by picking too many. Both ways pick the same ones.
 */
#ifndef SIM_SIEVE_H
#define SIM_SIEVE_H

#include "sim/body.h"

#include <stddef.h>

/* Copies of the bodies' lines, a column for each field. */
struct sieve {
    float *x, *y, *dx, *dy, *reach;
    uint32_t *body;
    bool use_vectors;
};

/* The rows from `begin` up to `end`. */
struct sieve_run {
    uint32_t begin, end;
};

bool sieve_has_vectors(void);

/* Forgets the rows. */
void sieve_resize(struct sieve *sieve, size_t rows);
void sieve_free(struct sieve *sieve);

/* The reach grows by more than rounding to single precision can lose. */
static inline float sieve_reach(const struct body *body)
{
    const double size = vector_extent(body->origin) + vector_extent(body->path);
    return (float)(body_reach(body) + size * 0x1p-20);
}

static inline void sieve_set(struct sieve *sieve, uint32_t row, const struct body *body)
{
    sieve->x[row] = (float)body->origin.x;
    sieve->y[row] = (float)body->origin.y;
    sieve->dx[row] = (float)body->path.x;
    sieve->dy[row] = (float)body->path.y;
    sieve->reach[row] = sieve_reach(body);
}

/* Writes the bodies that `probe` may touch between two times to `found`, and counts them. */
size_t sieve_pick(const struct sieve *sieve, const struct body *probe, double from, double until,
                  const struct sieve_run *runs, size_t run_count, uint32_t *found);

#endif

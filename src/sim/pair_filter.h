/*
 * Picks out the pairs of bodies that may touch. It works in single precision, eight at a time where
 * the processor can, and leaves the exact test to its caller. Both ways pick the same pairs.
 */
#ifndef SIM_PAIR_FILTER_H
#define SIM_PAIR_FILTER_H

#include "sim/body.h"

#include <stddef.h>

enum { PAIR_FILTER_LANES = 8 };

/* Copies of the bodies' lines, a column for each field. */
struct pair_filter {
    float *x, *y, *dx, *dy, *reach;
    uint32_t *body;
    bool use_vectors;
};

/* One row, to be tried against those from `begin` up to `end`. */
struct pair_filter_run {
    uint32_t probe, begin, end;
};

struct pair_filter_query {
    double from, until;
    bool wants_parting; /* pairs that touch count even if they are not approaching */
};

struct pair {
    uint32_t probe, other;
};

/* Forgets the rows. */
void pair_filter_resize(struct pair_filter *filter, size_t rows);
void pair_filter_free(struct pair_filter *filter);

static inline void pair_filter_set(struct pair_filter *filter, uint32_t row,
                                   const struct body *body)
{
    /* The reach grows by more than rounding to single precision can lose. */
    const double size = vector_extent(body->origin) + vector_extent(body->path);
    filter->reach[row] = (float)(body_reach(body) + size * 0x1p-20);
    filter->x[row] = (float)body->origin.x;
    filter->y[row] = (float)body->origin.y;
    filter->dx[row] = (float)body->path.x;
    filter->dy[row] = (float)body->path.y;
}

/* Writes pairs of bodies to `found`, which needs room for one to spare, and counts them. */
size_t pair_filter_pick(const struct pair_filter *filter, const struct pair_filter_query *query,
                        const struct pair_filter_run *runs, size_t run_count, struct pair *found);

#endif

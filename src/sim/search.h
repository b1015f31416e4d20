/*
 * Finds the bodies of a grid that may touch. Each search leaves its pairs in the grid's `found`,
 * and counts them. It may find too many, but misses none that meet within their leashes.
 */
#ifndef SIM_SEARCH_H
#define SIM_SEARCH_H

#include "sim/grid.h"

/*
 * Every pair once, a batch at a time: start `cursor` at 0, and repeat until it is the number of
 * bodies. No body may have been anchored anew.
 */
size_t search_pairs(struct grid *grid, const struct sieve_query *query, uint32_t *cursor);

/* Those near one of the grid's bodies. It may find one twice, and the body itself. */
size_t search_neighbours(struct grid *grid, const struct sieve_query *query, uint32_t body);

/* Those near a body from elsewhere. Only `other` of each pair has a meaning. */
size_t search_for_guest(struct grid *grid, const struct sieve_query *query,
                        const struct body *guest);

#endif

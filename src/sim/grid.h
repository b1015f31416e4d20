/*
 * Finds the bodies near a moving one.
 *
 * Each body is filed under the cell of its anchor, and must stay within a leash of it. The leash
 * suits the typical speed; a faster body is anchored anew as it goes, so it pays for its own speed.
 * Bodies of very different sizes are on separate levels, so a large one pays for its own size.
 */
#ifndef SIM_GRID_H
#define SIM_GRID_H

#include "sim/sieve.h"

enum { GRID_MAX_LEVELS = 12 };

struct grid_level {
    uint32_t begin, end;     /* its share of `members`, and of the sieve's rows */
    double reach;            /* of its largest body */
    double leash;            /* on each axis */
    struct vector low, high; /* a box round its anchors */
    struct vector corner;    /* of cell 0 */
    double cells_per_px;
    uint32_t columns, rows; /* powers of two: the plane wraps round onto the table */
    uint32_t *starts;       /* the first sieve row of each cell */
    uint32_t *strays;       /* for each cell, a list of the bodies that were anchored anew */
    bool has_strays;
};

struct grid_entry {
    struct vector anchor;
    uint32_t cell;
    uint32_t row; /* in the sieve */
    uint32_t next_stray;
    uint8_t level;
    bool is_stray;
};

struct grid {
    struct body *bodies;
    uint32_t body_count;
    struct grid_level levels[GRID_MAX_LEVELS]; /* from the smallest bodies up */
    size_t level_count;
    struct grid_entry *entries; /* for each body */
    uint32_t *members;          /* the bodies, by level */
    struct sieve sieve;         /* the bodies, by level and cell */
    struct sieve_run *runs;
    uint32_t *found;  /* the answer to the last search */
    uint64_t visited; /* cells and bodies, in all searches: a measure of work */
};

/* Call whenever the set of bodies has changed, before grid_build(). A grid starts zeroed. */
void grid_assign(struct grid *grid, struct body *bodies, size_t count);
void grid_free(struct grid *grid);

/*
 * Anchors every body at its origin. The few that a cell has no room for are marked as buried.
 * Afterwards `sieve.body` lists all the bodies, with neighbours close together.
 */
void grid_build(struct grid *grid, double duration, double world_area);

/* When the body comes to the end of its leash, on its present line. */
double grid_horizon(const struct grid *grid, uint32_t body);
void grid_anchor(struct grid *grid, uint32_t body, double time);

/* Call when a body's line has changed. */
static inline void grid_update(struct grid *grid, uint32_t body)
{
    sieve_set(&grid->sieve, grid->entries[body].row, &grid->bodies[body]);
}

/*
 * Puts in `found` at least the bodies that `probe` touches between two times, of those from
 * `first_row` of the sieve on, and counts them. It may find a body twice, and the probe itself.
 */
size_t grid_search(struct grid *grid, const struct body *probe, double from, double until,
                   uint32_t first_row);

#endif

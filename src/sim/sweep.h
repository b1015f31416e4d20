/* Foresees when moving balls will strike something, and plays those impacts in order of time. */
#ifndef SIM_SWEEP_H
#define SIM_SWEEP_H

#include "sim/agenda.h"
#include "sim/search.h"
#include "sim/slice.h"

struct sweep {
    const struct slice *slice;
    struct grid *ball_grid, *peg_grid;
    struct agenda agenda;
    size_t played; /* items, in the last slice */
    double end;    /* of the slice, or earlier if it was cut short */
    uint64_t work; /* in the unit of a grid's `visited`; it counts on from slice to slice */
};

void sweep_begin(struct sweep *sweep);

/* Foresees what each ball will strike, other than balls. */
void sweep_foresee_each(struct sweep *sweep);

/* Foresees whether two bodies will meet between two times. */
void sweep_foresee_pair(struct sweep *sweep, uint32_t ball, uint32_t partner, double now,
                        double until);

/* Plays and reports the impacts, until `end` or until `work` passes the limit, which sets `end`. */
void sweep_play(struct sweep *sweep, uint64_t work_limit);

#endif

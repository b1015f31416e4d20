/* Foresees when moving balls will strike something, and plays those impacts in order of time. */
#ifndef SIM_SWEEP_H
#define SIM_SWEEP_H

#include "sim/agenda.h"
#include "sim/grid.h"
#include "sim/slice.h"

struct sweep {
    const struct slice *slice;
    struct grid *ball_grid, *peg_grid;
    struct agenda agenda;
    double end;    /* of the slice, or earlier if it was cut short */
    uint64_t work; /* in the unit of a grid's `visited`; it counts on from slice to slice */
};

void sweep_begin(struct sweep *sweep);

/*
 * Foresees a ball's next wall or the end of its leash, and returns the time until which its line
 * must be searched for other bodies.
 */
double sweep_foresee_alone(struct sweep *sweep, uint32_t ball, double now);
void sweep_foresee_pair(struct sweep *sweep, uint32_t ball, uint32_t partner, double now,
                        double until);

/* Cancels what was foreseen for a ball whose line has changed. Follow it with sweep_plan(). */
void sweep_cancel(struct sweep *sweep, uint32_t ball);
void sweep_plan(struct sweep *sweep, uint32_t ball, double now);

/* Plays and reports the impacts, until `end` or until `work` passes the limit, which sets `end`. */
void sweep_play(struct sweep *sweep, uint64_t work_limit);

#endif

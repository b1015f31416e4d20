/* Predicts when moving balls will strike something, and plays those impacts in order of time. */
#ifndef SIM_CCD_H
#define SIM_CCD_H

#include "sim/broad_phase.h"
#include "sim/event_queue.h"
#include "sim/substep.h"

struct ccd {
    const struct substep *substep;
    struct grid *ball_grid, *peg_grid;
    struct event_queue queue;
    size_t played; /* events, in the last substep */
    double end;    /* of the substep, or earlier if it was cut short */
    uint64_t work; /* in the unit of a grid's `visited`; it counts on from substep to substep */
};

void ccd_begin(struct ccd *ccd);

/* Predicts what each ball will strike, other than balls. */
void ccd_predict_each(struct ccd *ccd);

/* Predicts whether two bodies will meet between two times. */
void ccd_predict_pair(struct ccd *ccd, uint32_t ball, struct partner partner, double now,
                      double until);

/* Plays and reports the impacts, until `end` or until `work` passes the limit, which sets `end`. */
void ccd_play(struct ccd *ccd, uint64_t work_limit);

#endif

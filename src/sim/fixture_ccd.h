/*
 * Continuous collision with lines, arcs, strings and drains. Besides an impact, an event can be a
 * slide along a curve, or the reaching of a surface's core: contacts are springs, so only the core,
 * which no path may enter, keeps a heavy load from pushing a ball through a thin line.
 */
#ifndef SIM_FIXTURE_CCD_H
#define SIM_FIXTURE_CCD_H

#include "sim/ccd.h"
#include "sim/contact.h"

/* Lists the lines, arcs and strings that the balls rest on, and makes `near_fixtures`. */
void fixture_ccd_list_contacts(struct ccd *ccd, struct contacts *contacts);

/* Predicts a ball's next events, between two times. */
void fixture_ccd_predict(struct ccd *ccd, uint32_t ball, double now, double until);

/* Plays an event that is not an impact. */
void fixture_ccd_play(const struct substep *substep, const struct queued_event *event);

#endif

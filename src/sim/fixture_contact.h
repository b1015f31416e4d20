/* The resting contacts of balls with lines, arcs and their strings. */
#ifndef SIM_FIXTURE_CONTACT_H
#define SIM_FIXTURE_CONTACT_H

#include "sim/ccd.h"
#include "sim/contact.h"

/* Lists them, and makes the list of `near_fixtures`. */
void fixture_contacts_list(struct ccd *ccd, struct contacts *contacts);

#endif

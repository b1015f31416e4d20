/*
 * Lets resting contacts carry the balls through a slice, and parts balls that overlap. The contacts
 * are stiff, heavily damped springs, solved in substeps: the "soft step" of Erin Catto's Solver2D.
 */
#ifndef SIM_SUPPORT_H
#define SIM_SUPPORT_H

#include "sim/contacts.h"

/* Starts zeroed. */
struct support {
    struct mover *movers; /* the first stands for everything that cannot move */
    size_t mover_count;
    uint32_t *mover_of; /* for each ball; 0 between slices */
    struct link *links;
    uint8_t *colours; /* for each contact */
    size_t link_count, link_capacity;
    double top_inverse_mass;
};

/* Call whenever balls were added. */
void support_resize(struct support *support, const struct body *balls, size_t count);
void support_free(struct support *support);

/* Sets the path and velocity of the balls that are held or parted, and each contact's push. */
void support_solve(struct support *support, const struct slice *slice,
                   struct contact_list *contacts);

#endif

/* The status line: the keys, what is going on, the speed, and where the sound goes. */
#ifndef VIEW_STATUS_H
#define VIEW_STATUS_H

#include "view/palette.h"

struct status {
    const char *notice; /* in the place of the keys; may be empty */
    const char *sound;
    float speed; /* px/tick */
};

/* On the last row. What does not fit is left out, least useful first. */
void status_draw(struct cell_grid *grid, const struct status *status,
                 const struct palette *palette);

#endif

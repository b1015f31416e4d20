/* The status line: the keys, what is going on, the speed, and where the sound goes. */
#ifndef VIEW_STATUS_H
#define VIEW_STATUS_H

#include "view/palette.h"

enum status_hint { HINT_KICK, HINT_PAUSE, HINT_SCENES, HINT_HELP, HINT_QUIT, HINT_COUNT };

struct status {
    const char *notice; /* in the place of the keys; may be empty */
    const char *sound;
    float speed;                  /* px/tick of the steered ball; negative if there is none */
    const char *keys[HINT_COUNT]; /* NULL or empty for a hint that is not to be given */
};

/* On the last row. What does not fit is left out, the keys for scenes and help last of all. */
void status_draw(struct cell_grid *grid, const struct status *status,
                 const struct palette *palette);

#endif

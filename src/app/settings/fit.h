/* Whether the balls and pegs that were placed by hand fit the world. */
#ifndef APP_SETTINGS_FIT_H
#define APP_SETTINGS_FIT_H

#include "app/settings/draft.h"

/* Also moves ball 0 inside a small world, if nobody chose its position. */
bool fit_check(struct draft *draft, struct problem *problem);

#endif

/* Whether the balls and pegs that were placed by hand fit the world. */
#ifndef APP_OPTIONS_FIT_H
#define APP_OPTIONS_FIT_H

#include "app/options/unresolved.h"

/* Also moves ball 0 inside a small world, if nobody chose its position. */
bool fit_check(struct unresolved *unresolved, struct error *error);

#endif

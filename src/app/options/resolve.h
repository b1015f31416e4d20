/* What can be settled only once every source is in: derived defaults, and values taken together. */
#ifndef APP_OPTIONS_RESOLVE_H
#define APP_OPTIONS_RESOLVE_H

#include "app/options/unresolved.h"

bool resolve(struct unresolved *unresolved, struct error *error);

#endif

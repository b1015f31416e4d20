/* What can be settled only once every source is in: derived defaults, and values taken together. */
#ifndef APP_SETTINGS_RESOLVE_H
#define APP_SETTINGS_RESOLVE_H

#include "app/settings/draft.h"

bool resolve(struct draft *draft, struct problem *problem);

#endif

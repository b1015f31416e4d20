/* --headless: a run with no terminal and no device, as fast as it goes. */
#ifndef APP_HEADLESS_H
#define APP_HEADLESS_H

#include "app/outcome.h"
#include "app/settings/settings.h"

enum outcome headless_run(const struct settings *settings, struct problem *problem);

#endif

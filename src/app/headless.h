/* --headless: a run with no terminal and no device, as fast as it goes. */
#ifndef APP_HEADLESS_H
#define APP_HEADLESS_H

#include "app/options/settings.h"
#include "app/outcome.h"

enum outcome headless_run(const struct settings *settings, struct error *error);

#endif

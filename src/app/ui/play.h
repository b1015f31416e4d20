/* The game on screen. */
#ifndef APP_UI_PLAY_H
#define APP_UI_PLAY_H

#include "app/options/settings.h"
#include "app/outcome.h"

/* The command line is needed again when another scene is picked. */
enum outcome play_run(const struct settings *settings, struct error *error);

#endif

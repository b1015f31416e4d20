/* The game on screen. */
#ifndef APP_PLAY_PLAY_H
#define APP_PLAY_PLAY_H

#include "app/outcome.h"
#include "app/settings/settings.h"

/* The command line is needed again when another scene is picked. */
enum outcome play_run(const struct settings *settings, int argc, char *const *argv,
                      struct problem *problem);

#endif

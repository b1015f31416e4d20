/* --listen: the clicks of this user's games, as a WAV stream. */
#ifndef APP_LISTEN_H
#define APP_LISTEN_H

#include "base/error.h"

/*
 * Returns true when the reader of `fd` goes away or, with `once`, when the game that it heard has
 * ended. Refuses to write to a terminal.
 */
bool listen_run(int fd, bool once, struct error *error);

#endif

/* Finds a description of the terminal that works, and reads our own strings from it. */
#ifndef TERM_TERMINFO_H
#define TERM_TERMINFO_H

#include "base/error.h"
#include "term/buffer.h"

#include <stdio.h>

/* Starts ncurses writing to `output`, and says under which name. Returns its SCREEN, or NULL. */
void *terminfo_start(const char *terminal_name, FILE *output, const char **name,
                     struct error *error);

bool terminfo_is_ansi(void);

/* What switches to the game's screen, and what switches back from any state. */
void terminfo_add_enter(struct buffer *out);
void terminfo_add_leave(struct buffer *out);

#endif

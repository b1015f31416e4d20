/* Chooses the locale and the glyphs from the environment and the terminal's name. */
#ifndef TERM_CHARSET_H
#define TERM_CHARSET_H

#include "view/cell_grid.h"

/* Sets LC_CTYPE alone, so that numbers keep their point. Never returns GLYPHS_AUTO. */
enum glyphs charset_choose(enum glyphs wanted, const char *terminal_name);

#endif

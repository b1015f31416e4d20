/*
 * ncurses: grids in, bytes out, and the keyboard's raw bytes. It writes into a pipe of ours, so
 * that a frame can be measured, given its question, and sent in one write that cannot block.
 */
#ifndef TERM_SCREEN_H
#define TERM_SCREEN_H

#include "base/problem.h"
#include "term/bytes.h"
#include "view/grid.h"

#include <stdbool.h>

struct screen;

/* An unknown terminal falls back to one that works. NULL on failure. */
struct screen *screen_open(const char *terminal_name, struct problem *problem);
void screen_close(struct screen *screen);

const char *screen_name(const struct screen *screen);
int screen_colors(const struct screen *screen);

/* Whether it speaks ECMA-48, and so ignores the control sequences that it does not know. */
bool screen_is_ansi(const struct screen *screen);

/* Forgets what the terminal shows: the next frame clears it and starts afresh. */
void screen_reset(struct screen *screen, int columns, int rows);

void screen_want(struct screen *screen, const struct grid *grid);

/* Adds what brings the terminal nearer to the wanted grid. False if the budget cut that short. */
bool screen_render(struct screen *screen, size_t budget_bytes, struct bytes *out);

/* Never waits. */
size_t screen_read(struct screen *screen, uint8_t *bytes, size_t capacity);

#endif

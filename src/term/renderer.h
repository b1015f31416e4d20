/*
 * ncurses: grids in, bytes out, and the keyboard's raw bytes. It writes into a pipe of ours, so
 * that a frame can be measured, given its query, and sent in one write that cannot block.
 */
#ifndef TERM_RENDERER_H
#define TERM_RENDERER_H

#include "base/error.h"
#include "term/buffer.h"
#include "view/cell_grid.h"

#include <stdbool.h>

struct renderer;

/* An unknown terminal falls back to one that works. NULL on failure. */
struct renderer *renderer_open(const char *terminal_name, struct error *error);
void renderer_close(struct renderer *renderer);

const char *renderer_name(const struct renderer *renderer);
int renderer_colors(const struct renderer *renderer);

/* Whether it speaks ECMA-48, and so ignores the control sequences that it does not know. */
bool renderer_is_ansi(const struct renderer *renderer);

/* Forgets what the terminal shows: the next frame clears it and starts afresh. */
void renderer_reset(struct renderer *renderer, int columns, int rows);

void renderer_want(struct renderer *renderer, const struct cell_grid *grid);

/* Adds what brings the terminal nearer to the wanted grid. False if the budget cut that short. */
bool renderer_draw(struct renderer *renderer, size_t budget_bytes, struct buffer *out);

/* Never waits. */
size_t renderer_read(struct renderer *renderer, uint8_t *bytes, size_t capacity);

#endif

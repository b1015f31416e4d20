/* Follows the terminal's cursor through ncurses's output, to spell its jumps in fewer bytes. */
#ifndef TERM_CURSOR_H
#define TERM_CURSOR_H

#include "term/buffer.h"

struct cursor {
    int columns;     /* of the screen */
    int row, column; /* from 1; 0 while unknown */
};

static inline void cursor_lose(struct cursor *cursor)
{
    cursor->row = cursor->column = 0;
}

/* For each byte of text, with the byte before it. */
void cursor_follow_text(struct cursor *cursor, unsigned char previous, unsigned char byte);

/* Adds a CSI sequence that ends in one of CURSOR_MOVES, or a shorter one that does the same. */
#define CURSOR_MOVES "ABCDGHd"
void cursor_move(struct cursor *cursor, const char *sequence, size_t length, struct buffer *out);

#endif

/* What the three parts of the terminal share: its life and input, its frames, and its queries. */
#ifndef TERM_TERMINAL_STATE_H
#define TERM_TERMINAL_STATE_H

#include "input/decoder.h"
#include "term/modes.h"
#include "term/pacer.h"
#include "term/presenter.h"
#include "term/terminal.h"

struct terminal {
    struct terminal_options options;
    struct display display;
    struct terminal_facts facts;
    struct presenter presenter;
    struct keyboard *keyboard;
    struct decoder decoder;
    struct pacer pacer;
    struct modes modes;
    struct buffer unsent; /* what the device has not taken yet */

    bool support_asked, crowded;
    const char *notice;
    bool bell_pending, frame_unfinished;
    bool readable, resized, resumed, hung_up;
    int empty_reads;
};

void terminal_flush(struct terminal *terminal);

/* Ends with a query what was added to `unsent` since `start`, tells the pacer, and flushes. */
void terminal_ask(struct terminal *terminal, size_t start, enum query query, int64_t now_us);

/* Measures the screen and chooses cells or pixels. The next frame draws all of it afresh. */
void terminal_reset(struct terminal *terminal);

/* Sends what is left over if nobody presents a newer frame. Returns when to look again. */
int64_t terminal_send_pending(struct terminal *terminal);

/* Follows the modes in `unsent` with the opening queries. */
void terminal_begin_queries(struct terminal *terminal);

/* After a resize, which may be a change of font. */
void terminal_ask_cell_size(struct terminal *terminal);

void terminal_on_answer(struct terminal *terminal, const struct token *answer);

#endif

/* Cuts the terminal's bytes into messages, however the link splits or delays them. */
#ifndef INPUT_DECODER_H
#define INPUT_DECODER_H

#include "input/sequence.h"

enum { DECODER_MAX_FEED = 1024, DECODER_MAX_SEQUENCE = 128 };

/* All zeroes is a fresh one. It allocates nothing, so a signal handler may use one. */
struct decoder {
    bool releases; /* for the owner to set: the kitty protocol is on */

    uint8_t bytes[1 + DECODER_MAX_SEQUENCE + DECODER_MAX_FEED]; /* the first is room for an Esc */
    size_t start, end;
    int64_t fed_us;
    bool escape_reported; /* the Esc at `start` was taken for a key, but may yet grow a tail */
    bool in_string;
    char string[32]; /* its kind and its start */
    uint8_t last_in_string;
    enum mouse_button pressed_button;
    bool in_paste;
    int64_t pasted_us; /* the last key of the paste */
    int64_t burst_us;  /* the last one that came faster than anyone types */
};

/* Takes the bytes of one read, at most DECODER_MAX_FEED, once decoder_next() has run dry. */
void decoder_feed(struct decoder *decoder, const uint8_t *bytes, size_t length, int64_t now_us);

/* Yields events and answers only. Call it until false, after each feed and by the deadline. */
bool decoder_next(struct decoder *decoder, int64_t now_us, struct token *token);

/* When the start of a sequence becomes a key of its own, or CLOCK_NEVER. */
int64_t decoder_deadline(const struct decoder *decoder);

#endif

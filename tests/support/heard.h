/* Finds the clicks in 16-bit little-endian stereo samples, and the side each came from. */
#ifndef TESTS_SUPPORT_HEARD_H
#define TESTS_SUPPORT_HEARD_H

#include "tests/support/bytes.h"

enum { HEARD_FRAME_BYTES = 4, HEARD_WAV_HEADER_BYTES = 44, HEARD_MAX_CLICKS = 64 };

struct heard_click {
    size_t first_frame, frames;
    double left_db; /* how much louder the left is than the right: negative for the right */
    int peak;       /* of 32768 */
};

struct heard {
    size_t count; /* may be more than the clicks kept */
    struct heard_click clicks[HEARD_MAX_CLICKS];
};

/* A click counts once about 10 ms of quiet has followed it. Clicks that overlap are one. */
struct heard heard_in(const char *samples, size_t length);

/* The same for a WAV file or stream, of which any part may have arrived. */
struct heard heard_in_wav(const struct bytes *wav);

/* Whether some click was 20 dB louder on the left, and some other on the right. */
bool heard_on_both_sides(const struct heard *heard);

#endif

/* One direction of a simulated network link. Like SSH's buffers, it never pushes back. */
#ifndef TESTS_SUPPORT_LINK_H
#define TESTS_SUPPORT_LINK_H

#include "tests/support/bytes.h"

#include <stdint.h>

/* Set the first two, or neither for a perfect link, and leave the rest zero. */
struct link {
    int64_t bytes_per_second; /* 0 for no limit */
    int64_t delay_us;

    int64_t busy_until_us;
    struct bytes packets; /* for each, a struct link_packet and then its bytes */
};

struct link_packet {
    int64_t sent_us, arrives_us;
    size_t length;
};

/* The bytes travel as one packet, which arrives when its last byte does. */
void link_send(struct link *link, const char *bytes, size_t length, int64_t now_us);

/* CLOCK_NEVER when nothing is on its way. */
int64_t link_next_arrival_us(const struct link *link);

/* Takes the oldest packet off the link, and appends its bytes. There must be one. */
struct link_packet link_receive(struct link *link, struct bytes *received);

void link_free(struct link *link);

#endif

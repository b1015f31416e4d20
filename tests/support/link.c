#include "tests/support/link.h"

#include "base/clock.h"

#include <string.h>

void link_send(struct link *link, const char *bytes, size_t length, int64_t now_us)
{
    if (length == 0)
        return;
    link->busy_until_us = clock_later(link->busy_until_us, now_us);
    if (link->bytes_per_second > 0)
        link->busy_until_us += (int64_t)length * US_PER_SECOND / link->bytes_per_second;
    const struct link_packet packet = {now_us, link->busy_until_us + link->delay_us, length};
    bytes_append(&link->packets, &packet, sizeof packet);
    bytes_append(&link->packets, bytes, length);
}

static struct link_packet oldest_packet(const struct link *link)
{
    struct link_packet packet;
    memcpy(&packet, link->packets.data, sizeof packet);
    return packet;
}

int64_t link_next_arrival_us(const struct link *link)
{
    return link->packets.length > 0 ? oldest_packet(link).arrives_us : CLOCK_NEVER;
}

struct link_packet link_receive(struct link *link, struct bytes *received)
{
    const struct link_packet packet = oldest_packet(link);
    bytes_append(received, link->packets.data + sizeof packet, packet.length);
    bytes_drop_front(&link->packets, sizeof packet + packet.length);
    return packet;
}

void link_free(struct link *link)
{
    bytes_free(&link->packets);
}

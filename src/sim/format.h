/*
 * A recording replays by the rules of the format that it was made in, wrong results included. This
 * is the one table of what differs: test a rule, never the number.
 */
#ifndef SIM_FORMAT_H
#define SIM_FORMAT_H

#include <stdint.h>

enum { FORMAT_NEWEST = 1 };

struct format {
    uint32_t number;
};

/* From 1 to FORMAT_NEWEST. */
static inline struct format format_numbered(uint32_t number)
{
    return (struct format){.number = number};
}

#endif

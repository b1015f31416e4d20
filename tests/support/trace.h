/* Reads the CSV of --trace, and gives up on anything that is not in its format. */
#ifndef TESTS_SUPPORT_TRACE_H
#define TESTS_SUPPORT_TRACE_H

#include <stddef.h>
#include <stdint.h>

struct trace_row {
    uint64_t tick;
    unsigned ball;
    float x, y, dx, dy;
    char hit[48];
};

struct trace_rows {
    struct trace_row *rows;
    size_t count;
};

/* An unfinished last line is left out, so that a trace can be read while it is being written. */
struct trace_rows trace_rows_parse(const char *text);
struct trace_rows trace_rows_of_file(const char *path);

/* Gives up if there is no such row. */
const struct trace_row *trace_rows_find(const struct trace_rows *trace, uint64_t tick,
                                        unsigned ball);

void trace_rows_free(struct trace_rows *trace);

#endif

#include "tests/support/trace.h"

#include "base/memory.h"
#include "tests/support/bytes.h"
#include "tests/support/give_up.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static struct trace_row parse_row(const char *start, const char *end)
{
    char line[256];
    snprintf(line, sizeof line, "%.*s", (int)(end - start), start);
    struct trace_row row = {0};
    int hit_at = 0;
    sscanf(line, "%" SCNu64 ",%u,%f,%f,%f,%f,%n", &row.tick, &row.ball, &row.x, &row.y, &row.dx,
           &row.dy, &hit_at);
    if (hit_at == 0 || strlen(line + hit_at) >= sizeof row.hit)
        give_up("not a row of a trace: %s", line);
    memcpy(row.hit, line + hit_at, strlen(line + hit_at));
    return row;
}

struct trace_rows trace_rows_parse(const char *text)
{
    static const char header[] = "tick,ball,x,y,dx,dy,hit\n";
    struct trace_rows trace = {0};
    if (!strchr(text, '\n'))
        return trace;
    if (strncmp(text, header, strlen(header)) != 0)
        give_up("not the header of a trace: %.80s", text);
    size_t capacity = 0;
    for (const char *line = text + strlen(header), *end; (end = strchr(line, '\n'));
         line = end + 1) {
        trace.rows = memory_reserve(trace.rows, &capacity, trace.count + 1, sizeof *trace.rows);
        trace.rows[trace.count++] = parse_row(line, end);
    }
    return trace;
}

struct trace_rows trace_rows_of_file(const char *path)
{
    struct bytes text = bytes_of_file(path);
    const struct trace_rows trace = trace_rows_parse(text.data);
    bytes_free(&text);
    return trace;
}

const struct trace_row *trace_rows_find(const struct trace_rows *trace, uint64_t tick,
                                        unsigned ball)
{
    for (size_t i = 0; i < trace->count; i++)
        if (trace->rows[i].tick == tick && trace->rows[i].ball == ball)
            return &trace->rows[i];
    give_up("the trace has no row for ball %u at tick %" PRIu64, ball, tick);
}

void trace_rows_free(struct trace_rows *trace)
{
    free(trace->rows);
    *trace = (struct trace_rows){0};
}

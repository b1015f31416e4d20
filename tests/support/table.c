#include "tests/support/table.h"

#include "base/memory.h"
#include "tests/support/give_up.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

enum { LINE_BYTES = 256 };

static void *read_rows(const char *path, const char *header, size_t size,
                       bool (*parse)(const char *line, void *row), size_t *count)
{
    char line[LINE_BYTES], *rows = NULL;
    FILE *file = fopen(path, "r");
    if (file == NULL || fgets(line, sizeof line, file) == NULL || strcmp(line, header) != 0)
        give_up("%s does not begin with %s", path, header);
    size_t capacity = 0;
    for (*count = 0; fgets(line, sizeof line, file) != NULL; ++*count) {
        rows = memory_reserve(rows, &capacity, *count + 1, size);
        if (!parse(line, rows + *count * size))
            give_up("%s has a bad row: %s", path, line);
    }
    fclose(file);
    return rows;
}

static bool parse_impact(const char *line, void *into)
{
    struct impact_row *row = into;
    int end = 0;
    return sscanf(line, "%lf,%u,%11[a-z0-9],%lf,%lf,%lf,%lf%n", &row->time, &row->ball, row->other,
                  &row->x, &row->y, &row->speed, &row->impulse, &end) == 7 &&
           line[end] == '\n';
}

static bool parse_totals(const char *line, void *into)
{
    struct totals_row *row = into;
    int end = 0;
    return sscanf(line, "%lf,%lf,%lf,%lf,%lf,%lf,%lf,%lf,%lf%n", &row->tick, &row->balls,
                  &row->kinetic, &row->potential, &row->px, &row->py, &row->impacts, &row->pressure,
                  &row->temperature, &end) == 9 &&
           line[end] == '\n';
}

struct impact_row *table_of_impacts(const char *path, size_t *count)
{
    return read_rows(path, "time,ball,other,x,y,speed,impulse\n", sizeof(struct impact_row),
                     parse_impact, count);
}

struct totals_row *table_of_totals(const char *path, size_t *count)
{
    return read_rows(path, "tick,balls,kinetic,potential,px,py,impacts,pressure,temperature\n",
                     sizeof(struct totals_row), parse_totals, count);
}

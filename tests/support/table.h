/* Reads the CSV of --impacts or --totals, and gives up if its header is not the one expected. */
#ifndef TESTS_SUPPORT_TABLE_H
#define TESTS_SUPPORT_TABLE_H

#include <stddef.h>

struct impact_row {
    double time;
    unsigned ball;
    char other[12];
    double x, y, speed, impulse;
};

struct totals_row {
    double tick, balls, kinetic, potential, px, py, impacts, pressure, temperature;
};

/* Free them with free(). */
struct impact_row *table_of_impacts(const char *path, size_t *count);
struct totals_row *table_of_totals(const char *path, size_t *count);

#endif

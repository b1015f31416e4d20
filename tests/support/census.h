/* What a running process has used, read from Linux's /proc. For the soak and the benchmarks. */
#ifndef TESTS_SUPPORT_CENSUS_H
#define TESTS_SUPPORT_CENSUS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

/* Over all its threads. */
struct census {
    int64_t cpu_us;
    int64_t wake_ups;
    int64_t peak_resident_kb; /* shared libraries included */
    int64_t own_kb;           /* resident now, and backed by no file */
    int64_t descriptors, threads;
};

enum { CENSUS_MAX_CHILDREN = 16 };

struct census_children {
    size_t count;
    pid_t pids[CENSUS_MAX_CHILDREN]; /* those that have ended unreaped too */
};

/* Gives up if the process is not there. */
struct census census_of(pid_t pid);

struct census_children census_children_of(pid_t pid);

/* False once it has ended, reaped or not. */
bool census_is_alive(pid_t pid);

#endif

#include "tests/support/census.h"

#include "tests/support/bytes.h"
#include "tests/support/give_up.h"

#include <fcntl.h>
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

/* The number after `label`; -1 if there is none, as when the process has just ended. */
static int64_t number_in(const char *path, const char *label)
{
    const int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd == -1)
        return -1;
    struct bytes text = {0};
    while (bytes_read(&text, fd))
        continue;
    close(fd);
    const char *found = strstr(text.data, label);
    const int64_t number = found ? strtoll(found + strlen(label), NULL, 10) : -1;
    bytes_free(&text);
    return number;
}

static const char *path_of(pid_t pid, const char *name)
{
    static char path[64];
    snprintf(path, sizeof path, "/proc/%ld/%s", (long)pid, name);
    return path;
}

static int64_t required_number(pid_t pid, const char *name, const char *label)
{
    const int64_t number = number_in(path_of(pid, name), label);
    if (number < 0)
        give_up("found no %s in %s", label, path_of(pid, name));
    return number;
}

static glob_t matches_of(const char *pattern)
{
    glob_t matches = {0};
    glob(pattern, GLOB_NOSORT, NULL, &matches);
    return matches;
}

static int64_t cpu_us_of(pid_t pid)
{
#ifdef HAVE_CLOCK_GETCPUCLOCKID
    clockid_t clock;
    struct timespec used;
    if (clock_getcpuclockid(pid, &clock) == 0 && clock_gettime(clock, &used) == 0)
        return used.tv_sec * US_PER_SECOND + used.tv_nsec / 1000;
#endif
    give_up("cannot read the CPU time of process %ld", (long)pid);
}

struct census census_of(pid_t pid)
{
    struct census census = {
        .cpu_us = cpu_us_of(pid),
        .peak_resident_kb = required_number(pid, "status", "VmHWM:"),
        .own_kb = required_number(pid, "status", "RssAnon:"),
    };
    glob_t threads = matches_of(path_of(pid, "task/*/status"));
    for (size_t i = 0; i < threads.gl_pathc; i++) {
        const int64_t sleeps = number_in(threads.gl_pathv[i], "\nvoluntary_ctxt_switches:");
        census.wake_ups += sleeps > 0 ? sleeps : 0;
    }
    census.threads = (int64_t)threads.gl_pathc;
    globfree(&threads);
    glob_t descriptors = matches_of(path_of(pid, "fd/*"));
    census.descriptors = (int64_t)descriptors.gl_pathc;
    globfree(&descriptors);
    return census;
}

struct census_children census_children_of(pid_t pid)
{
    struct census_children children = {0};
    glob_t all = matches_of("/proc/[0-9]*/status");
    for (size_t i = 0; i < all.gl_pathc && children.count < CENSUS_MAX_CHILDREN; i++)
        if (number_in(all.gl_pathv[i], "\nPPid:") == pid)
            children.pids[children.count++] =
                (pid_t)strtol(all.gl_pathv[i] + strlen("/proc/"), NULL, 10);
    globfree(&all);
    return children;
}

bool census_is_alive(pid_t pid)
{
    return number_in(path_of(pid, "status"), "VmRSS:") >= 0;
}

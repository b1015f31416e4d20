#include "tests/support/needs.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { AUTOMAKE_SKIPPED = 77 };

static const char *find_in(const char *directories, const char *program)
{
    static char path[PATH_MAX];
    while (directories && *directories) {
        const size_t length = strcspn(directories, ":");
        snprintf(path, sizeof path, "%.*s/%s", (int)length, directories, program);
        if (access(path, X_OK) == 0)
            return path;
        directories += length + (directories[length] == ':');
    }
    return NULL;
}

const char *needs_path_of(const char *program)
{
    const char *path = find_in(getenv("PATH"), program);
    return path ? path : find_in("/usr/sbin", program);
}

void needs_programs(const char *const *programs)
{
    for (; *programs; programs++)
        if (!needs_path_of(*programs))
            needs_skip_without(*programs);
}

void needs_skip_without(const char *what)
{
    printf("skipped: needs %s\n", what);
    exit(AUTOMAKE_SKIPPED);
}

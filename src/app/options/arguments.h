/* The command line, taken apart. Its values are read later, since they go on top of the files'. */
#ifndef APP_OPTIONS_ARGUMENTS_H
#define APP_OPTIONS_ARGUMENTS_H

#include "app/options/options.h"

struct argument {
    struct option_name name;
    const char *value; /* or NULL */
};

struct arguments {
    struct argument *items; /* the caller frees it, after a failure too */
    size_t count;
    const char *scene; /* or NULL */
};

bool arguments_parse(struct arguments *arguments, int argc, char *const *argv, struct error *error);

#endif

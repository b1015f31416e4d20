/* Where a value came from, so that a message can point to it. */
#ifndef APP_OPTIONS_ORIGIN_H
#define APP_OPTIONS_ORIGIN_H

#include "base/error.h"

/* Later sources win. */
enum source { SOURCE_DEFAULT, SOURCE_CONFIG, SOURCE_SCENE, SOURCE_COMMAND_LINE };

struct origin {
    enum source source;
    uint32_t line;
    const char *file; /* or NULL; never freed */
};

/* "FILE:LINE: option 'value': why", or "--option 'value': why". Returns false. */
bool origin_refuse(struct origin origin, const char *option, const char *value, const char *why,
                   struct error *error);

#endif

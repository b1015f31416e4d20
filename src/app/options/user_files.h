/* Where the user's own files are, and how one is replaced without any risk to the old one. */
#ifndef APP_OPTIONS_USER_FILES_H
#define APP_OPTIONS_USER_FILES_H

#include "base/sink.h"

/* Each is NULL for a user without a home, and is never freed. */
const char *user_config_path(void);
const char *user_scenes_path(void);

struct replacement {
    struct sink sink; /* takes the new bytes, and any failure */
    char *target, *staging;
};

/* Makes any missing folders. `path` must outlive the replacement. */
void replacement_start(struct replacement *replacement, const char *path);

/* Until this succeeds, whoever reads the path finds the old file, or none. */
bool replacement_finish(struct replacement *replacement, struct error *error);

#endif

/* A directory that only this user can enter, and the Unix sockets in it. */
#ifndef AUDIO_VENUE_H
#define AUDIO_VENUE_H

#include "base/problem.h"

enum { VENUE_PATH_BYTES = 1024 };

struct venue {
    char path[VENUE_PATH_BYTES];
    int fd; /* -1 when closed, or after a failure to open */
};

/* True if XDG_RUNTIME_DIR names a directory. */
bool venue_has_runtime(void);

/*
 * $XDG_RUNTIME_DIR/happyball, and /tmp/happyball-UID. Each makes the directory if need be, and
 * refuses one that someone else owns or can write.
 */
bool venue_open_runtime(struct venue *venue, struct problem *problem);
bool venue_open_fallback(struct venue *venue, struct problem *problem);
void venue_close(struct venue *venue);

/* Both return a non-blocking socket at once, or -1. The second leaves the reason in errno. */
int venue_listen(const struct venue *venue, const char *name, struct problem *problem);
int venue_connect(const struct venue *venue, const char *name);

#endif

/* A directory that only this user can enter, and the Unix sockets in it. */
#ifndef IPC_SOCKET_DIRECTORY_H
#define IPC_SOCKET_DIRECTORY_H

#include "base/error.h"

enum { SOCKET_DIRECTORY_PATH_BYTES = 1024 };

struct socket_directory {
    char path[SOCKET_DIRECTORY_PATH_BYTES];
    int fd; /* -1 when closed, or after a failure to open */
};

/* True if XDG_RUNTIME_DIR names a directory. */
bool socket_directory_has_runtime(void);

/*
 * $XDG_RUNTIME_DIR/happyball, or else /tmp/happyball-UID. Makes the directory if need be, and
 * refuses one that someone else owns or can write.
 */
bool socket_directory_open(struct socket_directory *directory, bool in_runtime,
                           struct error *error);
void socket_directory_close(struct socket_directory *directory);

/* Both return a non-blocking socket at once, or -1. The second leaves the reason in errno. */
int socket_directory_listen(const struct socket_directory *directory, const char *name,
                            struct error *error);
int socket_directory_connect(const struct socket_directory *directory, const char *name);

#endif

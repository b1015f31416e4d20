#include "audio/venue.h"

#include "base/descriptor.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

static const char RUNTIME_VARIABLE[] = "XDG_RUNTIME_DIR";

/* Not TMPDIR, which a login shell and `ssh host command` often disagree on. */
static const char FALLBACK_VARIABLE[] = "HAPPYBALL_TMPDIR";

static const char FOREIGN[] = "someone else owns it";
static const char WRITABLE[] = "others can write to it";
static const mode_t OTHERS_WRITE = S_IWGRP | S_IWOTH;

static bool refuse(const char *directory, const char *why, struct problem *problem)
{
    return problem_set(problem, "cannot use %s for --listen: %s", directory, why);
}

/* NULL unless the variable holds the absolute path of a directory. */
static const char *directory_named_by(const char *variable, struct stat *status)
{
    const char *path = getenv(variable);
    const bool found =
        path != NULL && path[0] == '/' && stat(path, status) == 0 && S_ISDIR(status->st_mode);
    return found ? path : NULL;
}

bool venue_has_runtime(void)
{
    struct stat status;
    return directory_named_by(RUNTIME_VARIABLE, &status) != NULL;
}

static bool locate(struct venue *venue, const char *variable, const char *name,
                   struct problem *problem)
{
    struct stat status;
    const char *parent = directory_named_by(variable, &status);
    /* Whoever can write the parent can swap our directory for their own. */
    if (parent == NULL)
        parent = "/tmp";
    else if (status.st_uid != geteuid() && status.st_uid != 0)
        return refuse(parent, FOREIGN, problem);
    else if ((status.st_mode & OTHERS_WRITE) != 0 && (status.st_mode & S_ISVTX) == 0)
        return refuse(parent, WRITABLE, problem);
    if (snprintf(venue->path, VENUE_PATH_BYTES, "%s/%s", parent, name) >= VENUE_PATH_BYTES)
        return refuse(variable, strerror(ENAMETOOLONG), problem);
    return true;
}

static bool open_venue(struct venue *venue, const char *variable, const char *name,
                       struct problem *problem)
{
    venue->fd = -1;
    if (!locate(venue, variable, name, problem))
        return false;
    const char *path = venue->path;
    struct stat status;
    if ((mkdir(path, S_IRWXU) != 0 && errno != EEXIST) || lstat(path, &status) != 0)
        return refuse(path, strerror(errno), problem);
    if (S_ISLNK(status.st_mode))
        return refuse(path, "it is a symbolic link", problem);
    if (status.st_uid != geteuid())
        return refuse(path, FOREIGN, problem);
    if ((status.st_mode & OTHERS_WRITE) != 0)
        return refuse(path, WRITABLE, problem);
    venue->fd = open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    /* Some systems ignore a socket's own mode, so the directory must keep others out. */
    if (venue->fd != -1 && fchmod(venue->fd, S_IRWXU) == 0)
        return true;
    refuse(path, strerror(errno), problem);
    venue_close(venue);
    return false;
}

bool venue_open_runtime(struct venue *venue, struct problem *problem)
{
    return open_venue(venue, RUNTIME_VARIABLE, "happyball", problem);
}

bool venue_open_fallback(struct venue *venue, struct problem *problem)
{
    char name[32];
    snprintf(name, sizeof name, "happyball-%lu", (unsigned long)geteuid());
    return open_venue(venue, FALLBACK_VARIABLE, name, problem);
}

void venue_close(struct venue *venue)
{
    if (venue->fd != -1)
        close(venue->fd);
    venue->fd = -1;
}

static void close_keeping_errno(int fd)
{
    const int error = errno;
    close(fd);
    errno = error;
}

static bool attach(int fd, const struct sockaddr_un *address, bool as_owner)
{
    const struct sockaddr *any = (const struct sockaddr *)address;
    if (as_owner)
        return bind(fd, any, sizeof *address) == 0 && listen(fd, SOMAXCONN) == 0;
    return connect(fd, any, sizeof *address) == 0;
}

static bool attach_by_name(const struct venue *venue, int fd, const char *name, bool as_owner)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    const size_t room = sizeof address.sun_path;
    if ((size_t)snprintf(address.sun_path, room, "%s/%s", venue->path, name) < room)
        return attach(fd, &address, as_owner);

    /* An address holds only about 100 bytes, so a longer path is reached from inside. */
    snprintf(address.sun_path, room, "%s", name);
    const int home_fd = open(".", O_RDONLY | O_CLOEXEC);
    if (home_fd == -1)
        return false;
    const bool attached = fchdir(venue->fd) == 0 && attach(fd, &address, as_owner);
    const bool returned = fchdir(home_fd) == 0;
    close_keeping_errno(home_fd);
    return attached && returned;
}

static int open_socket(const struct venue *venue, const char *name, bool as_owner)
{
    const int fd = socket(AF_UNIX, SOCK_STREAM, 0);
    if (fd == -1 || (descriptor_make_private(fd) && attach_by_name(venue, fd, name, as_owner)))
        return fd;
    close_keeping_errno(fd);
    return -1;
}

int venue_listen(const struct venue *venue, const char *name, struct problem *problem)
{
    const int fd = open_socket(venue, name, true);
    if (fd == -1) {
        refuse(venue->path, strerror(errno), problem);
    } else if (fchmodat(venue->fd, name, S_IRUSR | S_IWUSR, 0) != 0) {
        /* No harm done: the directory already keeps others out. */
    }
    return fd;
}

int venue_connect(const struct venue *venue, const char *name)
{
    return open_socket(venue, name, false);
}

#include "audio/meeting.h"

#include "base/clock.h"
#include "base/descriptor.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

/* A name is the role, the time of joining so that names sort by age, a dash and the process id. */
enum { NAME_TIME_DIGITS = 14, NAME_PID_AT = NAME_TIME_DIGITS + 2 };

static const mode_t OTHERS_WRITE = S_IWGRP | S_IWOTH;

static bool refuse(const char *directory, const char *why, struct problem *problem)
{
    return problem_set(problem, "cannot use %s for --listen: %s", directory, why);
}

static bool is_directory(const char *path, struct stat *status)
{
    return path != NULL && path[0] == '/' && stat(path, status) == 0 && S_ISDIR(status->st_mode);
}

bool meeting_locate(char directory[MEETING_PATH_BYTES], struct problem *problem)
{
    /*
     * The two sides come from different logins, and only one may have the variable: hence its usual
     * value as the second choice, and /tmp whatever TMPDIR says as the last.
     */
    const uintmax_t user = geteuid();
    char usual[48];
    snprintf(usual, sizeof usual, "/run/user/%ju", user);
    const char *parent = getenv("XDG_RUNTIME_DIR");
    struct stat status;
    if (!is_directory(parent, &status))
        parent = is_directory(usual, &status) ? usual : NULL;
    if (parent == NULL) {
        snprintf(directory, MEETING_PATH_BYTES, "/tmp/happyball-%ju", user);
        return true;
    }
    /* Whoever can write the parent can swap our directory for their own. */
    if (status.st_uid != user && status.st_uid != 0)
        return refuse(parent, "someone else owns it", problem);
    if ((status.st_mode & OTHERS_WRITE) != 0 && (status.st_mode & S_ISVTX) == 0)
        return refuse(parent, "others can write to it", problem);
    if (snprintf(directory, MEETING_PATH_BYTES, "%s/happyball", parent) >= MEETING_PATH_BYTES)
        return refuse("XDG_RUNTIME_DIR", strerror(ENAMETOOLONG), problem);
    return true;
}

static bool open_directory(struct meeting *meeting, struct problem *problem)
{
    const char *path = meeting->directory;
    struct stat status;
    if ((mkdir(path, S_IRWXU) != 0 && errno != EEXIST) || lstat(path, &status) != 0)
        return refuse(path, strerror(errno), problem);
    if (S_ISLNK(status.st_mode))
        return refuse(path, "it is a symbolic link", problem);
    if (status.st_uid != geteuid())
        return refuse(path, "someone else owns it", problem);
    if ((status.st_mode & OTHERS_WRITE) != 0)
        return refuse(path, "others can write to it", problem);
    meeting->directory_fd = open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    /* Some systems ignore a socket's own mode, so the directory must keep others out. */
    if (meeting->directory_fd == -1 || fchmod(meeting->directory_fd, S_IRWXU) != 0)
        return refuse(path, strerror(errno), problem);
    return true;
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
    return (as_owner ? bind(fd, any, sizeof *address) : connect(fd, any, sizeof *address)) == 0;
}

static bool attach_by_name(const struct meeting *meeting, int fd, const struct meeting_name *name,
                           bool as_owner)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    const size_t room = sizeof address.sun_path;
    if ((size_t)snprintf(address.sun_path, room, "%s/%s", meeting->directory, name->text) < room)
        return attach(fd, &address, as_owner);

    /* An address holds only about 100 bytes, so a longer path is reached from inside. */
    snprintf(address.sun_path, room, "%s", name->text);
    const int home_fd = open(".", O_RDONLY | O_CLOEXEC);
    if (home_fd == -1)
        return false;
    const bool attached = fchdir(meeting->directory_fd) == 0 && attach(fd, &address, as_owner);
    const bool returned = fchdir(home_fd) == 0;
    close_keeping_errno(home_fd);
    return attached && returned;
}

static int open_socket(const struct meeting *meeting, const struct meeting_name *name,
                       bool as_owner)
{
    const int fd = socket(AF_UNIX, SOCK_STREAM, 0);
    if (fd == -1)
        return -1;
    if (descriptor_make_private(fd) && attach_by_name(meeting, fd, name, as_owner) &&
        (!as_owner || listen(fd, SOMAXCONN) == 0))
        return fd;
    close_keeping_errno(fd);
    return -1;
}

bool meeting_join(struct meeting *meeting, enum meeting_role role, struct problem *problem)
{
    meeting->fd = meeting->directory_fd = -1;
    snprintf(meeting->name.text, sizeof meeting->name.text, "%c%0*" PRIx64 "-%d", (char)role,
             NAME_TIME_DIGITS, (uint64_t)clock_now_us(), (int)getpid());
    if (meeting_locate(meeting->directory, problem) && open_directory(meeting, problem)) {
        meeting->fd = open_socket(meeting, &meeting->name, true);
        if (meeting->fd != -1) {
            fchmodat(meeting->directory_fd, meeting->name.text, S_IRUSR | S_IWUSR, 0);
            return true;
        }
        refuse(meeting->directory, strerror(errno), problem);
    }
    meeting_leave(meeting);
    return false;
}

void meeting_leave(struct meeting *meeting)
{
    if (meeting->fd != -1) {
        unlinkat(meeting->directory_fd, meeting->name.text, 0);
        close(meeting->fd);
    }
    if (meeting->directory_fd != -1)
        close(meeting->directory_fd);
    meeting->fd = meeting->directory_fd = -1;
}

int meeting_connect(const struct meeting *meeting, const struct meeting_name *name)
{
    return open_socket(meeting, name, false);
}

int meeting_accept(const struct meeting *meeting)
{
    const int fd = accept(meeting->fd, NULL, NULL);
    if (fd == -1 || descriptor_make_private(fd))
        return fd;
    close(fd);
    return -1;
}

static bool parse_name(const char *text, struct meeting_name *name)
{
    const size_t length = strlen(text);
    if (length <= NAME_PID_AT || length >= sizeof name->text || text[NAME_PID_AT - 1] != '-')
        return false;
    memcpy(name->text, text, length + 1);
    return true;
}

/*
 * Neither sign is enough alone. A live socket refuses just after bind(), and on the BSDs when its
 * queue is full; a live process is invisible from another container.
 */
static bool is_abandoned(const struct meeting *meeting, const struct meeting_name *name)
{
    const pid_t pid = (pid_t)strtol(name->text + NAME_PID_AT, NULL, 10);
    if (pid <= 0 || kill(pid, 0) == 0)
        return false;
    const int fd = meeting_connect(meeting, name);
    if (fd == -1)
        return errno == ECONNREFUSED;
    close(fd);
    return false;
}

size_t meeting_list(const struct meeting *meeting, enum meeting_role role,
                    struct meeting_name names[MEETING_MAX_NAMES])
{
    struct dirent **entries = NULL;
    size_t count = 0;
    for (int i = scandir(meeting->directory, &entries, NULL, alphasort); i-- > 0;) {
        struct meeting_name name;
        if (parse_name(entries[i]->d_name, &name)) {
            if (is_abandoned(meeting, &name))
                unlinkat(meeting->directory_fd, name.text, 0);
            else if (name.text[0] == (char)role && count < MEETING_MAX_NAMES)
                names[count++] = name;
        }
        free(entries[i]);
    }
    free(entries);
    return count;
}

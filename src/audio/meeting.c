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
#include <unistd.h>

/* A name is the role, the time of joining so that names sort by age, a dash and the process id. */
enum { NAME_TIME_DIGITS = 14, NAME_PID_AT = NAME_TIME_DIGITS + 2 };

/* Trouble here is not reported: it parts us only from a peer that will report it itself. */
static void open_annex(struct meeting *meeting)
{
    char socket_path[VENUE_PATH_BYTES + sizeof meeting->name.text];
    snprintf(socket_path, sizeof socket_path, "%s/%s", meeting->home.path, meeting->name.text);
    struct problem ignored;
    if (venue_open_fallback(&meeting->annex, &ignored) &&
        symlinkat(socket_path, meeting->annex.fd, meeting->name.text) != 0)
        venue_close(&meeting->annex);
}

bool meeting_join(struct meeting *meeting, enum meeting_role role, struct problem *problem)
{
    *meeting = (struct meeting){.annex.fd = -1};
    snprintf(meeting->name.text, sizeof meeting->name.text, "%c%0*" PRIx64 "-%d", (char)role,
             NAME_TIME_DIGITS, (uint64_t)clock_now_us(), (int)getpid());
    const bool has_runtime = venue_has_runtime();
    if (!(has_runtime ? venue_open_runtime : venue_open_fallback)(&meeting->home, problem))
        return false;
    meeting->fd = venue_listen(&meeting->home, meeting->name.text, problem);
    if (meeting->fd == -1) {
        venue_close(&meeting->home);
        return false;
    }
    if (has_runtime)
        open_annex(meeting);
    return true;
}

void meeting_leave(struct meeting *meeting)
{
    if (meeting->annex.fd != -1)
        unlinkat(meeting->annex.fd, meeting->name.text, 0);
    unlinkat(meeting->home.fd, meeting->name.text, 0);
    close(meeting->fd);
    venue_close(&meeting->annex);
    venue_close(&meeting->home);
}

int meeting_connect(const struct meeting *meeting, const struct meeting_name *name)
{
    return venue_connect(name->in_annex ? &meeting->annex : &meeting->home, name->text);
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
static bool is_abandoned(const struct venue *venue, const char *name)
{
    const pid_t pid = (pid_t)strtol(name + NAME_PID_AT, NULL, 10);
    if (pid <= 0 || kill(pid, 0) == 0)
        return false;
    const int fd = venue_connect(venue, name);
    if (fd == -1)
        return errno == ECONNREFUSED || errno == ENOENT;
    close(fd);
    return false;
}

static bool is_link(const struct venue *venue, const char *name)
{
    struct stat status;
    return fstatat(venue->fd, name, &status, AT_SYMLINK_NOFOLLOW) == 0 && S_ISLNK(status.st_mode);
}

/* Adds to the `count` names already there, and returns the new count. */
static size_t gather(const struct venue *venue, bool is_annex, enum meeting_role role,
                     struct meeting_name names[MEETING_MAX_NAMES], size_t count)
{
    struct dirent **entries = NULL;
    for (int i = scandir(venue->path, &entries, NULL, alphasort); i-- > 0;) {
        struct meeting_name name = {.in_annex = is_annex};
        if (parse_name(entries[i]->d_name, &name)) {
            if (is_abandoned(venue, name.text))
                unlinkat(venue->fd, name.text, 0);
            else if (name.text[0] == (char)role && count < MEETING_MAX_NAMES &&
                     !(is_annex && is_link(venue, name.text)))
                names[count++] = name;
        }
        free(entries[i]);
    }
    free(entries);
    return count;
}

static int newer_first(const void *a, const void *b)
{
    const struct meeting_name *first = a;
    const struct meeting_name *second = b;
    return strcmp(second->text, first->text);
}

size_t meeting_list(const struct meeting *meeting, enum meeting_role role,
                    struct meeting_name names[MEETING_MAX_NAMES])
{
    size_t count = gather(&meeting->home, false, role, names, 0);
    if (meeting->annex.fd != -1)
        count = gather(&meeting->annex, true, role, names, count);
    qsort(names, count, sizeof names[0], newer_first);
    return count;
}

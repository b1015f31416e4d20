#include "app/options/user_files.h"

#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FOLDER_MODE = 0700, NEW_FILE_MODE = 0666, PERMISSION_BITS = 0777 };

/* The XDG specification has a relative path ignored. */
static const char *xdg_path(const char *variable, const char *under_home, const char *rest)
{
    const char *base = getenv(variable);
    const bool is_set = base != NULL && base[0] == '/';
    base = is_set ? base : getenv("HOME");
    if (base == NULL || base[0] == '\0')
        return NULL;
    char *folder = text_joined(base, is_set ? "" : under_home);
    char *path = text_joined(folder, rest);
    const char *kept = text_intern(path);
    free(path);
    free(folder);
    return kept;
}

const char *user_config_path(void)
{
    return xdg_path("XDG_CONFIG_HOME", "/.config", "/happyball/config");
}

const char *user_scenes_path(void)
{
    return xdg_path("XDG_DATA_HOME", "/.local/share", "/happyball/scenes/");
}

static bool make_folders_above(char *path)
{
    bool made = true;
    for (char *slash = strchr(path + 1, '/'); made && slash != NULL;
         slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        made = access(path, F_OK) == 0 || mkdir(path, FOLDER_MODE) == 0 || errno == EEXIST;
        *slash = '/';
    }
    return made;
}

/* Hidden, so that no list shows what a crash leaves behind. */
static char *staging_template(const char *target)
{
    static const char name[] = ".saving.XXXXXX";
    const char *slash = strrchr(target, '/');
    const size_t folder_length = slash != NULL ? (size_t)(slash + 1 - target) : 0;
    char *staging = memory_zeroed(folder_length + sizeof name, 1);
    memcpy(staging, target, folder_length);
    memcpy(staging + folder_length, name, sizeof name);
    return staging;
}

static mode_t mode_for(const char *target)
{
    struct stat old;
    if (stat(target, &old) == 0)
        return old.st_mode & PERMISSION_BITS;
    const mode_t mask = umask(0);
    umask(mask);
    return NEW_FILE_MODE & ~mask;
}

void replacement_start(struct replacement *replacement, const char *path)
{
    /* Beside the file itself, not beside a link to it, so that the link survives. */
    char *target = realpath(path, NULL);
    /* A rename would not ask for the right to write the file. */
    const bool may_write = target == NULL || access(target, W_OK) == 0;
    replacement->target = target != NULL ? target : text_joined(path, "");
    replacement->staging = staging_template(replacement->target);
    const int fd =
        may_write && make_folders_above(replacement->target) ? mkstemp(replacement->staging) : -1;
    const int cause = errno;
    sink_open(&replacement->sink, fd, path);
    errno = cause;
    sink_check(&replacement->sink, fd >= 0);
    if (fd >= 0)
        fchmod(fd, mode_for(replacement->target));
}

bool replacement_finish(struct replacement *replacement, struct error *error)
{
    struct sink *sink = &replacement->sink;
    const bool is_staged = sink->fd >= 0;
    if (sink_flush(sink))
        sink_check(sink, fsync(sink->fd) == 0);
    if (sink_close(sink))
        sink_check(sink, rename(replacement->staging, replacement->target) == 0);
    if (sink->failed && is_staged)
        unlink(replacement->staging);
    free(replacement->staging);
    free(replacement->target);
    return !sink->failed || error_set(error, "%s", sink->error.text);
}

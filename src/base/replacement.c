#include "base/replacement.h"

#include "base/memory.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { NEW_FILE_MODE = 0666, PERMISSION_BITS = 0777 };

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

static void forget(struct replacement *replacement)
{
    const int cause = errno;
    free(replacement->target);
    free(replacement->staging);
    *replacement = (struct replacement){0};
    errno = cause;
}

int replacement_open(struct replacement *replacement, const char *path)
{
    /* Beside the file itself, not beside a link to it, so that the link survives. */
    char *existing = realpath(path, NULL);
    replacement->target = existing != NULL ? existing : text_joined(path, "");
    replacement->staging = staging_template(replacement->target);
    /* A rename would not ask for the right to write the file. */
    const bool may_write = existing == NULL || access(existing, W_OK) == 0;
    const int fd = may_write ? mkstemp(replacement->staging) : -1;
    if (fd < 0) {
        forget(replacement);
        return -1;
    }
    fcntl(fd, F_SETFD, FD_CLOEXEC);
    fchmod(fd, mode_for(replacement->target));
    return fd;
}

bool replacement_commit(struct replacement *replacement)
{
    if (replacement->staging != NULL && rename(replacement->staging, replacement->target) != 0)
        return false;
    forget(replacement);
    return true;
}

void replacement_end(struct replacement *replacement)
{
    if (replacement->staging != NULL)
        unlink(replacement->staging);
    forget(replacement);
}

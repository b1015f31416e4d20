#include "app/run/output_file.h"

#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { NEW_FILE_MODE = 0666, PERMISSION_BITS = 0777 };

static bool is_standard_output(const char *path)
{
    return strcmp(path, "-") == 0;
}

static void free_paths(struct output_file *output)
{
    free(output->target);
    free(output->staging);
    output->target = output->staging = NULL;
}

/* Beside the file itself, not beside a link to it, so that the link survives. */
static int open_staging(struct output_file *output, const char *path, mode_t mode)
{
    output->target = realpath(path, NULL);
    if (output->target == NULL)
        return -1;
    output->staging = text_joined(output->target, ".XXXXXX");
    const int fd = mkstemp(output->staging);
    if (fd < 0) {
        free_paths(output);
        return -1;
    }
    fcntl(fd, F_SETFD, FD_CLOEXEC);
    fchmod(fd, mode & PERMISSION_BITS);
    return fd;
}

/* Opening it first proves the right to write it, which a rename would not ask for. */
static int open_existing(struct output_file *output, const char *path, const char **verb)
{
    struct stat old;
    const int fd = open(path, O_WRONLY | O_CREAT | O_CLOEXEC | O_NOCTTY, NEW_FILE_MODE);
    if (fd < 0 || fstat(fd, &old) != 0 || !S_ISREG(old.st_mode) || old.st_size == 0)
        return fd;
    *verb = "make a new file beside";
    const int staged = open_staging(output, path, old.st_mode);
    const int cause = errno;
    close(fd);
    errno = cause;
    return staged;
}

int output_file_open(struct output_file *output, const char *path, struct error *error)
{
    const char *verb = "write";
    int fd = -1;
    if (is_standard_output(path)) {
        output->name = "standard output";
        fd = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
    } else {
        output->name = path;
        fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, NEW_FILE_MODE);
        if (fd >= 0)
            output->target = text_joined(path, "");
        else if (errno == EEXIST)
            fd = open_existing(output, path, &verb);
    }
    if (fd < 0)
        error_set(error, "cannot %s %s: %s", verb, output->name, strerror(errno));
    return fd;
}

/* As TARGET~, or else TARGET.~2~ and so on. Creating the name first reserves it. */
static bool back_up(const char *target)
{
    for (unsigned number = 1;; number++) {
        char suffix[32] = "~";
        if (number > 1)
            snprintf(suffix, sizeof suffix, ".~%u~", number);
        char *backup = text_joined(target, suffix);
        const int fd = open(backup, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, NEW_FILE_MODE);
        const bool is_taken = fd < 0 && errno == EEXIST;
        const bool kept = fd >= 0 && close(fd) == 0 && rename(target, backup) == 0;
        free(backup);
        if (!is_taken)
            return kept;
    }
}

static bool replace(const struct output_file *output)
{
    return (!output->keeps_old || back_up(output->target)) &&
           rename(output->staging, output->target) == 0;
}

bool output_file_commit(struct output_file *output, struct error *error)
{
    if (output->staging != NULL && !replace(output))
        return error_set(error, "cannot replace %s: %s", output->name, strerror(errno));
    free_paths(output);
    return true;
}

void output_file_end(struct output_file *output)
{
    if (output->target != NULL)
        unlink(output->staging != NULL ? output->staging : output->target);
    free_paths(output);
}

static bool identify(const char *path, struct stat *file)
{
    return (is_standard_output(path) ? fstat(STDOUT_FILENO, file) : stat(path, file)) == 0;
}

static bool is_one_file(const char *path, const char *other)
{
    struct stat a, b;
    return identify(path, &a) && identify(other, &b) && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

bool output_same_file(const char *path, const char *other)
{
    if (path == NULL || other == NULL)
        return false;
    return (is_standard_output(path) && is_standard_output(other)) ||
           (is_one_file(path, other) && !is_one_file(path, "/dev/null"));
}

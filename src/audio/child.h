/* The speaker's process: cut off from the game's terminal, files and signals, and easy to end. */
#ifndef AUDIO_CHILD_H
#define AUDIO_CHILD_H

#include "base/error.h"

#include <sys/types.h>

/* The two pipes, as the child sees them. Its standard streams are /dev/null. */
enum { CHILD_INPUT_FD = 3, CHILD_REPORT_FD = 4 };

struct child {
    pid_t pid;               /* 0 once reaped */
    int input_fd, report_fd; /* non-blocking; -1 once killed */
};

#define CHILD_NONE ((struct child){.input_fd = -1, .report_fd = -1})

enum child_side { CHILD_NOT_FORKED, CHILD_IN_PARENT, CHILD_IN_CHILD };

/* Returns twice, like fork(). The child must end with _exit(). */
enum child_side child_fork(struct child *child, struct error *error);

void child_kill(struct child *child);

/* Never waits. True when no process is left. */
bool child_reap(struct child *child);

/* Kills and reaps, but leaves to init a process that the kernel is slow to let go. */
void child_end(struct child *child);

#endif

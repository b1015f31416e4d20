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

/* `program` is looked up as the shell would. If it cannot be run, the report pipe just ends. */
bool child_start(struct child *child, const char *program, char *const *argv, struct error *error);

/* The first call in the program that was started. False if it was not given the pipes. */
bool child_enter(void);

void child_kill(struct child *child);

/* Never waits. True when no process is left. */
bool child_reap(struct child *child);

/* Kills and reaps, but leaves to init a process that the kernel is slow to let go. */
void child_end(struct child *child);

#endif

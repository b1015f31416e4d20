/*
 * The least of a login shell: a session leader that runs one job in the foreground of a terminal.
 * Without one, the kernel discards Ctrl-Z. Unlike a real shell, it never repairs the terminal.
 */
#ifndef TESTS_SUPPORT_SHELL_H
#define TESTS_SUPPORT_SHELL_H

#include "tests/support/process.h"

/* What it is told, a byte at a time, while the job is stopped. */
enum { SHELL_FOREGROUND = 'f', SHELL_BACKGROUND = 'b' };

/*
 * Call it in a forked child. It writes ints to the socket `channel`: the job's pid, then the status
 * from waitpid() each time the job stops or ends. It leaves when the socket is closed.
 */
_Noreturn void shell_run(const char *terminal_path, int channel, const struct launch *job,
                         bool ignore_sighup);

#endif

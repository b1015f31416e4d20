#include "tests/support/shell.h"

#include "base/descriptor.h"
#include "tests/support/give_up.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { DESCRIPTORS_TO_CLOSE = 256 };

static volatile sig_atomic_t job_pid;

static void pass_on_hangup(int number)
{
    if (job_pid == 0)
        return;
    kill(-job_pid, number == SIGHUP ? SIGHUP : SIGKILL);
    kill(-job_pid, SIGCONT);
    /* A job that sits out the hangup must not outlive a failed test for ever. */
    alarm((unsigned)(2 * PATIENCE_US / US_PER_SECOND));
}

static void take_terminal(const char *path, int channel)
{
    /* The master side of any terminal, held open here, could never hang up. */
    for (int fd = STDERR_FILENO + 1; fd < DESCRIPTORS_TO_CLOSE; fd++)
        if (fd != channel)
            close(fd);
    must(setsid() != -1, "setsid");
    const int terminal = open(path, O_RDWR);
    must(terminal != -1 && ioctl(terminal, TIOCSCTTY, 0) != -1, path);
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        dup2(terminal, fd);
    close(terminal);
}

static pid_t start_job(const struct launch *job, bool ignore_sighup)
{
    const pid_t pid = fork();
    must(pid != -1, "fork");
    setpgid(pid, pid);
    if (pid != 0)
        return pid;
    tcsetpgrp(STDIN_FILENO, getpid());
    process_reset_signals();
    if (ignore_sighup)
        signal(SIGHUP, SIG_IGN);
    process_exec(job);
}

static int wait_for_job(void)
{
    int status = 0;
    while (waitpid(job_pid, &status, WUNTRACED) == -1 && errno == EINTR)
        continue;
    return status;
}

void shell_run(const char *terminal_path, int channel, const struct launch *job, bool ignore_sighup)
{
    take_terminal(terminal_path, channel);
    const struct sigaction pass_on = {.sa_handler = pass_on_hangup, .sa_flags = SA_RESTART};
    sigaction(SIGHUP, &pass_on, NULL);
    sigaction(SIGALRM, &pass_on, NULL);
    static const int ignored[] = {SIGINT, SIGQUIT, SIGTSTP, SIGTTOU, SIGPIPE, 0};
    for (const int *number = ignored; *number; number++)
        signal(*number, SIG_IGN);

    const int pid = start_job(job, ignore_sighup);
    job_pid = pid;
    descriptor_write_all(channel, &pid, sizeof pid);
    for (;;) {
        const int status = wait_for_job();
        if (!WIFSTOPPED(status))
            job_pid = 0;
        tcsetpgrp(STDIN_FILENO, getpgrp());
        descriptor_write_all(channel, &status, sizeof status);
        char order;
        if (read(channel, &order, 1) != 1 || job_pid == 0)
            break;
        if (order == SHELL_FOREGROUND)
            tcsetpgrp(STDIN_FILENO, pid);
        kill(-pid, SIGCONT);
    }
    if (job_pid != 0) {
        kill(-pid, SIGKILL);
        wait_for_job();
    }
    _Exit(EXIT_SUCCESS);
}

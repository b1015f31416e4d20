#include "term/ready.h"

#include "base/clock.h"

#include <stdbool.h>
#include <sys/select.h>
#include <unistd.h>

void ready_wait(struct pollfd *fds, size_t count, int64_t deadline_us)
{
    const bool failed =
        poll(fds, (nfds_t)count, clock_poll_timeout(deadline_us, clock_now_us())) < 0;
    for (size_t i = 0; i < count; i++) {
        if (failed) {
            fds[i].revents = 0;
        } else if ((fds[i].revents & POLLNVAL) && isatty(fds[i].fd)) {
            ready_wait_by_select(fds, count, deadline_us);
            return;
        }
    }
}

static bool ready_fits_select(int fd)
{
    return fd >= 0 && fd < FD_SETSIZE;
}

void ready_wait_by_select(struct pollfd *fds, size_t count, int64_t deadline_us)
{
    fd_set readable, writable;
    FD_ZERO(&readable);
    FD_ZERO(&writable);
    for (size_t i = 0; i < count; i++) {
        fds[i].revents = 0;
        if (ready_fits_select(fds[i].fd) && (fds[i].events & POLLIN))
            FD_SET(fds[i].fd, &readable);
        if (ready_fits_select(fds[i].fd) && (fds[i].events & POLLOUT))
            FD_SET(fds[i].fd, &writable);
    }

    const int wait_ms = clock_poll_timeout(deadline_us, clock_now_us());
    struct timeval wait = {.tv_sec = wait_ms / 1000, .tv_usec = (suseconds_t)wait_ms % 1000 * 1000};
    if (select(FD_SETSIZE, &readable, &writable, NULL, wait_ms < 0 ? NULL : &wait) <= 0)
        return;
    for (size_t i = 0; i < count; i++) {
        if (!ready_fits_select(fds[i].fd))
            continue;
        const int found = (FD_ISSET(fds[i].fd, &readable) ? POLLIN : 0) |
                          (FD_ISSET(fds[i].fd, &writable) ? POLLOUT : 0);
        fds[i].revents = (short)(found & fds[i].events);
    }
}

#include "audio/audience.h"

#include "base/clock.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

bool audience_open(struct audience *audience, struct problem *problem)
{
    audience->count = 0;
    if (!meeting_join(&audience->meeting, MEETING_GAME, problem))
        return false;
    audience_refresh(audience);
    return true;
}

static void empty_seats(struct audience *audience)
{
    while (audience->count > 0)
        close(audience->seats[--audience->count].fd);
}

void audience_close(struct audience *audience)
{
    empty_seats(audience);
    meeting_leave(&audience->meeting);
}

void audience_play(const struct audience *audience, const struct click *click)
{
    const struct meeting_message message = {.sent_us = clock_now_us(), .click = *click};
    for (size_t i = 0; i < audience->count; i++) {
        const ssize_t sent = write(audience->seats[i].fd, &message, sizeof message);
        /* Half a message would garble the rest. Hanging up wakes our own poll, to connect anew. */
        if (sent > 0 && (size_t)sent < sizeof message)
            shutdown(audience->seats[i].fd, SHUT_RDWR);
    }
}

size_t audience_poll_fds(const struct audience *audience, struct pollfd fds[AUDIENCE_MAX_FDS])
{
    fds[0] = (struct pollfd){.fd = audience->meeting.fd, .events = POLLIN};
    for (size_t i = 0; i < audience->count; i++)
        fds[i + 1] = (struct pollfd){.fd = audience->seats[i].fd, .events = POLLIN};
    return audience->count + 1;
}

/* Listeners never write, so anything but "nothing yet" is the end. */
static bool is_connected(int fd)
{
    char byte;
    return read(fd, &byte, 1) < 0 && errno == EAGAIN;
}

/* Takes a listener's live connection out of the seats, or else makes a new one. */
static int take_connection(struct audience *audience, const struct meeting_name *name)
{
    for (size_t i = 0; i < audience->count; i++) {
        const int fd = audience->seats[i].fd;
        if (strcmp(audience->seats[i].name.text, name->text) == 0 && is_connected(fd)) {
            audience->seats[i] = audience->seats[--audience->count];
            return fd;
        }
    }
    return meeting_connect(&audience->meeting, name);
}

void audience_refresh(struct audience *audience)
{
    for (int knock; (knock = meeting_accept(&audience->meeting)) != -1;)
        close(knock);

    struct meeting_name names[MEETING_MAX_NAMES];
    const size_t listed = meeting_list(&audience->meeting, MEETING_LISTENER, names);
    struct audience_seat seats[AUDIENCE_SEATS];
    size_t seated = 0;
    for (size_t i = 0; i < listed && seated < AUDIENCE_SEATS; i++) {
        const int fd = take_connection(audience, &names[i]);
        if (fd != -1)
            seats[seated++] = (struct audience_seat){names[i], fd};
    }
    empty_seats(audience);
    memcpy(audience->seats, seats, seated * sizeof seats[0]);
    audience->count = seated;
}

/* The game's end of --listen: the listeners that it sends its clicks to. Nothing here blocks. */
#ifndef AUDIO_AUDIENCE_H
#define AUDIO_AUDIENCE_H

#include "audio/meeting.h"

#include <poll.h>

/* The newest get the seats, since the oldest are the likeliest to be left from a dropped link. */
enum { AUDIENCE_SEATS = 4, AUDIENCE_MAX_FDS = AUDIENCE_SEATS + 1 };

struct audience_seat {
    struct meeting_name name;
    int fd;
};

struct audience {
    struct meeting meeting;
    struct audience_seat seats[AUDIENCE_SEATS];
    size_t count;
};

/* Listeners that are already waiting are seated on return. On failure there is nothing to close. */
bool audience_open(struct audience *audience, struct problem *problem);
void audience_close(struct audience *audience);

/* A listener that has no room for the click misses it. */
void audience_play(const struct audience *audience, const struct click *click);

size_t audience_poll_fds(const struct audience *audience, struct pollfd fds[AUDIENCE_MAX_FDS]);

/* Call it when any of those is ready: a listener has come or gone. */
void audience_refresh(struct audience *audience);

#endif

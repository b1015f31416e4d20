/*
 * Where one user's games and listeners find each other: a private directory with a Unix socket for
 * each. Games connect to listeners. A new listener knocks on each game's socket, which wakes the
 * game to look again, so nobody has to poll.
 */
#ifndef AUDIO_MEETING_H
#define AUDIO_MEETING_H

#include "audio/click.h"
#include "base/problem.h"

/* The letter starts the socket's name. A change to the message needs new letters. */
enum meeting_role { MEETING_GAME = 'g', MEETING_LISTENER = 'l' };

enum { MEETING_PATH_BYTES = 4096, MEETING_MAX_NAMES = 64 };

struct meeting_message {
    int64_t sent_us;
    struct click click;
    uint32_t padding;
};

struct meeting_name {
    char text[32];
};

struct meeting {
    char directory[MEETING_PATH_BYTES];
    struct meeting_name name;
    int directory_fd;
    int fd; /* our own socket; readable when someone has connected */
};

/* The directory that this environment leads to. Touches nothing. */
bool meeting_locate(char directory[MEETING_PATH_BYTES], struct problem *problem);

/* Refuses a directory that is not this user's alone. On failure `fd` is -1. */
bool meeting_join(struct meeting *meeting, enum meeting_role role, struct problem *problem);
void meeting_leave(struct meeting *meeting);

/* Lists the newest sockets of a role, newest first, and clears away those of dead processes. */
size_t meeting_list(const struct meeting *meeting, enum meeting_role role,
                    struct meeting_name names[MEETING_MAX_NAMES]);

/* Both return a non-blocking socket, or -1, at once. */
int meeting_connect(const struct meeting *meeting, const struct meeting_name *name);
int meeting_accept(const struct meeting *meeting);

#endif

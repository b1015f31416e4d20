/*
 * How one user's games and listeners find each other. Each has a Unix socket in a private
 * directory. Games connect to listeners. A new listener knocks on each game's socket, which wakes
 * the game to look again, so nobody has to poll.
 *
 * The two sides come from different logins, and perhaps only one has XDG_RUNTIME_DIR. So a process
 * that has it also looks in the fallback directory, and leaves a link to its socket there. It
 * ignores the links of others, which keeps two different runtime directories apart.
 */
#ifndef AUDIO_MEETING_H
#define AUDIO_MEETING_H

#include "audio/click.h"
#include "audio/venue.h"

/* The letter starts the socket's name. A change to the message needs new letters. */
enum meeting_role { MEETING_GAME = 'g', MEETING_LISTENER = 'l' };

enum { MEETING_MAX_NAMES = 64 };

struct meeting_message {
    int64_t sent_us;
    struct click click;
    uint32_t padding;
};

struct meeting_name {
    char text[32];
    bool in_annex;
};

struct meeting {
    struct venue home;  /* holds our socket */
    struct venue annex; /* the fallback directory, if that is usable and is not home */
    struct meeting_name name;
    int fd; /* our own socket; readable when someone has connected */
};

/* On failure there is nothing to leave. */
bool meeting_join(struct meeting *meeting, enum meeting_role role, struct problem *problem);
void meeting_leave(struct meeting *meeting);

/* Lists the sockets of a role, newest first, and clears away those of dead processes. */
size_t meeting_list(const struct meeting *meeting, enum meeting_role role,
                    struct meeting_name names[MEETING_MAX_NAMES]);

/* Both return a non-blocking socket, or -1, at once. */
int meeting_connect(const struct meeting *meeting, const struct meeting_name *name);
int meeting_accept(const struct meeting *meeting);

#endif

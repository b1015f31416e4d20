/* The random things that the soak does to a running game. */
#ifndef TESTS_SOAK_MISCHIEF_H
#define TESTS_SOAK_MISCHIEF_H

#include "tests/support/census.h"
#include "tests/support/session.h"

enum { MISCHIEF_MOST_COLUMNS = 200, MISCHIEF_MOST_ROWS = 60 };

struct mischief {
    struct session *session;
    uint64_t random;
    bool keeps_to_one_ball; /* so the game has next to no history to keep */
    struct process listener;
    bool listening;
    long keys, mouse_reports, resizes, suspends, speakers_killed, listeners_killed;
};

/* Does one thing, and lets a moment pass. Gives up if the game ends. */
void mischief_make(struct mischief *mischief);

void mischief_end_listener(struct mischief *mischief);

#endif

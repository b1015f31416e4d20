/* Copies of a run's state along its timeline: when to take one, and which to give up. */
#ifndef GAME_SNAPSHOTS_H
#define GAME_SNAPSHOTS_H

#include "game/timeline.h"

enum {
    SNAPSHOTS_MAX_BYTES = 44 << 20,
    SNAPSHOTS_MIN_COUNT = 6, /* however large they are */
};

struct snapshot {
    struct moment moment;
    uint64_t work; /* to get here from the start; one ball's tick is one unit */
    size_t bytes;
    void *state;
};

/* In order of time. Zeroed, and given `free_state`, it is empty. */
struct snapshots {
    struct snapshot *list;
    size_t count, capacity;
    size_t bytes;
    void (*free_state)(void *state);
};

void snapshots_free(struct snapshots *snapshots);

/* The work that is wanted between this snapshot and the next. */
uint64_t snapshots_spacing(const struct snapshot *snapshot);

/* Whether a state with that much work behind it is far enough from those on both sides. */
bool snapshots_due(const struct snapshots *snapshots, uint64_t work);

/*
 * Takes over the state, and drops others to stay within SNAPSHOTS_MAX_BYTES and `max_count`. Those
 * that are left are evenly spread, and denser near the work `focus`. The first always stays.
 */
void snapshots_add(struct snapshots *snapshots, const struct snapshot *snapshot, uint64_t focus,
                   size_t max_count);

/* The last one that is not beyond `moment`, or else the first. */
const struct snapshot *snapshots_before(const struct snapshots *snapshots, struct moment moment);

void snapshots_drop(struct snapshots *snapshots, size_t index);
void snapshots_drop_after(struct snapshots *snapshots, struct moment moment);

#endif

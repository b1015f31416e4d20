/* What each key does, and how the help overlay says so. */
#ifndef INPUT_BINDINGS_H
#define INPUT_BINDINGS_H

#include "input/event.h"
#include "scene/command.h"

enum action {
    ACTION_NONE,
    ACTION_STEER,
    ACTION_PAUSE,
    ACTION_STEP,
    ACTION_RESTART,
    ACTION_MUTE,
    ACTION_VOLUME,
    ACTION_HELP,
    ACTION_PICKER,
    ACTION_CLOSE,
    ACTION_CONFIRM,
    ACTION_QUIT,
    ACTION_SELECT,
    ACTION_ADD_BALL,
    ACTION_PEG,
    ACTION_UNPEG,
    ACTION_CURSOR,
    ACTION_MOUSE,
    ACTION_TUNE,
    ACTION_STATS,
    ACTION_COLOR_BY_SPEED,
    ACTION_TRAIL,
};

struct binding {
    uint32_t key;
    enum action action;
    enum direction direction; /* to steer in */
    enum command_kind tuned;
    int step; /* 1 or -1, for what goes up and down */
};

/* ACTION_NONE for an unbound key, and for a release or repeat that means nothing. */
struct binding bindings_find(const struct key_event *event);

struct binding_help {
    const char *keys, *meaning;
};

/* Most needed first, since a short screen shows only the top. */
extern const struct binding_help bindings_help[];
extern const size_t bindings_help_count;

#endif

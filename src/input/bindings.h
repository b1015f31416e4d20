/* What each key does, and how the help overlay says so. */
#ifndef INPUT_BINDINGS_H
#define INPUT_BINDINGS_H

#include "input/event.h"
#include "scene/command.h"

/* What a key asks for. Only some become commands, and a mode may give one its own sense. */
enum action {
    ACTION_NONE,
    ACTION_LEFT, /* these four are in the order of enum direction */
    ACTION_RIGHT,
    ACTION_UP,
    ACTION_DOWN,
    ACTION_PAUSE,
    ACTION_STEP,
    ACTION_RESTART,
    ACTION_MUTE,
    ACTION_LOUDER,
    ACTION_QUIETER,
    ACTION_HELP,
    ACTION_PICKER,
    ACTION_CLOSE,
    ACTION_CONFIRM,
    ACTION_QUIT,
    ACTION_NEXT_BALL,
    ACTION_PREVIOUS_BALL,
    ACTION_ADD_BALL,
    ACTION_PEG,
    ACTION_UNPEG,
    ACTION_CURSOR,
    ACTION_MOUSE,
    ACTION_LESS_GRAVITY,
    ACTION_MORE_GRAVITY,
    ACTION_LESS_FRICTION,
    ACTION_MORE_FRICTION,
    ACTION_LESS_BOUNCE,
    ACTION_MORE_BOUNCE,
    ACTION_SLOWER,
    ACTION_FASTER,
    ACTION_STATS,
    ACTION_COLOR_BY_SPEED,
    ACTION_TRAIL,
    ACTION_COUNT,
};

enum { BINDINGS_MAX_KEYS = 3 };

struct binding {
    const char *name;
    uint32_t keys[BINDINGS_MAX_KEYS];
    bool repeats; /* while its key is held */
};

extern const struct binding bindings[ACTION_COUNT];

/* What exactly this key is bound to. */
enum action bindings_of_key(uint32_t key);

/* ACTION_NONE for an unbound key, and for a release or repeat that means nothing. */
enum action bindings_find(const struct key_event *event);

/* False unless the action steers. */
bool bindings_direction(enum action action, enum direction *direction);

struct binding_help {
    const char *keys, *meaning;
};

/* Most needed first, since a short screen shows only the top. */
extern const struct binding_help bindings_help[];
extern const size_t bindings_help_count;
enum { BINDINGS_MOUSE_HELP = 2 }; /* the last lines, which are of no use while the mouse is off */

#endif

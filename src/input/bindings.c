#include "input/bindings.h"

#include "base/memory.h"

const struct binding bindings[ACTION_COUNT] = {
    [ACTION_LEFT] = {"left", {EVENT_KEY_LEFT, 'h', 'a'}, true},
    [ACTION_RIGHT] = {"right", {EVENT_KEY_RIGHT, 'l', 'd'}, true},
    [ACTION_UP] = {"up", {EVENT_KEY_UP, 'k', 'w'}, true},
    [ACTION_DOWN] = {"down", {EVENT_KEY_DOWN, 'j', 's'}, true},
    [ACTION_PAUSE] = {"pause", {' '}, false},
    [ACTION_STEP] = {"step", {'.'}, true},
    [ACTION_RESTART] = {"restart", {'r'}, false},
    [ACTION_MUTE] = {"mute", {'m'}, false},
    [ACTION_LOUDER] = {"louder", {'+', '='}, true},
    [ACTION_QUIETER] = {"quieter", {'-'}, true},
    [ACTION_HELP] = {"help", {'?'}, false},
    [ACTION_PICKER] = {"scenes", {'o'}, false},
    [ACTION_CLOSE] = {"close", {EVENT_KEY_ESCAPE}, false},
    [ACTION_CONFIRM] = {"confirm", {EVENT_KEY_ENTER}, false},
    [ACTION_QUIT] = {"quit", {'q'}, false},
    [ACTION_NEXT_BALL] = {"next-ball", {EVENT_KEY_TAB}, true},
    [ACTION_PREVIOUS_BALL] = {"previous-ball", {EVENT_KEY_BACK_TAB}, true},
    [ACTION_ADD_BALL] = {"add-ball", {'n'}, true},
    [ACTION_PEG] = {"peg", {'p'}, false},
    [ACTION_UNPEG] = {"unpeg", {'P'}, false},
    [ACTION_CURSOR] = {"cursor", {'c'}, false},
    [ACTION_MOUSE] = {"mouse", {'M'}, false},
    [ACTION_LESS_GRAVITY] = {"less-gravity", {'g'}, true},
    [ACTION_MORE_GRAVITY] = {"more-gravity", {'G'}, true},
    [ACTION_LESS_FRICTION] = {"less-friction", {'f'}, true},
    [ACTION_MORE_FRICTION] = {"more-friction", {'F'}, true},
    [ACTION_LESS_BOUNCE] = {"less-bounce", {'e'}, true},
    [ACTION_MORE_BOUNCE] = {"more-bounce", {'E'}, true},
    [ACTION_SLOWER] = {"slower", {'['}, true},
    [ACTION_FASTER] = {"faster", {']'}, true},
    [ACTION_STATS] = {"stats", {'i'}, false},
    [ACTION_COLOR_BY_SPEED] = {"color-by-speed", {'v'}, false},
    [ACTION_TRAIL] = {"trail", {'t'}, false},
};

const struct binding_help bindings_help[] = {
    {"arrows hjkl wasd", "tap to kick, hold to thrust"},
    {"space  .", "pause, step one tick"},
    {"r", "restart the scene"},
    {"m  +  -", "mute, louder, quieter"},
    {"q  Ctrl-Z  Ctrl-L", "quit, suspend, redraw"},
    {"o", "open another scene"},
    {"n", "add a ball"},
    {"p  P", "place a peg, remove the nearest"},
    {"Tab  Shift-Tab", "steer the next or previous ball"},
    {"c", "cursor: Enter grabs, aims and lets go"},
    {"g  G", "less or more gravity"},
    {"f  F", "less or more friction"},
    {"e  E", "less or more bounce (restitution)"},
    {"[  ]", "slow motion: slower, faster"},
    {"i", "energy, momentum and speeds"},
    {"v  t", "colour by speed, trail"},
    {"M", "mouse on or off"},
    {"drag", "fling a ball, or aim a new one"},
    {"right click", "place or remove a peg"},
};
const size_t bindings_help_count = COUNT_OF(bindings_help);

enum action bindings_of_key(uint32_t key)
{
    for (enum action action = 0; action < ACTION_COUNT && key != 0; action++)
        for (size_t i = 0; i < BINDINGS_MAX_KEYS; i++)
            if (bindings[action].keys[i] == key)
                return action;
    return ACTION_NONE;
}

bool bindings_direction(enum action action, enum direction *direction)
{
    *direction = (enum direction)(action - ACTION_LEFT);
    return action >= ACTION_LEFT && action <= ACTION_DOWN;
}

/* Caps Lock must not stop the steering, or the quitting. */
static enum action of_key_in_any_case(uint32_t key)
{
    const enum action action = bindings_of_key(key);
    return action == ACTION_NONE && key >= 'A' && key <= 'Z' ? bindings_of_key(key - 'A' + 'a')
                                                             : action;
}

enum action bindings_find(const struct key_event *event)
{
    enum action action = of_key_in_any_case(event->key);
    enum direction direction;
    if (action == ACTION_NONE && event->base != 0)
        action = of_key_in_any_case(event->base);
    /* A release counts even if Ctrl went down meanwhile, or the thrust would stick. */
    if (event->phase == PHASE_RELEASE)
        return bindings_direction(action, &direction) ? action : ACTION_NONE;
    if (event->control && event->key < EVENT_KEY_LEFT)
        return ACTION_NONE;
    return event->phase != PHASE_REPEAT || bindings[action].repeats ? action : ACTION_NONE;
}

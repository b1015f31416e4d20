#include "input/bindings.h"

#include "base/memory.h"

static const struct binding bindings[] = {
    {EVENT_KEY_LEFT, .action = ACTION_STEER, .direction = DIRECTION_LEFT},
    {EVENT_KEY_RIGHT, .action = ACTION_STEER, .direction = DIRECTION_RIGHT},
    {EVENT_KEY_UP, .action = ACTION_STEER, .direction = DIRECTION_UP},
    {EVENT_KEY_DOWN, .action = ACTION_STEER, .direction = DIRECTION_DOWN},
    {'h', .action = ACTION_STEER, .direction = DIRECTION_LEFT},
    {'l', .action = ACTION_STEER, .direction = DIRECTION_RIGHT},
    {'k', .action = ACTION_STEER, .direction = DIRECTION_UP},
    {'j', .action = ACTION_STEER, .direction = DIRECTION_DOWN},
    {'a', .action = ACTION_STEER, .direction = DIRECTION_LEFT},
    {'d', .action = ACTION_STEER, .direction = DIRECTION_RIGHT},
    {'w', .action = ACTION_STEER, .direction = DIRECTION_UP},
    {'s', .action = ACTION_STEER, .direction = DIRECTION_DOWN},
    {' ', .action = ACTION_PAUSE},
    {'.', .action = ACTION_STEP},
    {'r', .action = ACTION_RESTART},
    {'m', .action = ACTION_MUTE},
    {'+', .action = ACTION_VOLUME, .step = 1},
    {'=', .action = ACTION_VOLUME, .step = 1},
    {'-', .action = ACTION_VOLUME, .step = -1},
    {'?', .action = ACTION_HELP},
    {'o', .action = ACTION_PICKER},
    {EVENT_KEY_ESCAPE, .action = ACTION_CLOSE},
    {EVENT_KEY_ENTER, .action = ACTION_CONFIRM},
    {'q', .action = ACTION_QUIT},
    {EVENT_KEY_TAB, .action = ACTION_SELECT, .step = 1},
    {EVENT_KEY_BACK_TAB, .action = ACTION_SELECT, .step = -1},
    {'n', .action = ACTION_ADD_BALL},
    {'p', .action = ACTION_PEG},
    {'P', .action = ACTION_UNPEG},
    {'c', .action = ACTION_CURSOR},
    {'M', .action = ACTION_MOUSE},
    {'g', .action = ACTION_TUNE, .tuned = COMMAND_GRAVITY, .step = -1},
    {'G', .action = ACTION_TUNE, .tuned = COMMAND_GRAVITY, .step = 1},
    /* More friction is a lower factor. */
    {'f', .action = ACTION_TUNE, .tuned = COMMAND_FRICTION, .step = 1},
    {'F', .action = ACTION_TUNE, .tuned = COMMAND_FRICTION, .step = -1},
    {'e', .action = ACTION_TUNE, .tuned = COMMAND_RESTITUTION, .step = -1},
    {'E', .action = ACTION_TUNE, .tuned = COMMAND_RESTITUTION, .step = 1},
    {'[', .action = ACTION_TUNE, .tuned = COMMAND_SLOW, .step = 1},
    {']', .action = ACTION_TUNE, .tuned = COMMAND_SLOW, .step = -1},
    {'i', .action = ACTION_STATS},
    {'v', .action = ACTION_COLOR_BY_SPEED},
    {'t', .action = ACTION_TRAIL},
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

static const struct binding *bound_to(uint32_t key)
{
    for (size_t i = 0; i < COUNT_OF(bindings); i++)
        if (bindings[i].key == key)
            return &bindings[i];
    return NULL;
}

static bool repeats(const struct binding *binding)
{
    return binding->step != 0 || binding->action == ACTION_STEP ||
           binding->action == ACTION_ADD_BALL;
}

struct binding bindings_find(const struct key_event *event)
{
    const struct binding none = {event->key, .action = ACTION_NONE};
    const struct binding *binding = bound_to(event->key);
    /* Caps Lock must not stop the steering, or the quitting. */
    if (binding == NULL && event->key >= 'A' && event->key <= 'Z')
        binding = bound_to(event->key - 'A' + 'a');
    if (binding == NULL)
        return none;
    /* A release counts even if Ctrl went down meanwhile, or the thrust would stick. */
    if (event->phase == PHASE_RELEASE)
        return binding->action == ACTION_STEER ? *binding : none;
    if (event->control && event->key < EVENT_KEY_LEFT)
        return none;
    if (event->phase == PHASE_REPEAT && binding->action != ACTION_STEER && !repeats(binding))
        return none;
    return *binding;
}

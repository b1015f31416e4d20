/* What the terminal sent, decoded. */
#ifndef INPUT_EVENT_H
#define INPUT_EVENT_H

#include <stdbool.h>
#include <stdint.h>

/* A key is the ASCII character that it types, shift applied, or one of these. */
enum {
    EVENT_KEY_TAB = '\t',
    EVENT_KEY_ENTER = '\r',
    EVENT_KEY_ESCAPE = 0x1b,
    EVENT_KEY_BACKSPACE = 0x7f,
    EVENT_KEY_LEFT = 0x110000,
    EVENT_KEY_RIGHT,
    EVENT_KEY_UP,
    EVENT_KEY_DOWN,
    EVENT_KEY_BACK_TAB,
    EVENT_KEY_DELETE,
    EVENT_KEY_PAGE_UP,
    EVENT_KEY_PAGE_DOWN,
    EVENT_KEY_HOME,
    EVENT_KEY_END,
    EVENT_KEY_OTHER, /* a function key, or a character outside ASCII: never a command */
};

enum key_phase {
    PHASE_TYPED, /* a press or an auto-repeat, with no release to come */
    PHASE_PRESS,
    PHASE_REPEAT,
    PHASE_RELEASE,
};

struct key_event {
    uint32_t key;
    enum key_phase phase;
    bool control;  /* Ctrl-L is 'l' with this set, whatever the protocol */
    bool shift;    /* for the arrows */
    uint32_t base; /* the same key on a US layout, for when `key` has no binding; or 0 */
    uint32_t text; /* the Unicode character that it types into a prompt; or 0 */
};

enum mouse_kind {
    MOUSE_PRESS,
    MOUSE_MOVE, /* with a button down */
    MOUSE_RELEASE,
    MOUSE_HOVER,
    MOUSE_WHEEL_UP,
    MOUSE_WHEEL_DOWN,
};
enum mouse_button { MOUSE_LEFT, MOUSE_MIDDLE, MOUSE_RIGHT, MOUSE_NO_BUTTON };

struct mouse_event {
    enum mouse_kind kind;
    enum mouse_button button;
    int column, row; /* from 0; may lie outside the screen */
};

enum event_kind { EVENT_KEY, EVENT_MOUSE, EVENT_FOCUS_LOST };

struct event {
    enum event_kind kind;
    union {
        struct key_event key;
        struct mouse_event mouse;
    };
};

#endif

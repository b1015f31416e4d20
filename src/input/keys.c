#include "input/keys.h"

#include "base/memory.h"

#include <string.h>

/* A modifier parameter is one more than the sum of these. */
enum {
    MODIFIER_SHIFT = 1,
    MODIFIER_ALT = 2,
    MODIFIER_CONTROL = 4,
    MODIFIERS_OF_THE_DESKTOP = 8 | 16 | 32, /* Super, Hyper and Meta */
};

/* The kitty protocol numbers the keys that type nothing from Unicode's private use area. */
enum {
    KITTY_FIRST = 57344,
    KITTY_CAPS_LOCK = 57358,
    KITTY_NUM_LOCK = 57360,
    KITTY_KEYPAD_0 = 57399,
    KITTY_KEYPAD_LEFT = 57417,
    KITTY_KEYPAD_DOWN = 57420,
    KITTY_KEYPAD_PAGE_UP = 57421,
    KITTY_KEYPAD_END = 57424,
    KITTY_KEYPAD_DELETE = 57426,
    KITTY_LEFT_SHIFT = 57441,
    KITTY_LEVEL_5_SHIFT = 57454,
    KITTY_LAST = 63743,
};
enum { KITTY_REPEAT = 2, KITTY_RELEASE = 3 };
enum { LAST_ASCII = 0x7f, LAST_CONTROL = 0x9f, FIRST_SURROGATE = 0xd800, LAST_SURROGATE = 0xdfff };

static uint32_t text_of(uint32_t codepoint)
{
    const bool control = codepoint < ' ' || (codepoint >= LAST_ASCII && codepoint <= LAST_CONTROL);
    const bool surrogate = codepoint >= FIRST_SURROGATE && codepoint <= LAST_SURROGATE;
    return control || surrogate ? 0 : codepoint;
}

static uint32_t small_letter(uint32_t key)
{
    return key >= 'A' && key <= 'Z' ? key - 'A' + 'a' : key;
}

struct key_event keys_from_character(uint32_t codepoint)
{
    if (codepoint == '\n')
        return (struct key_event){.key = EVENT_KEY_ENTER};
    if (codepoint == '\b')
        return (struct key_event){.key = EVENT_KEY_BACKSPACE};
    if (codepoint < ' ' && codepoint != EVENT_KEY_TAB && codepoint != EVENT_KEY_ENTER &&
        codepoint != EVENT_KEY_ESCAPE)
        return (struct key_event){.key = small_letter(codepoint + '@'), .control = true};
    return (struct key_event){.key = codepoint > LAST_ASCII ? EVENT_KEY_OTHER : codepoint,
                              .text = text_of(codepoint)};
}

/* `finals` are those of left, right, up and down. Returns 0 for any other. */
static uint32_t arrow_among(const char *finals, uint8_t final)
{
    const char *found = strchr(finals, final);
    return found ? EVENT_KEY_LEFT + (uint32_t)(found - finals) : 0;
}

/* The final bytes that CSI and SS3 share. Returns 0 for what is no key. */
static uint32_t key_of_final(uint8_t final)
{
    if (final == 'Z')
        return EVENT_KEY_BACK_TAB;
    if (final == 'H' || final == 'F')
        return final == 'H' ? EVENT_KEY_HOME : EVENT_KEY_END;
    return strchr("EPQS", final) ? EVENT_KEY_OTHER : arrow_among("DCAB", final);
}

/* CSI number ~. Home and End are 1 and 4 in the VT220's line, and 7 and 8 in rxvt's. */
static uint32_t key_of_tilde(uint32_t number)
{
    static const uint32_t keys[] = {
        [1] = EVENT_KEY_HOME,    [3] = EVENT_KEY_DELETE,    [4] = EVENT_KEY_END,
        [5] = EVENT_KEY_PAGE_UP, [6] = EVENT_KEY_PAGE_DOWN, [7] = EVENT_KEY_HOME,
        [8] = EVENT_KEY_END};
    return number < COUNT_OF(keys) && keys[number] ? keys[number] : EVENT_KEY_OTHER;
}

/* The keypad in application mode, as another program may have left it. */
struct key_event keys_from_ss3(uint8_t final)
{
    if (strchr("Mkmn", final))
        return keys_from_character((uint32_t) final - '@'); /* Enter, plus, minus and the point */
    const uint32_t arrow = arrow_among("tvxr", final);
    const uint32_t key = arrow ? arrow : key_of_final(final);
    return (struct key_event){.key = key ? key : EVENT_KEY_OTHER};
}

static struct key_event kitty_function_key(uint32_t code)
{
    static const char keypad[] = "0123456789./*-+\r=,";
    if (code >= KITTY_KEYPAD_0 && code < KITTY_KEYPAD_LEFT)
        return keys_from_character((uint32_t)keypad[code - KITTY_KEYPAD_0]);
    if (code >= KITTY_KEYPAD_LEFT && code <= KITTY_KEYPAD_DOWN)
        return (struct key_event){.key = EVENT_KEY_LEFT + (code - KITTY_KEYPAD_LEFT)};
    if (code >= KITTY_KEYPAD_PAGE_UP && code <= KITTY_KEYPAD_END)
        return (struct key_event){.key = EVENT_KEY_PAGE_UP + (code - KITTY_KEYPAD_PAGE_UP)};
    if (code == KITTY_KEYPAD_DELETE)
        return (struct key_event){.key = EVENT_KEY_DELETE};
    const bool is_modifier = (code >= KITTY_CAPS_LOCK && code <= KITTY_NUM_LOCK) ||
                             (code >= KITTY_LEFT_SHIFT && code <= KITTY_LEVEL_5_SHIFT);
    return (struct key_event){.key = is_modifier ? 0 : EVENT_KEY_OTHER};
}

/* What a key of the US layout types. Returns 0 for one that it does not have. */
static uint32_t us_character(uint32_t key, bool shift)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyz`1234567890-=[]\\;',./";
    static const char shifted[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ~!@#$%^&*()_+{}|:\"<>?";
    const char *found = key != 0 && key <= LAST_ASCII ? strchr(plain, (int)key) : NULL;
    if (!found)
        return 0;
    return shift ? (uint32_t)shifted[found - plain] : key;
}

/* CSI code:shifted:base ; modifiers:phase ; text u */
static struct key_event kitty_key(const struct csi *csi, bool shift)
{
    const uint32_t code = csi->numbers[0][0], shifted = csi->numbers[0][1];
    if (code >= KITTY_FIRST && code <= KITTY_LAST)
        return kitty_function_key(code);
    if (code == EVENT_KEY_TAB && shift)
        return (struct key_event){.key = EVENT_KEY_BACK_TAB};

    /* A letter goes by Shift and not by Caps Lock. */
    const bool letter = code >= 'a' && code <= 'z';
    const uint32_t pressed = letter ? us_character(code, shift) : shift && shifted ? shifted : code;
    const uint32_t typed = csi->numbers[2][0] ? csi->numbers[2][0] : pressed;
    struct key_event event = {.key = letter && small_letter(typed) == code ? pressed : typed,
                              .base = us_character(csi->numbers[0][2], shift),
                              .text = text_of(typed)};
    /* The Greek layout has a semicolon where q is, and no other way to quit. */
    const bool greek_q = code == ';' && csi->numbers[0][2] == 'q';
    if (event.key > LAST_ASCII || greek_q)
        event.key = event.base ? event.base : EVENT_KEY_OTHER;
    return event;
}

static struct key_event unmodified_key(const struct csi *csi, bool shift, bool releases)
{
    const uint32_t first = csi->numbers[0][0];
    if (csi->final == 'u')
        return kitty_key(csi, shift);
    if (csi->final == '~')
        return (struct key_event){.key = key_of_tilde(first)};
    const uint32_t rxvt_shifted = first == 0 ? arrow_among("dcab", csi->final) : 0;
    if (rxvt_shifted)
        return (struct key_event){.key = rxvt_shifted, .shift = true};
    return (struct key_event){.key = first <= 1 || !releases ? key_of_final(csi->final) : 0};
}

struct key_event keys_from_csi(const struct csi *csi, bool releases)
{
    static const enum key_phase phases[] = {
        PHASE_TYPED, PHASE_PRESS, [KITTY_REPEAT] = PHASE_REPEAT, [KITTY_RELEASE] = PHASE_RELEASE};
    const uint32_t modifiers = csi->numbers[1][0] > 0 ? csi->numbers[1][0] - 1 : 0;
    const uint32_t stated = csi->numbers[1][1];
    struct key_event event = unmodified_key(csi, modifiers & MODIFIER_SHIFT, releases);
    if (event.key == 0 || stated > KITTY_RELEASE)
        return (struct key_event){0};

    event.phase = stated == 0 && releases ? PHASE_PRESS : phases[stated];
    /* A key that was down before Super must still come up. */
    if ((modifiers & MODIFIERS_OF_THE_DESKTOP) && event.phase != PHASE_RELEASE)
        return (struct key_event){.key = EVENT_KEY_OTHER, .phase = event.phase};
    event.shift |= (modifiers & MODIFIER_SHIFT) != 0;
    event.control = (modifiers & MODIFIER_CONTROL) != 0;
    if (event.control) {
        event.key = small_letter(event.key);
        event.base = small_letter(event.base);
    }
    /* Option on a Mac is Alt, and types; the terminal then says what. */
    const bool types_nothing = event.control || ((modifiers & MODIFIER_ALT) && !csi->numbers[2][0]);
    if (types_nothing || event.phase == PHASE_RELEASE)
        event.text = 0;
    return event;
}

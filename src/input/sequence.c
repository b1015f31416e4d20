#include "input/sequence.h"

#include "base/text.h"

#include <string.h>

enum { MAX_PARAMETERS = 3, MAX_PARTS = 3, MAX_NUMBER = 0x10ffff };

/* A modifier parameter is one more than the sum of these. */
enum { MODIFIER_SHIFT = 1, MODIFIER_CONTROL = 4 };

/* The kitty protocol numbers the keys that type nothing from Unicode's private use area. */
enum {
    KITTY_FIRST = 57344,
    KITTY_CAPS_LOCK = 57358,
    KITTY_NUM_LOCK = 57360,
    KITTY_KEYPAD_0 = 57399,
    KITTY_KEYPAD_LEFT = 57417,
    KITTY_KEYPAD_DOWN = 57420,
    KITTY_LEFT_SHIFT = 57441,
    KITTY_LEVEL_5_SHIFT = 57454,
    KITTY_LAST = 63743,
};
enum { KITTY_REPEAT = 2, KITTY_RELEASE = 3 };

enum { TILDE_PASTE_START = 200, TILDE_PASTE_END = 201 };
enum { BUTTON_MASK = 3, BUTTON_MOTION = 32, BUTTON_WHEEL_OR_EXTRA = 64 | 128 };
enum { X10_REPORT_BYTES = 6, CONSOLE_KEY_BYTES = 4 };

/* CSI, a private marker, parameters split by ';' and their parts by ':', and a final byte. */
struct csi {
    uint8_t marker, final;
    bool foreign; /* it has bytes that nothing we understand has */
    uint32_t numbers[MAX_PARAMETERS][MAX_PARTS];
};

static struct token sequence_key(uint32_t key, enum key_phase phase, bool control)
{
    if (control && key >= 'A' && key <= 'Z')
        key += 'a' - 'A';
    return (struct token){.kind = TOKEN_EVENT,
                          .event = {.kind = EVENT_KEY, .key = {key, phase, control}}};
}

static struct token sequence_ascii(uint8_t byte)
{
    if (byte == '\n')
        return sequence_key(EVENT_KEY_ENTER, PHASE_TYPED, false);
    if (byte == '\b')
        return sequence_key(EVENT_KEY_BACKSPACE, PHASE_TYPED, false);
    const bool control = byte < ' ' && byte != '\t' && byte != '\r' && byte != SEQUENCE_ESCAPE;
    return sequence_key(control ? (uint32_t)byte + '@' : byte, PHASE_TYPED, control);
}

static enum sequence_result sequence_utf8(const uint8_t *bytes, size_t length, struct token *token,
                                          size_t *used)
{
    const size_t needed = bytes[0] >= 0xf0 ? 4 : bytes[0] >= 0xe0 ? 3 : bytes[0] >= 0xc0 ? 2 : 1;
    char text[5] = {(char)bytes[0]};
    for (*used = 1; *used < needed; ++*used) {
        if (*used == length)
            return SEQUENCE_INCOMPLETE;
        if ((bytes[*used] & 0xc0) != 0x80)
            return SEQUENCE_NO;
        text[*used] = (char)bytes[*used];
    }
    uint32_t codepoint;
    if (text_decode(text, &codepoint) == 0)
        return SEQUENCE_NO;
    *token = sequence_key(codepoint, PHASE_TYPED, false);
    return SEQUENCE_MATCHED;
}

/* `finals` are those of left, right, up and down. Returns 0 for any other. */
static uint32_t sequence_arrow(const char *finals, uint8_t final)
{
    const char *found = strchr(finals, final);
    return found ? EVENT_KEY_LEFT + (uint32_t)(found - finals) : 0;
}

/* The final bytes that CSI and SS3 share. Returns 0 for what is no key. */
static uint32_t sequence_key_of_final(uint8_t final)
{
    if (final == 'Z')
        return EVENT_KEY_BACK_TAB;
    return strchr("EFHPQS~", final) ? EVENT_KEY_OTHER : sequence_arrow("DCAB", final);
}

/* The keypad in application mode, as another program may have left it. */
static uint32_t sequence_key_of_ss3(uint8_t final)
{
    if (strchr("Mkmn", final))
        return (uint32_t) final - '@'; /* Enter, plus, minus and the point */
    const uint32_t arrow = sequence_arrow("tvxr", final);
    const uint32_t key = arrow ? arrow : sequence_key_of_final(final);
    return key ? key : EVENT_KEY_OTHER;
}

static uint32_t sequence_key_of_kitty_function(uint32_t code)
{
    static const char keypad[] = "0123456789./*-+\r=,";
    if (code >= KITTY_KEYPAD_0 && code < KITTY_KEYPAD_LEFT)
        return (uint32_t)keypad[code - KITTY_KEYPAD_0];
    if (code >= KITTY_KEYPAD_LEFT && code <= KITTY_KEYPAD_DOWN)
        return EVENT_KEY_LEFT + (code - KITTY_KEYPAD_LEFT);
    const bool is_modifier = (code >= KITTY_CAPS_LOCK && code <= KITTY_NUM_LOCK) ||
                             (code >= KITTY_LEFT_SHIFT && code <= KITTY_LEVEL_5_SHIFT);
    return is_modifier ? 0 : EVENT_KEY_OTHER;
}

/* CSI code:shifted:base ; modifiers:phase ; text u */
static uint32_t sequence_key_of_kitty(const struct csi *csi, uint32_t modifiers)
{
    const uint32_t code = csi->numbers[0][0], shifted = csi->numbers[0][1];
    const uint32_t base = csi->numbers[0][2], text = csi->numbers[2][0];
    if (code >= KITTY_FIRST && code <= KITTY_LAST)
        return sequence_key_of_kitty_function(code);
    /* A letter goes by Shift and not by Caps Lock; one in Cyrillic, say, by where its key sits. */
    const uint32_t letter = code > 0x7f ? base : code;
    if (letter >= 'a' && letter <= 'z')
        return (modifiers & MODIFIER_SHIFT) ? letter - 'a' + 'A' : letter;
    if (code == '\t' && (modifiers & MODIFIER_SHIFT))
        return EVENT_KEY_BACK_TAB;
    if (text != 0)
        return text;
    return (modifiers & MODIFIER_SHIFT) && shifted != 0 ? shifted : code;
}

static struct token sequence_csi_key(const struct csi *csi, bool releases)
{
    const uint32_t modifiers = csi->numbers[1][0] > 0 ? csi->numbers[1][0] - 1 : 0;
    const uint32_t stated = csi->numbers[1][1];
    uint32_t key = 0;
    if (csi->final == 'u')
        key = sequence_key_of_kitty(csi, modifiers);
    else if (csi->final == '~' || csi->numbers[0][0] <= 1 || !releases)
        key = sequence_key_of_final(csi->final);
    if (key == 0 || stated > KITTY_RELEASE)
        return (struct token){.kind = TOKEN_NONE};

    enum key_phase phase = releases || stated != 0 ? PHASE_PRESS : PHASE_TYPED;
    if (stated == KITTY_REPEAT)
        phase = PHASE_REPEAT;
    else if (stated == KITTY_RELEASE)
        phase = PHASE_RELEASE;
    return sequence_key(key, phase, (modifiers & MODIFIER_CONTROL) != 0);
}

/* CSI < button ; column ; row M, or m for a release */
static struct token sequence_mouse(const struct csi *csi)
{
    const uint32_t code = csi->numbers[0][0];
    if ((code & BUTTON_WHEEL_OR_EXTRA) || (code & BUTTON_MASK) > MOUSE_RIGHT)
        return (struct token){.kind = TOKEN_NONE};
    const enum mouse_action held = (code & BUTTON_MOTION) ? MOUSE_MOVE : MOUSE_PRESS;
    const struct mouse_event mouse = {
        .action = csi->final == 'm' ? MOUSE_RELEASE : held,
        .button = (enum mouse_button)(code & BUTTON_MASK),
        .column = (int)csi->numbers[1][0] - 1,
        .row = (int)csi->numbers[2][0] - 1,
    };
    return (struct token){.kind = TOKEN_EVENT, .event = {.kind = EVENT_MOUSE, .mouse = mouse}};
}

static struct token sequence_meaning(const struct csi *csi, bool releases)
{
    const uint32_t first = csi->numbers[0][0];
    if (csi->marker == '?' && csi->final == 'c')
        return (struct token){.kind = TOKEN_IDENTITY};
    if (csi->foreign)
        return (struct token){.kind = TOKEN_NONE};
    if (csi->marker == '?' && csi->final == 'u')
        return (struct token){.kind = TOKEN_KEYBOARD, .keyboard_flags = first};
    if (csi->marker == '<' && (csi->final == 'M' || csi->final == 'm'))
        return sequence_mouse(csi);
    if (csi->marker != 0)
        return (struct token){.kind = TOKEN_NONE};
    if (csi->final == 'n')
        return (struct token){.kind = TOKEN_STATUS};
    if (csi->final == 'O')
        return (struct token){.kind = TOKEN_EVENT, .event.kind = EVENT_FOCUS_LOST};
    if (csi->final == '~' && first == TILDE_PASTE_START)
        return (struct token){.kind = TOKEN_PASTE_START};
    if (csi->final == '~' && first == TILDE_PASTE_END)
        return (struct token){.kind = TOKEN_PASTE_END};
    return sequence_csi_key(csi, releases);
}

/* Reads what follows the two bytes of CSI or SS3. */
static enum sequence_result sequence_parse(const uint8_t *bytes, size_t length, struct csi *csi,
                                           size_t *used)
{
    size_t parameter = 0, part = 0;
    for (*used = 2; *used < length; ++*used) {
        const uint8_t byte = bytes[*used];
        if (byte < ' ' || byte > '~')
            return SEQUENCE_NO;
        /* rxvt ends its shifted function keys with what is elsewhere an intermediate byte. */
        if (byte >= '@' || (byte == '$' && csi->marker == 0 && parameter == 0)) {
            csi->final = byte;
            ++*used;
            return SEQUENCE_MATCHED;
        }
        if (byte == ';') {
            parameter++;
            part = 0;
        } else if (byte == ':') {
            part++;
        } else if (byte > ';' && *used == 2) {
            csi->marker = byte;
        } else if (byte < '0' || byte > '9') {
            csi->foreign = true;
        } else if (parameter < MAX_PARAMETERS && part < MAX_PARTS && !csi->foreign) {
            uint32_t *number = &csi->numbers[parameter][part];
            *number = *number * 10 + (uint32_t)(byte - '0');
            csi->foreign = *number > MAX_NUMBER;
        }
    }
    return SEQUENCE_INCOMPLETE;
}

static enum sequence_result sequence_csi_or_ss3(const uint8_t *bytes, size_t length, bool releases,
                                                struct token *token, size_t *used)
{
    struct csi csi = {0};
    const enum sequence_result result = sequence_parse(bytes, length, &csi, used);
    if (result != SEQUENCE_MATCHED)
        return result;

    if (bytes[1] == 'O') {
        *token = sequence_key(sequence_key_of_ss3(csi.final), PHASE_TYPED, false);
    } else if (bytes[2] == 'M') {
        /* A terminal without SGR reports sends three raw bytes, which would read as letters. */
        *used = X10_REPORT_BYTES;
    } else if (bytes[2] == '[') {
        *used = CONSOLE_KEY_BYTES; /* F1 to F5 of the Linux console */
        *token = sequence_key(EVENT_KEY_OTHER, PHASE_TYPED, false);
    } else {
        *token = sequence_meaning(&csi, releases);
    }
    return *used <= length ? SEQUENCE_MATCHED : SEQUENCE_INCOMPLETE;
}

enum sequence_result sequence_match(const uint8_t *bytes, size_t length, bool releases,
                                    struct token *token, size_t *used)
{
    *token = (struct token){.kind = TOKEN_NONE};
    if (bytes[0] > 0x7f)
        return sequence_utf8(bytes, length, token, used);
    if (bytes[0] == SEQUENCE_ESCAPE) {
        if (length == 1)
            return SEQUENCE_INCOMPLETE;
        if (bytes[1] == '[' || bytes[1] == 'O')
            return sequence_csi_or_ss3(bytes, length, releases, token, used);
        if (bytes[1] != 0 && strchr("]P_^X", bytes[1])) {
            token->kind = TOKEN_STRING_START;
            *used = 2;
            return SEQUENCE_MATCHED;
        }
    }
    /* Esc and then a letter is two keys, since the game has no use for Alt. */
    *token = sequence_ascii(bytes[0]);
    *used = 1;
    return SEQUENCE_MATCHED;
}

#include "app/options/normalize.h"

#include "base/text.h"

enum { DROPPED = -1, KEPT = -2 };

static int normal_form(uint32_t character)
{
    switch (character) {
    case 0xfeff: /* byte-order mark, zero-width space */
    case 0x200b:
        return DROPPED;
    case 0x00a0: /* no-break, thin, narrow and ideographic spaces */
    case 0x2009:
    case 0x202f:
    case 0x3000:
        return ' ';
    case 0x2013: /* en dash, em dash, minus */
    case 0x2014:
    case 0x2212:
        return '-';
    case 0x2018:
    case 0x2019:
        return '\'';
    case 0x201c:
    case 0x201d:
        return '"';
    case 0x00d7: /* multiplication sign */
        return 'x';
    default:
        return KEPT;
    }
}

/* Moves past one byte, or one character that is replaced, and returns what stands for it. */
static int next_normalized(const char **text)
{
    uint32_t character = 0;
    const size_t length = text_decode(*text, &character);
    const int plain = length > 0 ? normal_form(character) : KEPT;
    if (plain == KEPT)
        return (unsigned char)*(*text)++;
    *text += length;
    return plain;
}

void normalize_copy(char *out, const char *text)
{
    /* Nearly every line is ASCII to its end. */
    while (*text != '\0' && (unsigned char)*text < 0x80)
        *out++ = *text++;
    while (*text != '\0') {
        const int plain = next_normalized(&text);
        if (plain != DROPPED)
            *out++ = (char)plain;
    }
    *out = '\0';
}

size_t normalize_origin(const char *text, size_t offset)
{
    const char *at = text;
    while (offset > 0)
        offset -= next_normalized(&at) != DROPPED;
    return (size_t)(at - text);
}

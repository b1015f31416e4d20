#include "scene/entry.h"

#include <string.h>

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

/* The copy is never longer than the text. */
static void normalize_copy(char *out, const char *text)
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

/* Where the byte at that offset of the copy came from. */
static size_t normalize_origin(const char *text, size_t offset)
{
    const char *at = text;
    while (offset > 0)
        offset -= next_normalized(&at) != DROPPED;
    return (size_t)(at - text);
}

static char *skip_blanks(char *text)
{
    return text + (words_skip_blanks(text) - text);
}

/* Cuts the name off at its end, and returns where the value starts. */
static char *split_name(char *name, bool *has_sign)
{
    char *end = name;
    while (*end != '\0' && *end != '=' && *end != ':' && *end != '#' && !words_is_blank(*end))
        end++;
    /* Cutting there would lose the mark, and the comment would pass for a value. */
    if (*end == '#')
        *end = '\0';
    char *value = skip_blanks(end);
    *has_sign = *value == '=' || *value == ':';
    if (*has_sign)
        value = skip_blanks(value + 1);
    *end = '\0';
    return value;
}

/* Returns the value without its quotes, or NULL if they do not enclose all of it. */
static char *unquote(char *value)
{
    char *close = strchr(value + 1, *value);
    if (close == NULL)
        return NULL;
    const char after = *skip_blanks(close + 1);
    if (after != '\0' && after != '#')
        return NULL;
    *close = '\0';
    return value + 1;
}

static void cut_comment(char *value, enum entry_form form)
{
    const bool is_hex_color =
        form == ENTRY_COLOR && value[0] == '#' && words_hex_digit(value[1]) >= 0;
    char *end = value + is_hex_color;
    end += strcspn(end, "#");
    while (end > value && words_is_blank(end[-1]))
        end--;
    *end = '\0';
}

bool entry_split(struct entry *entry, char *line)
{
    entry->typed = line;
    normalize_copy(entry->text, line);
    char *start = skip_blanks(entry->text);
    if (*start == '\0' || *start == '#' || *start == ';')
        return false;
    entry->name = start + strspn(start, "-");
    entry->value = split_name(entry->name, &entry->has_sign);
    return true;
}

bool entry_trim_value(struct entry *entry, enum entry_form form)
{
    char *value = entry->value;
    if (*value == '"' || *value == '\'') {
        value = unquote(value);
        if (value == NULL)
            return false;
    } else {
        cut_comment(value, form);
        value = *value == '\0' && !entry->has_sign ? NULL : value;
    }
    /* A name such as a device's must match to the letter, curly apostrophe and all. */
    if (form == ENTRY_TEXT && value != NULL) {
        const size_t start = (size_t)(value - entry->text);
        entry->typed[normalize_origin(entry->typed, start + strlen(value))] = '\0';
        value = entry->typed + normalize_origin(entry->typed, start);
    }
    entry->value = value;
    return true;
}

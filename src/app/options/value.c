#include "app/options/value.h"

#include "app/options/color.h"
#include "scene/number.h"

#include <inttypes.h>
#include <string.h>

/* Off and on by turns. */
static const char *const switch_words[] = {"no",   "yes", "off", "on", "false",
                                           "true", "0",   "1",   NULL};

/* The table gives each integer and enum with its size, which for an enum the compiler chooses. */
static void store_whole(const struct option_row *row, struct option_values *values, uint64_t value)
{
    const uint8_t narrow = (uint8_t)value;
    const uint32_t middle = (uint32_t)value;
    const void *from = row->size == sizeof narrow   ? (const void *)&narrow
                       : row->size == sizeof middle ? (const void *)&middle
                                                    : (const void *)&value;
    memcpy((char *)values + row->offset, from, row->size);
}

static uint64_t load_whole(const struct option_row *row, const void *from)
{
    uint8_t narrow = 0;
    uint32_t middle = 0;
    uint64_t wide = 0;
    void *to = row->size == sizeof narrow   ? (void *)&narrow
               : row->size == sizeof middle ? (void *)&middle
                                            : (void *)&wide;
    memcpy(to, from, row->size);
    return narrow | middle | wide;
}

static bool parse_switch(struct option_name name, const char *text, struct option_values *values,
                         struct message *why)
{
    const int found = text == NULL ? 1 : words_find(text, switch_words);
    if (found < 0) {
        message_add(why, "expected yes, on, true, no, off or false");
        return false;
    }
    store_whole(name.row, values, (found % 2 == 1) != name.negated);
    return true;
}

static bool parse_whole(const struct option_row *row, const char *text,
                        struct option_values *values, struct message *why)
{
    uint64_t value = row->word_value;
    if (row->word == NULL || !words_equal(text, row->word)) {
        const char *rest = number_scan_whole(text, &value);
        if (rest == NULL || *rest != '\0' || value < row->min || value > row->max) {
            const bool is_grouped = rest != NULL && (*rest == ',' || words_is_digit(*rest));
            message_add(why, "expected a whole number %sfrom ",
                        is_grouped ? "in digits alone, " : "");
            value_describe(row, why);
            if (row->word != NULL)
                message_add(why, ", or %s", row->word);
            return false;
        }
    }
    store_whole(row, values, value);
    return true;
}

static bool parse_world(const struct option_row *row, const char *text, struct settings *settings,
                        struct message *why)
{
    struct point size;
    settings->world_fit = words_equal(text, row->word);
    if (!syntax_parse(row->syntax, settings->world_fit ? row->initial : text, &size, why)) {
        message_add(why, "; or %s", row->word);
        return false;
    }
    settings->setup.rules.width = size.x;
    settings->setup.rules.height = size.y;
    return true;
}

static bool parse_choice(const struct option_row *row, const char *text,
                         struct option_values *values, struct message *why)
{
    const int found = words_find(text, row->choices);
    if (found >= 0) {
        store_whole(row, values, (uint64_t)found);
        return true;
    }
    struct guess guess = {.typed = text};
    for (size_t i = 0; row->choices[i] != NULL; i++)
        guess_offer(&guess, row->choices[i]);
    message_add(why, "expected ");
    message_add_list(why, row->choices);
    message_add_guess(why, &guess, "");
    return false;
}

bool value_parse(struct option_name name, const char *text, struct option_values *values,
                 struct message *why)
{
    const struct option_row *row = name.row;
    void *to = (char *)values + row->offset;
    switch (row->type) {
    case TYPE_SWITCH:
        return parse_switch(name, text, values, why);
    case TYPE_WHOLE:
        return parse_whole(row, text, values, why);
    case TYPE_WORLD:
        return parse_world(row, text, &values->settings, why);
    case TYPE_CHOICE:
        return parse_choice(row, text, values, why);
    case TYPE_COLOR:
        return color_parse(text, to, why);
    case TYPE_TEXT:
        memcpy(to, &text, sizeof text);
        if (*text == '\0')
            message_add(why, "expected a name");
        return *text != '\0';
    default:
        return syntax_parse(row->syntax, text, to, why);
    }
}

void value_write(const struct option_row *row, const struct settings *settings, struct message *out)
{
    const void *from =
        (const char *)settings + (row->offset - offsetof(struct option_values, settings));
    const struct point size = {settings->setup.rules.width, settings->setup.rules.height};
    if (row->syntax != NULL)
        syntax_write(row->syntax, row->type == TYPE_WORLD ? &size : from, out);
    else if (row->type == TYPE_WHOLE)
        message_add(out, "%" PRIu64, load_whole(row, from));
    else
        message_add(
            out, "%s",
            (row->type == TYPE_CHOICE ? row->choices : switch_words)[load_whole(row, from)]);
}

void value_spell(const struct option_row *row, struct message *out)
{
    if (row->unit != NULL)
        message_add(out, "%s", row->unit);
    else if (row->syntax != NULL)
        syntax_spell(row->syntax, out);
    for (size_t i = 0; row->choices != NULL && row->choices[i] != NULL; i++)
        message_add(out, "%s%s", i > 0 ? "|" : "", row->choices[i]);
    if (row->word != NULL)
        message_add(out, "|%s", row->word);
}

void value_write_usage(const struct option_row *row, struct message *out)
{
    message_add(out, "--%s", row->name);
    if (row->type != TYPE_SWITCH) {
        message_add(out, " ");
        value_spell(row, out);
    } else if (row->initial != NULL) {
        message_add(out, ", --no-%s", row->name);
    } else if (row->letter != '\0') {
        message_add(out, ", -%c", row->letter);
    }
}

void value_describe(const struct option_row *row, struct message *out)
{
    if (row->syntax != NULL)
        syntax_describe(row->syntax, out);
    else if (row->type == TYPE_WHOLE)
        message_add(out, "%" PRIu64 " to %" PRIu64, row->min, row->max);
    else if (row->type == TYPE_COLOR)
        color_describe(out);
}

#include "term/attribute_filter.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ESCAPE = 0x1b, SHIFT_IN = 0x0f };

enum {
    SGR_RESET = 0,
    SGR_BOLD = 1,
    SGR_FAINT = 2,
    SGR_REVERSE = 7,
    SGR_LAST_EFFECT = 9,
    SGR_NORMAL_WEIGHT = 22,
    SGR_EFFECT_OFF = 20, /* plus the effect */
    SGR_FOREGROUND = 30,
    SGR_EXTENDED_FOREGROUND = 38,
    SGR_DEFAULT_FOREGROUND = 39,
    SGR_BACKGROUND = 40,
    SGR_EXTENDED_BACKGROUND = 48,
    SGR_DEFAULT_BACKGROUND = 49,
    SGR_BRIGHT_FOREGROUND = 90,
    SGR_BRIGHT_BACKGROUND = 100,
};
enum { WEIGHTS = 1 << SGR_BOLD | 1 << SGR_FAINT, REVERSE = 1 << SGR_REVERSE };

/* A colour of the form 38;5;N or 38;2;R;G;B takes several parameters. */
static size_t filter_parameter_length(const char *text, long code)
{
    size_t length = strcspn(text, ";m");
    if ((code != SGR_EXTENDED_FOREGROUND && code != SGR_EXTENDED_BACKGROUND) || text[2] != ';')
        return length;
    for (int more = text[3] == '2' ? 4 : 2; more > 0 && text[length] == ';'; more--)
        length += 1 + strcspn(text + length + 1, ";m");
    return length;
}

static void filter_apply(struct rendition *rendition, long code, const char *text, int length)
{
    const long family = code - code % 10;
    if (code == SGR_RESET)
        *rendition = (struct rendition){0};
    else if (code <= SGR_LAST_EFFECT)
        rendition->effects |= (uint16_t)(1 << code);
    else if (code == SGR_NORMAL_WEIGHT)
        rendition->effects &= (uint16_t)~WEIGHTS;
    else if (family == SGR_EFFECT_OFF)
        rendition->effects &= (uint16_t) ~(1 << (code - SGR_EFFECT_OFF));
    else if (family == SGR_FOREGROUND || family == SGR_BRIGHT_FOREGROUND)
        snprintf(rendition->foreground, sizeof rendition->foreground, "%.*s",
                 code == SGR_DEFAULT_FOREGROUND ? 0 : length, text);
    else if (family == SGR_BACKGROUND || family == SGR_BRIGHT_BACKGROUND)
        snprintf(rendition->background, sizeof rendition->background, "%.*s",
                 code == SGR_DEFAULT_BACKGROUND ? 0 : length, text);
}

/* The parameters end in 'm'. */
static void filter_read_sgr(struct rendition *rendition, const char *parameters)
{
    for (;;) {
        const long code = strtol(parameters, NULL, 10);
        const size_t length = filter_parameter_length(parameters, code);
        filter_apply(rendition, code, parameters, (int)length);
        if (parameters[length] != ';')
            return;
        parameters += length + 1;
    }
}

static void filter_add_parameter(struct buffer *out, const char *parameter)
{
    if (out->data[out->length - 1] != '[')
        buffer_add_text(out, ";");
    buffer_add_text(out, parameter);
}

static void filter_catch_up(struct attribute_filter *filter, struct buffer *out)
{
    const struct rendition *wanted = &filter->wanted;
    struct rendition *shown = &filter->shown;
    const bool plain = !wanted->effects && !wanted->foreground[0] && !wanted->background[0];
    const int ended = shown->effects & ~wanted->effects;
    const bool reset = !filter->known || (ended & ~(WEIGHTS | REVERSE)) ||
                       (ended && (plain || ((ended & REVERSE) && !wanted->foreground[0]) ||
                                  strcmp(wanted->foreground, shown->foreground) != 0)) ||
                       (shown->foreground[0] && !wanted->foreground[0]) ||
                       (shown->background[0] && !wanted->background[0]);

    buffer_add_text(out, reset && !plain ? "\033[0" : "\033[");
    if (reset)
        *shown = (struct rendition){0};
    if ((ended & REVERSE) && !reset) {
        filter_add_parameter(out, "27");
        shown->effects &= (uint16_t)~REVERSE;
    }
    if ((ended & WEIGHTS) && !reset) {
        filter_add_parameter(out, "22");
        shown->effects &= (uint16_t)~WEIGHTS;
    }
    for (int effect = SGR_BOLD; effect <= SGR_LAST_EFFECT; effect++)
        if (wanted->effects & ~shown->effects & 1 << effect)
            filter_add_parameter(out, (const char[]){(char)('0' + effect), 0});
    if (strcmp(wanted->foreground, shown->foreground) != 0)
        filter_add_parameter(out, wanted->foreground);
    if (strcmp(wanted->background, shown->background) != 0)
        filter_add_parameter(out, wanted->background);
    buffer_add_text(out, "m");
    *shown = *wanted;
    filter->known = true;
}

/* Foreground and weight do not show on a blank, unless it is reversed or underlined. */
static void filter_prepare(struct attribute_filter *filter, bool blank, struct buffer *out)
{
    const struct rendition *wanted = &filter->wanted;
    struct rendition *shown = &filter->shown;
    /* A ball is partly reversed, and its colour will soon be wanted again. A VT100 lacks SGR 27. */
    if (blank && filter->known && shown->foreground[0] &&
        (shown->effects & ~wanted->effects & REVERSE)) {
        buffer_add_text(out, "\033[27m");
        shown->effects &= (uint16_t)~REVERSE;
    }
    const bool foreground_hidden = blank && !((wanted->effects | shown->effects) & ~WEIGHTS);
    const bool same_foreground =
        wanted->effects == shown->effects && strcmp(wanted->foreground, shown->foreground) == 0;
    if (!filter->known || strcmp(wanted->background, shown->background) != 0 ||
        !(foreground_hidden || same_foreground))
        filter_catch_up(filter, out);
}

static bool filter_sequence_is_complete(const struct attribute_filter *filter)
{
    const char last = filter->pending[filter->pending_length - 1];
    if (filter->pending_length == sizeof filter->pending - 1)
        return true;
    if (filter->pending_length >= 2 && filter->pending[1] == '[')
        return filter->pending_length > 2 && last >= '@';
    return filter->pending_length >= 2 && last >= '0';
}

static void filter_finish_sequence(struct attribute_filter *filter, struct buffer *out)
{
    const char *sequence = filter->pending;
    const char final = sequence[filter->pending_length - 1];
    const bool csi = sequence[1] == '[';
    filter->pending[filter->pending_length] = 0;
    filter->pending_length = 0;

    if (csi && final == 'm' && strspn(sequence + 2, "0123456789;:") == strlen(sequence) - 3) {
        filter_read_sgr(&filter->wanted, sequence + 2);
    } else if (csi && final == 'b') {
        for (long count = strtol(sequence + 2, NULL, 10); count > 0; count--)
            buffer_add(out, &filter->last_byte, 1);
    } else if (strcmp(sequence, "\033(B") != 0) { /* leaves a character set that we never enter */
        const bool only_moves = csi && strchr("ABCDGHd", final);
        if (!only_moves)
            filter_prepare(filter, true, out);
        buffer_add_text(out, sequence);
    }
}

void attribute_filter_run(struct attribute_filter *filter, const char *data, size_t length,
                          struct buffer *out)
{
    for (size_t i = 0; i < length; i++) {
        const unsigned char byte = (unsigned char)data[i];
        if (filter->pending_length > 0 || byte == ESCAPE) {
            filter->pending[filter->pending_length++] = data[i];
            if (filter_sequence_is_complete(filter))
                filter_finish_sequence(filter, out);
        } else if (byte != SHIFT_IN) {
            const bool starts_glyph = byte >= ' ' && (byte & 0xc0) != 0x80;
            if (starts_glyph || byte == '\n') /* which may scroll a blank line in */
                filter_prepare(filter, byte <= ' ', out);
            buffer_add(out, &data[i], 1);
            filter->last_byte = data[i];
        }
    }
}

void attribute_filter_set_background(struct attribute_filter *filter, const char *background,
                                     struct buffer *out)
{
    const struct rendition of_curses = filter->wanted;
    filter->wanted = (struct rendition){0};
    snprintf(filter->wanted.background, sizeof filter->wanted.background, "%s", background);
    filter_prepare(filter, true, out);
    filter->wanted = of_curses;
}

void attribute_filter_forget(struct attribute_filter *filter)
{
    filter->known = false;
}

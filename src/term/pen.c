#include "term/pen.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ESCAPE = 0x1b, SHIFT_IN = 0x0f };

enum {
    SGR_RESET = 0,
    SGR_BOLD = 1,
    SGR_FAINT = 2,
    SGR_LAST_EFFECT = 9,
    SGR_NORMAL_WEIGHT = 22,
    SGR_EFFECT_OFF = 20, /* plus the effect */
    SGR_INK = 30,
    SGR_EXTENDED_INK = 38,
    SGR_DEFAULT_INK = 39,
    SGR_PAPER = 40,
    SGR_EXTENDED_PAPER = 48,
    SGR_DEFAULT_PAPER = 49,
    SGR_BRIGHT_INK = 90,
    SGR_BRIGHT_PAPER = 100,
};
enum { WEIGHTS = 1 << SGR_BOLD | 1 << SGR_FAINT };

/* A colour of the form 38;5;N or 38;2;R;G;B takes several parameters. */
static size_t pen_parameter_length(const char *text, long code)
{
    size_t length = strcspn(text, ";m");
    if ((code != SGR_EXTENDED_INK && code != SGR_EXTENDED_PAPER) || text[2] != ';')
        return length;
    for (int more = text[3] == '2' ? 4 : 2; more > 0 && text[length] == ';'; more--)
        length += 1 + strcspn(text + length + 1, ";m");
    return length;
}

static void pen_apply(struct rendition *rendition, long code, const char *text, int length)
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
    else if (family == SGR_INK || family == SGR_BRIGHT_INK)
        snprintf(rendition->ink, sizeof rendition->ink, "%.*s",
                 code == SGR_DEFAULT_INK ? 0 : length, text);
    else if (family == SGR_PAPER || family == SGR_BRIGHT_PAPER)
        snprintf(rendition->paper, sizeof rendition->paper, "%.*s",
                 code == SGR_DEFAULT_PAPER ? 0 : length, text);
}

/* The parameters end in 'm'. */
static void pen_read_sgr(struct rendition *rendition, const char *parameters)
{
    for (;;) {
        const long code = strtol(parameters, NULL, 10);
        const size_t length = pen_parameter_length(parameters, code);
        pen_apply(rendition, code, parameters, (int)length);
        if (parameters[length] != ';')
            return;
        parameters += length + 1;
    }
}

static void pen_add_parameter(struct buffer *out, const char *parameter)
{
    if (out->data[out->length - 1] != '[')
        buffer_add_text(out, ";");
    buffer_add_text(out, parameter);
}

static void pen_catch_up(struct pen *pen, struct buffer *out)
{
    const struct rendition *wanted = &pen->wanted;
    struct rendition *shown = &pen->shown;
    const bool plain = !wanted->effects && !wanted->ink[0] && !wanted->paper[0];
    const int ended = shown->effects & ~wanted->effects;
    const bool reset = !pen->known || (ended & ~WEIGHTS) ||
                       (ended && (plain || strcmp(wanted->ink, shown->ink) != 0)) ||
                       (shown->ink[0] && !wanted->ink[0]) || (shown->paper[0] && !wanted->paper[0]);

    buffer_add_text(out, reset && !plain ? "\033[0" : "\033[");
    if (reset)
        *shown = (struct rendition){0};
    if (ended && !reset) {
        pen_add_parameter(out, "22");
        shown->effects &= (uint16_t)~WEIGHTS;
    }
    for (int effect = SGR_BOLD; effect <= SGR_LAST_EFFECT; effect++)
        if (wanted->effects & ~shown->effects & 1 << effect)
            pen_add_parameter(out, (const char[]){(char)('0' + effect), 0});
    if (strcmp(wanted->ink, shown->ink) != 0)
        pen_add_parameter(out, wanted->ink);
    if (strcmp(wanted->paper, shown->paper) != 0)
        pen_add_parameter(out, wanted->paper);
    buffer_add_text(out, "m");
    *shown = *wanted;
    pen->known = true;
}

/* Ink and weight do not show on a blank, unless it is reversed or underlined. */
static void pen_prepare(struct pen *pen, bool blank, struct buffer *out)
{
    const struct rendition *wanted = &pen->wanted, *shown = &pen->shown;
    const bool ink_hidden = blank && !((wanted->effects | shown->effects) & ~WEIGHTS);
    const bool same_ink = wanted->effects == shown->effects && strcmp(wanted->ink, shown->ink) == 0;
    if (!pen->known || strcmp(wanted->paper, shown->paper) != 0 || !(ink_hidden || same_ink))
        pen_catch_up(pen, out);
}

static bool pen_sequence_is_complete(const struct pen *pen)
{
    const char last = pen->pending[pen->pending_length - 1];
    if (pen->pending_length == sizeof pen->pending - 1)
        return true;
    if (pen->pending_length >= 2 && pen->pending[1] == '[')
        return pen->pending_length > 2 && last >= '@';
    return pen->pending_length >= 2 && last >= '0';
}

static void pen_finish_sequence(struct pen *pen, struct buffer *out)
{
    const char *sequence = pen->pending;
    const char final = sequence[pen->pending_length - 1];
    const bool csi = sequence[1] == '[';
    pen->pending[pen->pending_length] = 0;
    pen->pending_length = 0;

    if (csi && final == 'm' && strspn(sequence + 2, "0123456789;:") == strlen(sequence) - 3) {
        pen_read_sgr(&pen->wanted, sequence + 2);
    } else if (csi && final == 'b') {
        for (long count = strtol(sequence + 2, NULL, 10); count > 0; count--)
            buffer_add(out, &pen->last_byte, 1);
    } else if (strcmp(sequence, "\033(B") != 0) { /* leaves a character set that we never enter */
        const bool only_moves = csi && strchr("ABCDGHd", final);
        if (!only_moves)
            pen_prepare(pen, true, out);
        buffer_add_text(out, sequence);
    }
}

void pen_filter(struct pen *pen, const char *data, size_t length, struct buffer *out)
{
    for (size_t i = 0; i < length; i++) {
        const unsigned char byte = (unsigned char)data[i];
        if (pen->pending_length > 0 || byte == ESCAPE) {
            pen->pending[pen->pending_length++] = data[i];
            if (pen_sequence_is_complete(pen))
                pen_finish_sequence(pen, out);
        } else if (byte != SHIFT_IN) {
            const bool starts_glyph = byte >= ' ' && (byte & 0xc0) != 0x80;
            if (starts_glyph || byte == '\n') /* which may scroll a blank line in */
                pen_prepare(pen, byte <= ' ', out);
            buffer_add(out, &data[i], 1);
            pen->last_byte = data[i];
        }
    }
}

void pen_forget(struct pen *pen)
{
    pen->known = false;
}

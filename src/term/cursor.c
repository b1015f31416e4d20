#include "term/cursor.h"

#include <stdlib.h>

/* A line feed that no terminal driver gives a carriage return, when a recording is played. */
#define INDEX "\033D"

enum { MAX_BACKSPACES = 3, MAX_SHORT_MOVE = 99 };

/* By its first two bytes: box drawing, blocks, geometric shapes and braille. */
static bool is_one_column_wide(unsigned char lead, unsigned char second)
{
    return lead == 0xe2 &&
           ((second >= 0x94 && second <= 0x97) || (second >= 0xa0 && second <= 0xa3));
}

void cursor_follow_text(struct cursor *cursor, unsigned char previous, unsigned char byte)
{
    const bool second_of_character = byte >= 0x80 && previous >= 0xc0;
    if (cursor->column == 0 || (byte >= 0x80 && !second_of_character))
        return;
    const bool advances = second_of_character ? is_one_column_wide(previous, byte) : byte >= ' ';
    /* Terminals differ in where the cursor is after the last column. */
    if (!advances || ++cursor->column > cursor->columns)
        cursor_lose(cursor);
}

/* At most MAX_SHORT_MOVE either way. */
static size_t spell_sideways(char *text, int columns)
{
    size_t length = 0;
    const int distance = abs(columns);
    if (columns <= 0 && distance <= MAX_BACKSPACES) {
        while (length < (size_t)distance)
            text[length++] = '\b';
        return length;
    }
    text[length++] = '\033';
    text[length++] = '[';
    if (distance >= 10)
        text[length++] = (char)('0' + distance / 10);
    text[length++] = (char)('0' + distance % 10);
    text[length++] = columns > 0 ? 'C' : 'D';
    return length;
}

static int read_parameter(const char **text)
{
    int number = 0;
    for (; **text >= '0' && **text <= '9' && number < 100000; ++*text)
        number = number * 10 + (**text - '0');
    *text += **text == ';';
    return number > 0 ? number : 1;
}

static struct cursor destination(struct cursor cursor, const char *parameters, char final)
{
    const int first = read_parameter(&parameters);
    if (final == 'H')
        return (struct cursor){cursor.columns, first, read_parameter(&parameters)};
    if (cursor.column == 0)
        return cursor;
    cursor.row = final == 'd' ? first : cursor.row + first * ((final == 'B') - (final == 'A'));
    cursor.column =
        final == 'G' ? first : cursor.column + first * ((final == 'C') - (final == 'D'));
    return cursor;
}

void cursor_move(struct cursor *cursor, const char *sequence, size_t length, struct buffer *out)
{
    const struct cursor to = destination(*cursor, sequence + 2, sequence[length - 1]);
    const int down = to.row - cursor->row, across = to.column - cursor->column;
    char relative[sizeof INDEX "\033[99C"] = INDEX;
    size_t relative_length = length;
    if (cursor->column > 0 && (down == 0 || down == 1) && abs(across) <= MAX_SHORT_MOVE) {
        relative_length = down ? sizeof INDEX - 1 : 0;
        relative_length += spell_sideways(relative + relative_length, across);
    }
    if (relative_length < length)
        buffer_add(out, relative, relative_length);
    else
        buffer_add(out, sequence, length);
    *cursor = to;
}

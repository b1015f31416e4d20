#include "term/keyboard.h"

#include <curses.h>
#include <limits.h>

struct keyboard *keyboard_open(void)
{
    WINDOW *pad = newpad(1, 1); /* reading from a window would refresh it */
    nodelay(pad, TRUE);
    meta(pad, TRUE); /* ncurses takes its output, a pipe, for a 7-bit line */
    noecho();
    nonl();
    return (struct keyboard *)pad;
}

size_t keyboard_read(struct keyboard *keyboard, uint8_t *bytes, size_t capacity)
{
    size_t length = 0;
    int key;
    while (length < capacity && (key = wgetch((WINDOW *)keyboard)) != ERR)
        if (key <= UCHAR_MAX)
            bytes[length++] = (uint8_t)key;
    return length;
}

/* The bytes that the terminal sends, read through ncurses without ever waiting. */
#ifndef TERM_KEYBOARD_H
#define TERM_KEYBOARD_H

#include <stddef.h>
#include <stdint.h>

/* It belongs to the ncurses screen that the renderer has started, and ends with it. */
struct keyboard *keyboard_open(void);
size_t keyboard_read(struct keyboard *keyboard, uint8_t *bytes, size_t capacity);

#endif

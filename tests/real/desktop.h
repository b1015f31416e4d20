/* A real terminal on an X server of the test's own. */
#ifndef TESTS_REAL_DESKTOP_H
#define TESTS_REAL_DESKTOP_H

#include "tests/support/process.h"

struct desktop {
    struct process server, terminal;
};

/* Sets DISPLAY. The screen is 800 by 600. */
struct process desktop_start_server(void);

#define XDOTOOL(...) desktop_xdotool(ARGS(__VA_ARGS__))
void desktop_xdotool(const char *const *args);

/* With no window manager, a window has the keyboard only once it is given it. */
void desktop_focus(const char *program);

/* Types q, expects the terminal to end well, and stops the server. */
void desktop_quit(struct desktop *desktop);

#endif

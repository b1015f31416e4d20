/* What the tests of building and of keeping share. */
#ifndef TESTS_E2E_BUILDING_H
#define TESTS_E2E_BUILDING_H

#include "tests/e2e/written.h"
#include "tests/support/session.h"

#define SCENES ".local/share/happyball/scenes/"
#define SHIFT_RIGHT "\x1b[1;2C"
#define SHIFT_LEFT "\x1b[1;2D"
#define SHIFT_UP "\x1b[1;2A"
#define SHIFT_DOWN "\x1b[1;2B"

/* Build mode opens with the line tool at 200,200. At 80x24 a far step is 100 across or 200 down. */
#define BUILD_RAMP "b\r" SHIFT_RIGHT SHIFT_RIGHT SHIFT_RIGHT SHIFT_RIGHT SHIFT_DOWN "\r"
#define RAMP "line = 200, 200, 600, 400\n"

static inline void type_and_wait(struct session *session, const char *keys, const char *text)
{
    session_send(session, keys);
    session_wait_for_text(session, text);
}

#endif

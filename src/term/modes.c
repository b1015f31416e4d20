#include "term/modes.h"

#include "term/terminfo.h"
#include "term/tty.h"

#include <stdlib.h>

/* Focus reports and bracketed paste. */
#define REPORTS_ON "\033[?1004h\033[?2004h"
#define REPORTS_OFF "\033[?1004l\033[?2004l"
/* Buttons, drags and, where the terminal has it, all motion, in the SGR form. */
#define MOUSE_ON "\033[?1002h\033[?1003h\033[?1006h"
#define MOUSE_OFF "\033[?1003l\033[?1002l\033[?1006l"
/* All five enhancements: with fewer, the press and the repeats of a letter are plain text. */
#define KEYBOARD_PUSH "\033[>31u"
#define KEYBOARD_POP "\033[<u"

static void modes_prepare_leave_sequence(const struct modes *modes)
{
    struct buffer leave = {0};
    /* Each screen has its own stack of keyboard modes, so ours is popped before the switch. */
    if (modes->keyboard_pushed)
        buffer_add_text(&leave, KEYBOARD_POP);
    /* The mouse even if it is off: the bytes that said so may not have left yet. */
    if (modes->ansi)
        buffer_add_text(&leave, MOUSE_OFF REPORTS_OFF);
    terminfo_add_leave(&leave);
    tty_set_leave_sequence(leave.data, leave.length, modes->ansi);
    free(leave.data);
}

void modes_enter(struct modes *modes, struct buffer *out)
{
    modes->keyboard_pushed = false;
    modes->mouse_used = modes->ansi && modes->mouse;
    modes_prepare_leave_sequence(modes);
    terminfo_add_enter(out);
    if (modes->ansi)
        buffer_add_text(out, modes->mouse ? REPORTS_ON MOUSE_ON : REPORTS_ON);
}

void modes_set_mouse(struct modes *modes, bool wanted, struct buffer *out)
{
    if (modes->ansi && wanted != modes->mouse)
        buffer_add_text(out, wanted ? MOUSE_ON : MOUSE_OFF);
    modes->mouse = wanted;
    modes->mouse_used |= modes->ansi && wanted;
}

void modes_push_keyboard(struct modes *modes, struct buffer *out)
{
    modes->keyboard_pushed = true;
    modes_prepare_leave_sequence(modes);
    buffer_add_text(out, KEYBOARD_PUSH MODES_ASK_KEYBOARD);
}

#include "tests/real/desktop.h"

#include "tests/support/give_up.h"
#include "tests/support/suite.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void desktop_xdotool(const char *const *args)
{
    struct process run = process_run(&(struct launch){.program = "xdotool", .args = args});
    ck_assert_msg(run.status == 0, "xdotool %s: %s", args[0], run.err.data);
    process_free(&run);
}

struct process desktop_start_server(void)
{
    struct process server =
        process_start(&(struct launch){.program = "Xvfb",
                                       .args = ARGS("-displayfd", "1", "-nolisten", "tcp",
                                                    "-noreset", "-screen", "0", "800x600x24")});
    AWAIT(!process_read(&server, 0) || strchr(server.out.data, '\n'));
    ck_assert_msg(server.out.length > 0, "Xvfb: %s", server.err.data);
    char display[32];
    snprintf(display, sizeof display, ":%ld", strtol(server.out.data, NULL, 10));
    setenv("DISPLAY", display, 1);
    return server;
}

void desktop_focus(const char *program)
{
    XDOTOOL("search", "--sync", "--onlyvisible", "--class", program, "windowfocus", "--sync");
}

void desktop_quit(struct desktop *desktop)
{
    XDOTOOL("key", "q");
    ck_assert_int_eq(process_finish(&desktop->terminal), 0);
    process_free(&desktop->terminal);
    /* Killed outright, it would leave its socket behind. */
    kill(desktop->server.pid, SIGTERM);
    process_finish(&desktop->server);
    process_free(&desktop->server);
}

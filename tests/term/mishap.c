/* For test_rescue: takes the terminal and, on a key, has a mishap that the game cannot be told to.
 */
#include "base/clock.h"
#include "base/memory.h"
#include "term/terminal.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static int overflow_stack(const volatile char *above)
{
    volatile char frame[1024] = {*above};
    return frame[0] ? overflow_stack(frame) + frame[0] : 0;
}

static void lose_children(void)
{
    static const int signals[] = {SIGABRT, SIGTERM, SIGHUP, 0};
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        const pid_t child = fork();
        if (child == 0) {
            raise(signals[i]);
            free(memory_resize(NULL, SIZE_MAX, SIZE_MAX));
            _exit(EXIT_SUCCESS);
        }
        int status;
        if (waitpid(child, &status, 0) != child ||
            (signals[i] ? WTERMSIG(status) != signals[i] : WEXITSTATUS(status) != EXIT_FAILURE))
            abort();
    }
}

static void suffer(struct terminal *terminal, uint32_t key)
{
    if (key == 's') {
        overflow_stack("x");
    } else if (key == 'm') {
        free(memory_resize(NULL, SIZE_MAX, SIZE_MAX));
    } else if (key == 'c') {
        lose_children();
        terminal_ring(terminal);
    } else if (key == 'h') {
        raise(SIGTERM);
        for (;;)
            pause();
    }
}

int main(void)
{
    struct error error;
    struct terminal *terminal =
        terminal_open(&(struct terminal_options){.queries = true, .fps = 60}, &error);
    if (terminal == NULL)
        return EXIT_FAILURE;
    terminal_set_mouse(terminal, true);
    for (;;) {
        terminal_wait(terminal, NULL, 0, CLOCK_NEVER);
        struct event event;
        enum terminal_result result;
        while ((result = terminal_next(terminal, clock_now_us(), &event)) == TERMINAL_EVENT)
            suffer(terminal, event.key.key);
        if (result == TERMINAL_ENDED) {
            terminal_close(terminal);
            return EXIT_SUCCESS;
        }
    }
}

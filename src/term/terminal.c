#include "term/terminal.h"

#include "base/clock.h"
#include "base/memory.h"
#include "input/decoder.h"
#include "term/charset.h"
#include "term/keyboard.h"
#include "term/modes.h"
#include "term/pacer.h"
#include "term/ready.h"
#include "term/renderer.h"
#include "term/signals.h"
#include "term/tty.h"

#include <errno.h>
#include <locale.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define ASK_MODEL "\033[>c"

enum { KEYBOARD_REPORTS_RELEASES = 2 };

/* Readable this often in a row with nothing to read is how some systems show a hangup. */
enum { HANGUP_EMPTY_READS = 100 };

enum { WATCH_INPUT, WATCH_OUTPUT, WATCH_SIGNALS, WATCH_OTHERS };

struct terminal {
    struct terminal_options options;
    struct display display;
    struct terminal_facts facts;
    struct renderer *renderer;
    struct keyboard *keyboard;
    struct decoder decoder;
    struct pacer pacer;
    struct modes modes;
    struct buffer unsent; /* what the device has not taken yet */

    bool bell_pending, frame_unfinished;
    bool readable, resumed, hung_up;
    int empty_reads;
};

static void terminal_flush(struct terminal *terminal)
{
    struct buffer *unsent = &terminal->unsent;
    if (unsent->length > 0)
        buffer_drop_front(unsent, tty_write(unsent->data, unsent->length));
}

/* Ends with a query what was added to the unsent since `start`, and tells the pacer. */
static void terminal_ask(struct terminal *terminal, size_t start, enum query query, int64_t now_us)
{
    if (!terminal->modes.ansi)
        query = QUERY_NONE;
    if (query != QUERY_NONE)
        buffer_add_text(&terminal->unsent, query == QUERY_STATUS ? TTY_ASK_STATUS : TTY_ASK_FENCE);
    pacer_sent(&terminal->pacer, terminal->unsent.length - start, query, now_us);
}

static void terminal_reset(struct terminal *terminal)
{
    tty_measure(&terminal->display);
    renderer_reset(terminal->renderer, terminal->display.columns, terminal->display.rows);
    terminal->frame_unfinished = false;
}

static void terminal_enter(struct terminal *terminal)
{
    const int64_t now_us = clock_now_us();
    struct buffer *unsent = &terminal->unsent;
    pacer_init(&terminal->pacer, terminal->options.fps, terminal->options.max_rate, now_us);
    modes_enter(&terminal->modes, unsent);
    terminal_ask(terminal, 0, QUERY_STATUS, now_us);

    const size_t start = unsent->length;
    /* The Linux console prints the ends of some sequences that it does not know. */
    if (terminal->modes.ansi && strncmp(terminal->facts.name, "linux", strlen("linux")) != 0)
        buffer_add_text(unsent,
                        terminal->options.legacy_keys ? ASK_MODEL : MODES_ASK_KEYBOARD ASK_MODEL);
    terminal_ask(terminal, start, QUERY_FENCE, now_us);
    terminal_flush(terminal);
}

static void terminal_acquire(struct terminal *terminal)
{
    terminal->decoder = (struct decoder){0};
    terminal->facts.key_releases = terminal->facts.answered = terminal->readable = false;
    if (signals_await_foreground() && tty_acquire())
        terminal_enter(terminal);
    else
        terminal->hung_up = true;
    terminal_reset(terminal);
}

static void terminal_restore(struct terminal *terminal)
{
    int64_t timeout_us =
        terminal->modes.ansi ? pacer_leave_timeout_us(&terminal->pacer, clock_now_us()) : 0;
    /* Without an answer to wait for, only silence shows that the last report has arrived. */
    if (terminal->modes.mouse_used)
        timeout_us = clock_later(timeout_us, TTY_MOUSE_SILENCE_US);
    terminal->unsent.length = 0;
    tty_restore(&terminal->decoder, pacer_open_fences(&terminal->pacer),
                terminal->hung_up ? 0 : timeout_us);
}

static void terminal_set_multiplexer(struct terminal *terminal, enum multiplexer multiplexer)
{
    terminal->facts.multiplexer = multiplexer;
    terminal->facts.bell_flashes = multiplexer_flashes_bell(multiplexer);
}

static bool terminal_check_descriptors(struct error *error)
{
    if (isatty(STDIN_FILENO) && isatty(STDOUT_FILENO))
        return true;
    return error_set(error,
                     "standard %s is not a terminal; over SSH use 'ssh -t', "
                     "or run without a screen with --headless",
                     isatty(STDIN_FILENO) ? "output" : "input");
}

struct terminal *terminal_open(const struct terminal_options *options, struct error *error)
{
    if (!terminal_check_descriptors(error))
        return NULL;
    /* Before ncurses starts, or it would install handlers of its own. */
    if (!signals_catch()) {
        error_set(error, "cannot make a pipe: %s", strerror(errno));
        return NULL;
    }
    const char *name = getenv("TERM");
    name = name ? name : "";
    const enum glyphs glyphs = charset_choose(options->glyphs, name);
    struct terminfo terminfo;
    struct renderer *renderer = renderer_open(name, &terminfo, error);
    if (!renderer) {
        signals_release();
        return NULL;
    }

    struct terminal *terminal = memory_zeroed(1, sizeof *terminal);
    terminal->options = *options;
    terminal->renderer = renderer;
    terminal->keyboard = keyboard_open();
    terminal->modes.ansi = terminfo.ansi;
    terminal->display = (struct display){.glyphs = glyphs, .colors = terminfo.colors};
    struct terminal_facts *facts = &terminal->facts;
    text_printable(facts->name, sizeof facts->name, terminfo.name);
    text_printable(facts->locale, sizeof facts->locale, setlocale(LC_CTYPE, NULL));
    facts->round_trip_us = -1;
    terminal_set_multiplexer(terminal, multiplexer_from_environment(name));
    memory_on_exhaustion(tty_rescue);
    terminal_acquire(terminal);
    return terminal;
}

void terminal_close(struct terminal *terminal)
{
    terminal_restore(terminal);
    renderer_close(terminal->renderer);
    /* A hangup often comes twice, and the second must not cut short the closing of files. */
    if (!signals_ending() && !terminal->hung_up)
        signals_release();
    free(terminal->unsent.data);
    free(terminal);
}

const struct display *terminal_display(const struct terminal *terminal)
{
    return &terminal->display;
}

const struct terminal_facts *terminal_facts(const struct terminal *terminal)
{
    return &terminal->facts;
}

void terminal_set_mouse(struct terminal *terminal, bool wanted)
{
    if (terminal->hung_up)
        return;
    modes_set_mouse(&terminal->modes, wanted, &terminal->unsent);
    terminal_flush(terminal);
}

int64_t terminal_next_frame_us(const struct terminal *terminal)
{
    if (terminal->unsent.length > 0 || terminal->hung_up)
        return CLOCK_NEVER;
    return pacer_next_frame_us(&terminal->pacer);
}

bool terminal_is_slow(const struct terminal *terminal)
{
    return pacer_is_slow(&terminal->pacer);
}

static void terminal_send_frame(struct terminal *terminal, int64_t now_us)
{
    struct buffer *unsent = &terminal->unsent;
    const size_t start = unsent->length;
    const size_t budget_bytes = pacer_begin_frame(&terminal->pacer, now_us);
    terminal->frame_unfinished = !renderer_draw(terminal->renderer, budget_bytes, unsent);
    if (terminal->bell_pending)
        buffer_add_text(unsent, "\a");
    terminal->bell_pending = false;
    if (unsent->length == start)
        return;
    const enum query query = pacer_query(&terminal->pacer, unsent->length - start, now_us);
    terminal_ask(terminal, start, query, now_us);
    terminal_flush(terminal);
}

void terminal_present(struct terminal *terminal, const struct cell_grid *grid, int64_t now_us)
{
    renderer_want(terminal->renderer, grid);
    if (!terminal->hung_up)
        terminal_send_frame(terminal, now_us);
}

void terminal_ring(struct terminal *terminal)
{
    terminal->bell_pending = true;
}

/* Sends what is left over if nobody presents a newer frame. Returns when to look again. */
static int64_t terminal_send_pending(struct terminal *terminal)
{
    if (!terminal->frame_unfinished && !terminal->bell_pending)
        return CLOCK_NEVER;
    const int64_t now_us = clock_now_us();
    if (now_us >= terminal_next_frame_us(terminal))
        terminal_send_frame(terminal, now_us);
    return terminal->frame_unfinished || terminal->bell_pending ? terminal_next_frame_us(terminal)
                                                                : CLOCK_NEVER;
}

void terminal_wait(struct terminal *terminal, struct pollfd *other_fds, size_t other_count,
                   int64_t deadline_us)
{
    deadline_us = clock_earlier(deadline_us, terminal_send_pending(terminal));
    deadline_us = clock_earlier(deadline_us, decoder_deadline(&terminal->decoder));
    if (terminal->hung_up || terminal->resumed || signals_ending())
        deadline_us = 0;

    struct pollfd fds[WATCH_OTHERS + TERMINAL_MAX_OTHER_FDS] = {
        [WATCH_INPUT] = {.fd = STDIN_FILENO, .events = POLLIN},
        [WATCH_OUTPUT] = {.fd = terminal->unsent.length ? STDOUT_FILENO : -1, .events = POLLOUT},
        [WATCH_SIGNALS] = {.fd = signals_descriptor(), .events = POLLIN},
    };
    for (size_t i = 0; i < other_count; i++)
        fds[WATCH_OTHERS + i] = other_fds[i];
    ready_wait(fds, WATCH_OTHERS + other_count, deadline_us);
    for (size_t i = 0; i < other_count; i++)
        other_fds[i].revents = fds[WATCH_OTHERS + i].revents;

    terminal->readable = (fds[WATCH_INPUT].revents & POLLIN) != 0;
    if (fds[WATCH_INPUT].revents & (POLLHUP | POLLERR | POLLNVAL))
        terminal->hung_up = true;
    if (fds[WATCH_OUTPUT].revents)
        terminal_flush(terminal);
    if (fds[WATCH_SIGNALS].revents)
        signals_clear_descriptor();
}

static void terminal_on_keyboard_flags(struct terminal *terminal, uint32_t flags)
{
    if (terminal->options.legacy_keys)
        return;
    if (!terminal->modes.keyboard_pushed) {
        modes_push_keyboard(&terminal->modes, &terminal->unsent);
        terminal_flush(terminal);
        return;
    }
    /* A terminal may take only some of the flags, and zellij with its support off takes none. */
    terminal->facts.key_releases = (flags & KEYBOARD_REPORTS_RELEASES) != 0;
    terminal->decoder.releases = terminal->facts.key_releases;
    terminal->facts.answered = true;
}

static void terminal_on_answer(struct terminal *terminal, const struct token *answer)
{
    if (answer->kind == TOKEN_KEYBOARD) {
        terminal_on_keyboard_flags(terminal, answer->keyboard_flags);
        return;
    }
    if (answer->kind == TOKEN_MODEL) {
        terminal_set_multiplexer(terminal,
                                 multiplexer_from_model(terminal->facts.multiplexer,
                                                        answer->model.type, answer->model.version));
        return;
    }
    const bool fence = answer->kind == TOKEN_IDENTITY;
    /* Not the time of waking: an answer that came since would seem faster than the link is. */
    pacer_answered(&terminal->pacer, fence ? QUERY_FENCE : QUERY_STATUS, clock_now_us());
    terminal->facts.round_trip_us = terminal->pacer.shortest_trip_us;
    terminal->facts.answered |= fence && !terminal->modes.keyboard_pushed;
}

/* Under the kitty protocol the keys that raise signals arrive like any other. */
static enum terminal_result terminal_interpret(struct terminal *terminal, const struct event *event)
{
    if (event->kind != EVENT_KEY || !event->key.control || event->key.phase == PHASE_RELEASE)
        return TERMINAL_EVENT;
    const uint32_t key = event->key.key;
    if (key == 'l') {
        terminal_reset(terminal);
        return TERMINAL_RESIZED;
    }
    if (key != 'c' && key != 'z' && key != '\\')
        return TERMINAL_EVENT;
    signals_type(key == 'c' ? SIGINT : key == 'z' ? SIGTSTP : SIGQUIT);
    return TERMINAL_NOTHING;
}

/* SIGSTOP gave no warning, and the shell may have used the terminal since, with echo on. */
static void terminal_recover_from_stop(struct terminal *terminal)
{
    if (signals_await_foreground())
        tty_acquire();
    terminal_restore(terminal);
    terminal_acquire(terminal);
    terminal->resumed = true;
}

static enum terminal_result terminal_check_signals(struct terminal *terminal)
{
    if (!signals_ending() && signals_take(SIGNAL_CONTINUE))
        terminal_recover_from_stop(terminal);
    if (signals_ending() || terminal->hung_up)
        return TERMINAL_ENDED;
    if (terminal->resumed) {
        terminal->resumed = false;
        return TERMINAL_RESUMED;
    }
    if (signals_take(SIGNAL_STOP))
        return TERMINAL_SUSPEND;
    if (!signals_take(SIGNAL_RESIZE))
        return TERMINAL_NOTHING;
    terminal_reset(terminal);
    return TERMINAL_RESIZED;
}

/* Once for each wait, so that a flood cannot keep the game from its ticks. */
static void terminal_read(struct terminal *terminal, int64_t now_us)
{
    uint8_t bytes[DECODER_MAX_FEED];
    const size_t length = keyboard_read(terminal->keyboard, bytes, sizeof bytes);
    decoder_feed(&terminal->decoder, bytes, length, now_us);
    terminal->readable = false;
    terminal->empty_reads = length > 0 ? 0 : terminal->empty_reads + 1;
    terminal->hung_up |= terminal->empty_reads >= HANGUP_EMPTY_READS;
}

enum terminal_result terminal_next(struct terminal *terminal, int64_t now_us, struct event *event)
{
    enum terminal_result result;
    while ((result = terminal_check_signals(terminal)) == TERMINAL_NOTHING) {
        struct token token;
        /* Bytes that are waiting may be the tail of a lone Esc, so it cannot time out yet. */
        if (!decoder_next(&terminal->decoder, terminal->readable ? 0 : now_us, &token)) {
            if (!terminal->readable)
                break;
            terminal_read(terminal, now_us);
        } else if (token.kind != TOKEN_EVENT) {
            terminal_on_answer(terminal, &token);
        } else {
            *event = token.event;
            result = terminal_interpret(terminal, event);
            if (result != TERMINAL_NOTHING)
                break;
        }
    }
    return result;
}

void terminal_suspend(struct terminal *terminal)
{
    terminal_restore(terminal);
    signals_stop();
    terminal_acquire(terminal);
    terminal->resumed = true;
}

void terminal_raise(void)
{
    signals_raise();
}

#include "term/terminfo.h"

#include "base/memory.h"

#include <curses.h>
#include <stdlib.h>
#include <string.h>
#include <term.h>

#define BUILT_IN_NAME "happyball-ansi"

/* What every emulator of this century understands, for a host with no terminfo database. */
static const char *const built_in_strings[][2] = {
    {"cr", "\r"},
    {"clear", "\033[H\033[J"},
    {"el", "\033[K"},
    {"cup", "\033[%i%p1%d;%p2%dH"},
    {"cud1", "\n"},
    {"cub1", "\b"},
    {"cuf", "\033[%p1%dC"},
    {"cub", "\033[%p1%dD"},
    {"civis", "\033[?25l"},
    {"cnorm", "\033[?25h"},
    {"smcup", "\033[?1049h"},
    {"rmcup", "\033[?1049l"},
    {"smam", "\033[?7h"},
    {"rmam", "\033[?7l"},
    {"bold", "\033[1m"},
    {"dim", "\033[2m"},
    {"rev", "\033[7m"},
    {"sgr0", "\033[m"},
    {"op", "\033[39;49m"},
    {"setaf", "\033[3%p1%dm"},
    {"setab", "\033[4%p1%dm"},
};

/* The compiled format of term(5): how many of each kind we store, and where the few we set are. */
enum { COMPILED_MAGIC = 0432, COMPILED_ABSENT = 0xffff };
enum { FLAG_AM = 1, FLAG_XENL = 4, FLAG_MSGR = 14, FLAG_COUNT = 15 };
enum { NUMBER_COLORS = 13, NUMBER_PAIRS = 14, NUMBER_COUNT = 15 };
enum { STRING_COUNT = 361 };

static void terminfo_add_hex(struct buffer *out, const char *data, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        char digits[3];
        snprintf(digits, sizeof digits, "%02x", (unsigned char)data[i]);
        buffer_add_text(out, digits);
    }
}

static void terminfo_add_short(struct buffer *out, size_t value)
{
    terminfo_add_hex(out, (const char[]){(char)(value & 0xff), (char)(value >> 8)}, 2);
}

/* Where a capability starts in the string table; with NULL, where the table ends. */
static size_t terminfo_offset(const char *capability)
{
    size_t offset = 0;
    for (size_t i = 0; i < COUNT_OF(built_in_strings); i++) {
        if (capability && strcmp(capability, built_in_strings[i][0]) == 0)
            return offset;
        offset += strlen(built_in_strings[i][1]) + 1;
    }
    return capability ? COMPILED_ABSENT : offset;
}

/* Since 6.1, ncurses takes a compiled description from TERMINFO itself, after "hex:". */
static void terminfo_export_built_in(void)
{
    _Static_assert((sizeof BUILT_IN_NAME + FLAG_COUNT) % 2 == 0, "the numbers need no padding");
    const size_t header[] = {COMPILED_MAGIC, sizeof BUILT_IN_NAME, FLAG_COUNT,
                             NUMBER_COUNT,   STRING_COUNT,         terminfo_offset(NULL)};
    const char flags[FLAG_COUNT] = {[FLAG_AM] = 1, [FLAG_XENL] = 1, [FLAG_MSGR] = 1};
    const size_t numbers[NUMBER_COUNT] = {[NUMBER_COLORS] = 8, [NUMBER_PAIRS] = 81};

    struct buffer text = {0};
    buffer_add_text(&text, "hex:");
    for (size_t i = 0; i < COUNT_OF(header); i++)
        terminfo_add_short(&text, header[i]);
    terminfo_add_hex(&text, BUILT_IN_NAME, sizeof BUILT_IN_NAME);
    terminfo_add_hex(&text, flags, sizeof flags);
    for (size_t i = 0; i < NUMBER_COUNT; i++)
        terminfo_add_short(&text, numbers[i] ? numbers[i] : COMPILED_ABSENT);
    for (size_t i = 0; i < STRING_COUNT; i++)
        terminfo_add_short(&text, terminfo_offset(strnames[i]));
    for (size_t i = 0; i < COUNT_OF(built_in_strings); i++)
        terminfo_add_hex(&text, built_in_strings[i][1], strlen(built_in_strings[i][1]) + 1);
    buffer_add(&text, "", 1);
    setenv("TERMINFO", text.data, 1);
    free(text.data);
}

static SCREEN *terminfo_try(const char *candidate, FILE *output, const char **name)
{
    *name = candidate;
    return *candidate ? newterm(candidate, output, stdin) : NULL;
}

static SCREEN *terminfo_fall_back(const char *unknown, FILE *output, const char **name)
{
    /* xterm's description promises things that a multiplexer does not do. */
    const bool multiplexer = strncmp(unknown, "screen", 6) == 0 || strncmp(unknown, "tmux", 4) == 0;
    SCREEN *curses = terminfo_try(multiplexer ? "screen-256color" : "xterm-256color", output, name);
    if (curses)
        return curses;
    terminfo_export_built_in();
    curses = terminfo_try(BUILT_IN_NAME, output, name);
    return curses ? curses : terminfo_try("vt100", output, name);
}

static bool terminfo_refuse(const char *terminal_name, struct problem *problem)
{
    return problem_set(problem,
                       "TERM=%s cannot move the cursor; set TERM to your terminal's type, "
                       "such as xterm-256color, or use --headless",
                       terminal_name);
}

void *terminfo_start(const char *terminal_name, FILE *output, const char **name,
                     struct problem *problem)
{
    /* By name too, for a host that has no description of it. */
    if (strcmp(terminal_name, "dumb") == 0) {
        terminfo_refuse(terminal_name, problem);
        return NULL;
    }
    use_env(FALSE);
    SCREEN *curses = terminfo_try(terminal_name, output, name);
    if (!curses)
        curses = terminfo_fall_back(terminal_name, output, name);
    if (!curses) {
        problem_set(problem, "no terminfo entry for TERM=%s, nor for vt100; install ncurses-base",
                    terminal_name);
    } else if (!cursor_address) {
        terminfo_refuse(terminal_name, problem);
        endwin();
        delscreen(curses);
        curses = NULL;
    } else {
        /* Many terminals that call themselves xterm cannot repeat a character. */
        repeat_char = NULL;
    }
    return curses;
}

bool terminfo_is_ansi(void)
{
    return strncmp(cursor_address, "\033[", 2) == 0;
}

/* Leaves out padding, $<5>, which only a terminal without flow control ever needed. */
static void terminfo_add(struct buffer *out, const char *capability)
{
    while (capability && *capability) {
        const char *padding_end =
            strncmp(capability, "$<", 2) == 0 ? strchr(capability, '>') : NULL;
        if (padding_end)
            capability = padding_end + 1;
        else
            buffer_add(out, capability++, 1);
    }
}

void terminfo_add_greeting(struct buffer *out)
{
    terminfo_add(out, enter_ca_mode);
    terminfo_add(out, exit_attribute_mode);
    terminfo_add(out, cursor_invisible);
}

void terminfo_add_farewell(struct buffer *out)
{
    terminfo_add(out, exit_attribute_mode);
    /* ncurses turns wrapping off for the last cell, and a frame may be cut off right there. */
    if (auto_right_margin)
        terminfo_add(out, enter_am_mode);
    /* For the terminals that have no second screen, or have it switched off. */
    terminfo_add(out, clear_screen);
    terminfo_add(out, exit_ca_mode);
    terminfo_add(out, cursor_normal);
}

#include "term/screen.h"

#include "base/descriptor.h"
#include "base/memory.h"
#include "term/pen.h"
#include "term/terminfo.h"

#define NCURSES_WIDECHAR 1
#include <curses.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <wchar.h>

/*
 * A frame is drawn in batches of cells, with the pipe emptied after each: ncurses would wait for
 * ever on a full one. The smallest batch holds a ball's old and new cells, so it is never torn.
 */
enum { MIN_BATCH_CELLS = 48, MAX_BATCH_CELLS = 192, USUAL_CELL_BYTES = 6 };

enum { BASIC_COLORS = 8, PALETTE_COLORS = 256 };

static const struct cell blank = {' ', {INK_DEFAULT, INK_DEFAULT, 0}};

struct screen {
    SCREEN *curses;
    WINDOW *keyboard; /* a pad, because reading from a window would refresh it */
    FILE *pipe_in;
    int pipe_out;
    const char *name;
    bool ansi;
    struct pen pen;

    int colors;
    short pair_count;
    short pairs[PALETTE_COLORS + 1][PALETTE_COLORS + 1]; /* by paper and ink; 0 until needed */

    int columns, rows;
    struct cell *wanted, *drawn;
    size_t resume_at; /* where a frame was cut short, so that every row gets its turn */
    bool must_clear;
};

static bool screen_open_pipe(struct screen *screen)
{
    int ends[2];
    if (pipe(ends) != 0)
        return false;
    screen->pipe_out = ends[0];
    screen->pipe_in = fdopen(ends[1], "w");
    return screen->pipe_in && descriptor_make_private(ends[0]) &&
           fcntl(ends[1], F_SETFD, FD_CLOEXEC) != -1;
}

/* With `out` NULL, what ncurses wrote is dropped. */
static void screen_empty_pipe(struct screen *screen, struct bytes *out)
{
    char chunk[4096];
    ssize_t length;
    do {
        length = read(screen->pipe_out, chunk, sizeof chunk);
        if (length > 0 && out && screen->ansi)
            pen_filter(&screen->pen, chunk, (size_t)length, out);
        else if (length > 0 && out)
            bytes_add(out, chunk, (size_t)length);
    } while (length == (ssize_t)sizeof chunk);
}

static int screen_start_colors(void)
{
    const char *no_color = getenv("NO_COLOR");
    if ((no_color && *no_color) || !has_colors() || start_color() == ERR ||
        use_default_colors() == ERR || COLORS < BASIC_COLORS)
        return 0;
    /* A direct-colour terminal takes every number past the first eight for an RGB value. */
    return COLORS == PALETTE_COLORS ? PALETTE_COLORS : BASIC_COLORS;
}

static void screen_configure(struct screen *screen)
{
    screen->ansi = terminfo_is_ansi();
    screen->colors = screen_start_colors();
    noecho();
    nonl();
    typeahead(-1);
    leaveok(stdscr, TRUE);
    idcok(stdscr, FALSE);
    screen->keyboard = newpad(1, 1);
    nodelay(screen->keyboard, TRUE);

    /* Until it has been through endwin() once, ncurses 6 flushes after every cursor movement. */
    refresh();
    endwin();
    refresh();
    screen_empty_pipe(screen, NULL);
}

struct screen *screen_open(const char *terminal_name, struct problem *problem)
{
    struct screen *screen = memory_zeroed(1, sizeof *screen);
    screen->pipe_out = -1;
    if (!screen_open_pipe(screen))
        problem_set(problem, "cannot make a pipe: %s", strerror(errno));
    else
        screen->curses = terminfo_start(terminal_name, screen->pipe_in, &screen->name, problem);
    if (!screen->curses) {
        screen_close(screen);
        return NULL;
    }
    screen_configure(screen);
    return screen;
}

void screen_close(struct screen *screen)
{
    if (screen->curses) {
        endwin();
        delscreen(screen->curses);
    }
    if (screen->pipe_in)
        fclose(screen->pipe_in);
    if (screen->pipe_out >= 0)
        close(screen->pipe_out);
    free(screen->wanted);
    free(screen->drawn);
    free(screen);
}

const char *screen_name(const struct screen *screen)
{
    return screen->name;
}

int screen_colors(const struct screen *screen)
{
    return screen->colors;
}

bool screen_is_ansi(const struct screen *screen)
{
    return screen->ansi;
}

void screen_reset(struct screen *screen, int columns, int rows)
{
    const size_t count = (size_t)columns * (size_t)rows;
    screen->columns = columns;
    screen->rows = rows;
    screen->wanted = memory_resize(screen->wanted, count, sizeof *screen->wanted);
    screen->drawn = memory_resize(screen->drawn, count, sizeof *screen->drawn);
    for (size_t i = 0; i < count; i++)
        screen->wanted[i] = screen->drawn[i] = blank;
    screen->resume_at = 0;
    screen->must_clear = true;
    resize_term(rows, columns);
    erase();
}

void screen_want(struct screen *screen, const struct grid *grid)
{
    if (grid->columns == screen->columns && grid->rows == screen->rows)
        memcpy(screen->wanted, grid->cells,
               (size_t)grid->columns * (size_t)grid->rows * sizeof *grid->cells);
}

static short screen_pair(struct screen *screen, struct style style)
{
    const short ink = style.ink >= 0 && style.ink < screen->colors ? style.ink : INK_DEFAULT;
    const short paper =
        style.paper >= 0 && style.paper < screen->colors ? style.paper : INK_DEFAULT;
    if (ink == INK_DEFAULT && paper == INK_DEFAULT)
        return 0;
    short *pair = &screen->pairs[paper + 1][ink + 1];
    if (*pair == 0 && screen->pair_count < SHRT_MAX && screen->pair_count + 1 < COLOR_PAIRS) {
        *pair = ++screen->pair_count;
        init_pair(*pair, ink, paper);
    }
    return *pair;
}

static void screen_draw_cell(struct screen *screen, size_t index)
{
    const struct cell cell = screen->drawn[index] = screen->wanted[index];
    /* Anything but one column would put ncurses and the terminal out of step. */
    const wchar_t text[] = {wcwidth((wchar_t)cell.glyph) == 1 ? (wchar_t)cell.glyph : L'?', 0};
    const attr_t attributes = ((cell.style.flags & STYLE_BOLD) ? A_BOLD : 0) |
                              ((cell.style.flags & STYLE_DIM) ? A_DIM : 0) |
                              ((cell.style.flags & STYLE_REVERSE) ? A_REVERSE : 0);
    cchar_t character;
    setcchar(&character, text, attributes, screen_pair(screen, cell.style), NULL);
    const size_t columns = (size_t)screen->columns;
    mvadd_wchnstr((int)(index / columns), (int)(index % columns), &character, 1);
}

static bool screen_cells_differ(const struct cell *a, const struct cell *b)
{
    return a->glyph != b->glyph || a->style.ink != b->style.ink ||
           a->style.paper != b->style.paper || a->style.flags != b->style.flags;
}

/* Draws up to `most` changed cells, counting down the cells still to be looked at. */
static size_t screen_draw_batch(struct screen *screen, size_t most, size_t *unseen)
{
    const size_t count = (size_t)screen->columns * (size_t)screen->rows;
    size_t index = screen->resume_at, left = *unseen, changed = 0;
    for (; left > 0; left--, index = index + 1 < count ? index + 1 : 0) {
        if (!screen_cells_differ(&screen->wanted[index], &screen->drawn[index]))
            continue;
        if (changed == most)
            break;
        screen_draw_cell(screen, index);
        changed++;
    }
    screen->resume_at = left > 0 ? index : 0;
    *unseen = left;
    return changed;
}

bool screen_render(struct screen *screen, size_t budget_bytes, struct bytes *out)
{
    const size_t limit = out->length + budget_bytes;
    if (screen->must_clear) {
        screen->must_clear = false;
        pen_forget(&screen->pen);
        clearok(curscr, TRUE);
        refresh();
        screen_empty_pipe(screen, out);
    }

    size_t unseen = (size_t)screen->columns * (size_t)screen->rows;
    do {
        size_t most = out->length < limit ? (limit - out->length) / USUAL_CELL_BYTES : 0;
        most = most < MIN_BATCH_CELLS ? MIN_BATCH_CELLS : most;
        most = most > MAX_BATCH_CELLS ? MAX_BATCH_CELLS : most;
        if (screen_draw_batch(screen, most, &unseen) > 0) {
            refresh();
            screen_empty_pipe(screen, out);
        }
    } while (unseen > 0 && out->length < limit);
    return unseen == 0;
}

size_t screen_read(struct screen *screen, uint8_t *bytes, size_t capacity)
{
    size_t length = 0;
    int key;
    while (length < capacity && (key = wgetch(screen->keyboard)) != ERR)
        if (key <= UCHAR_MAX)
            bytes[length++] = (uint8_t)key;
    return length;
}

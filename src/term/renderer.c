#include "term/renderer.h"

#include "base/descriptor.h"
#include "base/memory.h"
#include "term/attribute_filter.h"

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

static const struct cell blank = {' ', {COLOR_DEFAULT, COLOR_DEFAULT, 0}, 0};

/* To cross a gap of up to this many cells, ncurses may write them again. */
enum { OVERWRITTEN_GAP_CELLS = 10 };

/* Columns from `first` up to `end`; empty if `end` is 0. */
struct span {
    int first, end;
};

struct renderer {
    SCREEN *curses;
    FILE *pipe_in;
    int pipe_out;
    struct terminfo terminfo;
    struct attribute_filter filter;

    short pair_count;
    /* By background and foreground; 0 until needed. */
    short pairs[TERMINFO_MAX_COLORS + 1][TERMINFO_MAX_COLORS + 1];

    int columns, rows;
    struct cell *wanted, *drawn;
    size_t resume_at;     /* where a frame was cut short, so that every row gets its turn */
    struct span *changed; /* by row */
    bool must_clear;
};

static bool renderer_open_pipe(struct renderer *renderer)
{
    int ends[2];
    if (pipe(ends) != 0)
        return false;
    renderer->pipe_out = ends[0];
    renderer->pipe_in = fdopen(ends[1], "w");
    return renderer->pipe_in && descriptor_make_private(ends[0]) &&
           fcntl(ends[1], F_SETFD, FD_CLOEXEC) != -1;
}

/* With `out` NULL, what ncurses wrote is dropped. */
static void renderer_empty_pipe(struct renderer *renderer, struct buffer *out)
{
    char chunk[4096];
    ssize_t length;
    do {
        length = read(renderer->pipe_out, chunk, sizeof chunk);
        if (length > 0 && out && renderer->terminfo.ansi)
            attribute_filter_run(&renderer->filter, chunk, (size_t)length, out);
        else if (length > 0 && out)
            buffer_add(out, chunk, (size_t)length);
    } while (length == (ssize_t)sizeof chunk);
}

static void renderer_configure(struct renderer *renderer)
{
    typeahead(-1);
    leaveok(stdscr, TRUE);
    idcok(stdscr, FALSE);

    /* Until it has been through endwin() once, ncurses 6 flushes after every cursor movement. */
    refresh();
    endwin();
    refresh();
    renderer_empty_pipe(renderer, NULL);
}

struct renderer *renderer_open(const char *terminal_name, struct terminfo *terminfo,
                               struct error *error)
{
    struct renderer *renderer = memory_zeroed(1, sizeof *renderer);
    renderer->pipe_out = -1;
    if (!renderer_open_pipe(renderer))
        error_set(error, "cannot make a pipe: %s", strerror(errno));
    else
        renderer->curses = terminfo_start(terminal_name, renderer->pipe_in, terminfo, error);
    if (!renderer->curses) {
        renderer_close(renderer);
        return NULL;
    }
    renderer->terminfo = *terminfo;
    renderer_configure(renderer);
    return renderer;
}

void renderer_close(struct renderer *renderer)
{
    if (renderer->curses) {
        endwin();
        delscreen(renderer->curses);
    }
    if (renderer->pipe_in)
        fclose(renderer->pipe_in);
    if (renderer->pipe_out >= 0)
        close(renderer->pipe_out);
    free(renderer->wanted);
    free(renderer->drawn);
    free(renderer->changed);
    free(renderer);
}

void renderer_reset(struct renderer *renderer, int columns, int rows)
{
    const size_t count = (size_t)columns * (size_t)rows;
    renderer->columns = columns;
    renderer->rows = rows;
    renderer->wanted = memory_resize(renderer->wanted, count, sizeof *renderer->wanted);
    renderer->drawn = memory_resize(renderer->drawn, count, sizeof *renderer->drawn);
    for (size_t i = 0; i < count; i++)
        renderer->wanted[i] = renderer->drawn[i] = blank;
    free(renderer->changed);
    renderer->changed = memory_zeroed((size_t)rows, sizeof *renderer->changed);
    renderer->resume_at = 0;
    renderer->must_clear = true;
    resize_term(rows, columns);
    erase();
    /* Drops what ncurses still holds, such as meta()'s change to the terminal's Alt key. */
    refresh();
    renderer_empty_pipe(renderer, NULL);
}

bool renderer_want(struct renderer *renderer, const struct cell_grid *grid)
{
    if (grid->columns != renderer->columns || grid->rows != renderer->rows)
        return false;
    memcpy(renderer->wanted, grid->cells,
           (size_t)grid->columns * (size_t)grid->rows * sizeof *grid->cells);
    return true;
}

static short renderer_color(const struct renderer *renderer, short wanted)
{
    return (short)(wanted >= 0 && wanted < renderer->terminfo.colors ? wanted : COLOR_DEFAULT);
}

static short renderer_pair(struct renderer *renderer, struct style style)
{
    const short foreground = renderer_color(renderer, style.foreground);
    const short background = renderer_color(renderer, style.background);
    if (foreground == COLOR_DEFAULT && background == COLOR_DEFAULT)
        return 0;
    short *pair = &renderer->pairs[background + 1][foreground + 1];
    if (*pair == 0 && renderer->pair_count < SHRT_MAX && renderer->pair_count + 1 < COLOR_PAIRS) {
        *pair = ++renderer->pair_count;
        init_pair(*pair, foreground, background);
    }
    return *pair;
}

static void renderer_draw_cell(struct renderer *renderer, size_t index)
{
    const size_t columns = (size_t)renderer->columns;
    if (renderer->wanted[index].glyph == CELL_RIGHT_HALF && index % columns > 0)
        index--;
    const bool wide =
        (index + 1) % columns > 0 && renderer->wanted[index + 1].glyph == CELL_RIGHT_HALF;
    const struct cell cell = renderer->drawn[index] = renderer->wanted[index];
    if (wide)
        renderer->drawn[index + 1] = renderer->wanted[index + 1];
    /* Any other width would put ncurses and the terminal out of step. */
    const wchar_t text[] = {wcwidth((wchar_t)cell.glyph) == 1 + wide ? (wchar_t)cell.glyph : L'?',
                            (wchar_t)cell.mark, 0};
    const attr_t attributes = ((cell.style.flags & STYLE_BOLD) ? A_BOLD : 0) |
                              ((cell.style.flags & STYLE_DIM) ? A_DIM : 0) |
                              ((cell.style.flags & STYLE_REVERSE) ? A_REVERSE : 0);
    cchar_t character;
    setcchar(&character, text, attributes, renderer_pair(renderer, cell.style), NULL);
    const int row = (int)(index / columns), column = (int)(index % columns);
    mvadd_wchnstr(row, column, &character, 1);

    struct span *span = &renderer->changed[row];
    span->first = span->end == 0 || column < span->first ? column : span->first;
    span->end = column < span->end ? span->end : column + 1;
}

static bool renderer_is_drawn(const struct renderer *renderer, size_t first, size_t count)
{
    return memcmp(&renderer->wanted[first], &renderer->drawn[first],
                  count * sizeof *renderer->drawn) == 0;
}

/* How many cells from `first` need no drawing, up to `most`. Most frames change very few. */
static size_t renderer_unchanged(const struct renderer *renderer, size_t first, size_t most)
{
    enum { STRIDE_CELLS = 32 };
    size_t same = 0;
    while (most - same >= STRIDE_CELLS && renderer_is_drawn(renderer, first + same, STRIDE_CELLS))
        same += STRIDE_CELLS;
    while (same < most && renderer_is_drawn(renderer, first + same, 1))
        same++;
    return same;
}

/*
 * Draws up to `most` changed cells, counting down the cells still to be looked at. ncurses gets one
 * row at a time: shown two, it would move a falling ball by scrolling the whole field.
 */
static void renderer_draw_batch(struct renderer *renderer, size_t most, size_t *unseen)
{
    const size_t columns = (size_t)renderer->columns, count = columns * (size_t)renderer->rows;
    size_t index = renderer->resume_at, left = *unseen, changed = 0, row = SIZE_MAX;
    while (left > 0) {
        const size_t same =
            renderer_unchanged(renderer, index, left < count - index ? left : count - index);
        left -= same;
        index = (index + same) % count;
        if (same > 0)
            continue;
        if (changed == most)
            break;
        if (changed > 0 && index / columns != row)
            refresh();
        row = index / columns;
        renderer_draw_cell(renderer, index);
        changed++;
    }
    if (changed > 0)
        refresh();
    renderer->resume_at = left > 0 ? index : 0;
    *unseen = left;
}

bool renderer_draw(struct renderer *renderer, size_t budget_bytes, struct buffer *out)
{
    const size_t limit = out->length + budget_bytes;
    if (renderer->must_clear) {
        renderer->must_clear = false;
        attribute_filter_forget(&renderer->filter);
        clearok(curscr, TRUE);
        refresh();
        renderer_empty_pipe(renderer, out);
    }

    size_t unseen = (size_t)renderer->columns * (size_t)renderer->rows;
    do {
        size_t most = out->length < limit ? (limit - out->length) / USUAL_CELL_BYTES : 0;
        most = most < MIN_BATCH_CELLS ? MIN_BATCH_CELLS : most;
        most = most > MAX_BATCH_CELLS ? MAX_BATCH_CELLS : most;
        renderer_draw_batch(renderer, most, &unseen);
        renderer_empty_pipe(renderer, out);
    } while (unseen > 0 && out->length < limit);
    return unseen == 0;
}

void renderer_set_background(struct renderer *renderer, int16_t color, struct buffer *out)
{
    char spelt[16] = "";
    if (renderer_color(renderer, color) != COLOR_DEFAULT)
        snprintf(spelt, sizeof spelt, color < TERMINFO_BASIC_COLORS ? "4%d" : "48;5;%d", color);
    attribute_filter_set_background(&renderer->filter, spelt, out);
}

/* ncurses clears a blank start or end of a row in one go, and from a blank row all that is below.
 */
struct box renderer_take_damage(struct renderer *renderer, int row)
{
    const struct span span = renderer->changed[row];
    if (span.end == 0)
        return (struct box){0};
    renderer->changed[row] = (struct span){0};
    const int columns = renderer->columns;
    const struct cell *cells = &renderer->drawn[(size_t)row * (size_t)columns];
    int text_first = 0, text_end = columns;
    while (text_first < columns && cells[text_first].glyph == ' ')
        text_first++;
    if (text_first == columns)
        return (struct box){0, row, columns, renderer->rows - row};
    while (cells[text_end - 1].glyph == ' ')
        text_end--;
    const int first =
        span.first < text_first ? 0 : paint_clamp(span.first - OVERWRITTEN_GAP_CELLS, 0, columns);
    const int end =
        span.end > text_end ? columns : paint_clamp(span.end + OVERWRITTEN_GAP_CELLS, 0, columns);
    return (struct box){first, row, end - first, 1};
}

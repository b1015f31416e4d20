#include "term/renderer.h"

#include "base/descriptor.h"
#include "base/memory.h"
#include "term/output_filter.h"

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

struct row {
    bool stale;                     /* or else it is drawn, and its wanted cells mean nothing */
    uint64_t hash;                  /* of its glyphs; 0 when blank */
    int changed_first, changed_end; /* columns, for renderer_take_damage(); none if the end is 0 */
};

/* Cells that go to ncurses together. There is room for the second half of a wide last one. */
struct batch {
    size_t row_count, cell_count;
    struct batch_row {
        int row;
        uint64_t hash_before;
        size_t end; /* of its columns */
    } rows[MAX_BATCH_CELLS + 1];
    int columns[MAX_BATCH_CELLS + 1];
};

struct renderer {
    SCREEN *curses;
    FILE *pipe_in;
    int pipe_out;
    struct terminfo terminfo;
    struct output_filter filter;

    short pair_count;
    /* By background and foreground; 0 until needed. */
    short pairs[TERMINFO_MAX_COLORS + 1][TERMINFO_MAX_COLORS + 1];

    int columns, rows;
    struct cell *wanted, *drawn;
    size_t resume_at; /* where a frame was cut short, so that every row gets its turn */
    struct row *row_states;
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
            output_filter_run(&renderer->filter, chunk, (size_t)length, out);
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
    free(renderer->row_states);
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
        renderer->drawn[i] = blank;
    free(renderer->row_states);
    renderer->row_states = memory_zeroed((size_t)rows, sizeof *renderer->row_states);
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
    const size_t columns = (size_t)grid->columns, row_bytes = columns * sizeof *grid->cells;
    for (size_t row = 0; row < (size_t)grid->rows; row++) {
        const struct cell *cells = &grid->cells[row * columns];
        renderer->row_states[row].stale =
            memcmp(cells, &renderer->drawn[row * columns], row_bytes) != 0;
        if (renderer->row_states[row].stale)
            memcpy(&renderer->wanted[row * columns], cells, row_bytes);
    }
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

static cchar_t renderer_character(struct renderer *renderer, struct cell cell, bool wide)
{
    /* Any other width would put ncurses and the terminal out of step. */
    const wchar_t text[] = {wcwidth((wchar_t)cell.glyph) == 1 + wide ? (wchar_t)cell.glyph : L'?',
                            (wchar_t)cell.mark, 0};
    const attr_t attributes = ((cell.style.flags & STYLE_BOLD) ? A_BOLD : 0) |
                              ((cell.style.flags & STYLE_DIM) ? A_DIM : 0) |
                              ((cell.style.flags & STYLE_REVERSE) ? A_REVERSE : 0);
    cchar_t character;
    setcchar(&character, text, attributes, renderer_pair(renderer, cell.style), NULL);
    return character;
}

static void renderer_put_cell(struct renderer *renderer, int row, int column)
{
    const struct cell *cell =
        &renderer->drawn[(size_t)row * (size_t)renderer->columns + (size_t)column];
    if (cell->glyph == CELL_RIGHT_HALF && column > 0) {
        cell--;
        column--;
    }
    const bool wide = column + 1 < renderer->columns && cell[1].glyph == CELL_RIGHT_HALF;
    const cchar_t character = renderer_character(renderer, *cell, wide);
    mvadd_wchnstr(row, column, &character, 1);
}

static bool renderer_is_drawn(const struct renderer *renderer, size_t first, size_t count)
{
    return memcmp(&renderer->wanted[first], &renderer->drawn[first],
                  count * sizeof *renderer->drawn) == 0;
}

/* How many cells from `first` need no drawing, up to `most` and to the end of the row. */
static size_t renderer_unchanged(const struct renderer *renderer, size_t first, size_t most)
{
    enum { STRIDE_CELLS = 32 };
    const size_t columns = (size_t)renderer->columns, rest_of_row = columns - first % columns;
    most = most < rest_of_row ? most : rest_of_row;
    if (!renderer->row_states[first / columns].stale)
        return most;
    size_t same = 0;
    while (most - same >= STRIDE_CELLS && renderer_is_drawn(renderer, first + same, STRIDE_CELLS))
        same += STRIDE_CELLS;
    while (same < most && renderer_is_drawn(renderer, first + same, 1))
        same++;
    return same;
}

static uint64_t renderer_glyph_hash(uint32_t glyph, int column)
{
    const uint64_t mixed = ((uint64_t)column << 32 | glyph) * UINT64_C(0x9e3779b97f4a7c15);
    return mixed ^ mixed >> 29;
}

static void renderer_take_cell(struct renderer *renderer, size_t index, struct batch *batch)
{
    const int row = (int)(index / (size_t)renderer->columns),
              column = (int)(index % (size_t)renderer->columns);
    struct row *state = &renderer->row_states[row];
    if (batch->row_count == 0 || batch->rows[batch->row_count - 1].row != row)
        batch->rows[batch->row_count++] = (struct batch_row){row, state->hash, 0};
    batch->columns[batch->cell_count++] = column;
    batch->rows[batch->row_count - 1].end = batch->cell_count;

    state->hash += renderer_glyph_hash(renderer->wanted[index].glyph, column) -
                   renderer_glyph_hash(renderer->drawn[index].glyph, column);
    state->changed_first =
        state->changed_end == 0 || column < state->changed_first ? column : state->changed_first;
    state->changed_end = column < state->changed_end ? state->changed_end : column + 1;
    renderer->drawn[index] = renderer->wanted[index];
}

/* Takes up to `most` changed cells, counting down the cells still to be looked at. */
static void renderer_collect(struct renderer *renderer, size_t most, size_t *unseen,
                             struct batch *batch)
{
    const size_t count = (size_t)renderer->columns * (size_t)renderer->rows;
    size_t index = renderer->resume_at, left = *unseen;
    batch->row_count = batch->cell_count = 0;
    while (left > 0) {
        const size_t same = renderer_unchanged(renderer, index, left);
        left -= same;
        index = index + same == count ? 0 : index + same;
        if (same > 0)
            continue;
        /* The halves of a wide character go together. */
        if (batch->cell_count >= most + (renderer->wanted[index].glyph == CELL_RIGHT_HALF))
            break;
        renderer_take_cell(renderer, index, batch);
    }
    renderer->resume_at = left > 0 ? index : 0;
    *unseen = left;
}

/*
 * When the glyphs of one row turn up in one other, ncurses scrolls. It would move a falling ball by
 * scrolling the whole field, images included.
 */
static bool renderer_would_scroll(const struct renderer *renderer, const struct batch *batch)
{
    for (size_t i = 0; i < batch->row_count; i++) {
        int copies = 0;
        for (int row = 0; row < renderer->rows; row++)
            copies += renderer->row_states[row].hash == batch->rows[i].hash_before;
        if (copies == 1 &&
            renderer->row_states[batch->rows[i].row].hash != batch->rows[i].hash_before)
            return true;
    }
    return false;
}

static void renderer_draw_batch(struct renderer *renderer, size_t most, size_t *unseen)
{
    struct batch batch;
    renderer_collect(renderer, most, unseen, &batch);
    const bool row_by_row = renderer_would_scroll(renderer, &batch);
    for (size_t i = 0, cell = 0; i < batch.row_count; i++) {
        for (; cell < batch.rows[i].end; cell++)
            renderer_put_cell(renderer, batch.rows[i].row, batch.columns[cell]);
        if (row_by_row || i + 1 == batch.row_count)
            refresh();
    }
}

bool renderer_draw(struct renderer *renderer, size_t budget_bytes, struct buffer *out)
{
    const size_t limit = out->length + budget_bytes;
    /* Each frame starts from a fixed place, so that a misjudged glyph cannot do lasting harm. */
    renderer->filter.cursor = (struct cursor){.columns = renderer->columns};
    if (renderer->must_clear) {
        renderer->must_clear = false;
        output_filter_forget(&renderer->filter);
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

/* Saving the cursor would not do: some terminals keep the shell's place in the same slot. */
void renderer_draw_from_home(struct renderer *renderer, struct buffer *out)
{
    const size_t start = out->length;
    renderer_draw(renderer, SIZE_MAX - start, out);
    if (out->length == start)
        return;
    buffer_insert_text(out, start, "\033[H");
    leaveok(stdscr, FALSE);
    move(0, 0);
    refresh();
    leaveok(stdscr, TRUE);
    renderer_empty_pipe(renderer, out);
}

void renderer_set_background(struct renderer *renderer, int16_t color, struct buffer *out)
{
    char spelt[16] = "";
    if (renderer_color(renderer, color) != COLOR_DEFAULT)
        snprintf(spelt, sizeof spelt, color < TERMINFO_BASIC_COLORS ? "4%d" : "48;5;%d", color);
    output_filter_set_background(&renderer->filter, spelt, out);
}

/* ncurses clears a row's blank start or end in one go, and from a blank row all below it. */
struct box renderer_take_damage(struct renderer *renderer, int row)
{
    const struct row state = renderer->row_states[row];
    if (state.changed_end == 0)
        return (struct box){0};
    renderer->row_states[row].changed_end = 0;
    const int columns = renderer->columns;
    const struct cell *cells = &renderer->drawn[(size_t)row * (size_t)columns];
    int text_first = 0, text_end = columns;
    while (text_first < columns && cells[text_first].glyph == ' ')
        text_first++;
    if (text_first == columns)
        return (struct box){0, row, columns, renderer->rows - row};
    while (cells[text_end - 1].glyph == ' ')
        text_end--;
    const int first = state.changed_first < text_first
                          ? 0
                          : paint_clamp(state.changed_first - OVERWRITTEN_GAP_CELLS, 0, columns);
    const int end = state.changed_end > text_end
                        ? columns
                        : paint_clamp(state.changed_end + OVERWRITTEN_GAP_CELLS, 0, columns);
    return (struct box){first, row, end - first, 1};
}

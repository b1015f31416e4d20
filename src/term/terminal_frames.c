#include "base/clock.h"
#include "term/terminal_state.h"
#include "term/tty.h"

/* Every sixel frame holds the whole ball, and xterm is slow to draw one. */
enum { MAX_SIXEL_FPS = 25 };

void terminal_flush(struct terminal *terminal)
{
    struct buffer *unsent = &terminal->unsent;
    if (unsent->length > 0)
        buffer_drop_front(unsent, tty_write(unsent->data, unsent->length));
}

void terminal_ask(struct terminal *terminal, size_t start, enum query query, int64_t now_us)
{
    if (!terminal->modes.queries)
        query = QUERY_NONE;
    if (query != QUERY_NONE)
        buffer_add_text(&terminal->unsent, query == QUERY_STATUS ? TTY_ASK_STATUS : TTY_ASK_FENCE);
    pacer_sent(&terminal->pacer, terminal->unsent.length - start, query, now_us);
    tty_set_open_fences(pacer_open_fences(&terminal->pacer));
    terminal_flush(terminal);
}

void terminal_reset(struct terminal *terminal)
{
    struct terminal_facts *facts = &terminal->facts;
    const enum graphics graphics = terminal->crowded ? GRAPHICS_CELLS : facts->graphics;
    facts->support.measured_cell = tty_measure(&terminal->display);
    const bool sized = support_cell_size(&facts->support).width > 0;
    presenter_reset(&terminal->presenter, sized ? graphics : GRAPHICS_CELLS, &facts->support,
                    &terminal->display);
    modes_use_graphics(&terminal->modes, graphics);
    const uint32_t fps = terminal->options.fps;
    pacer_set_fps(&terminal->pacer,
                  graphics == GRAPHICS_SIXEL && fps > MAX_SIXEL_FPS ? MAX_SIXEL_FPS : fps);
    terminal->frame_unfinished = false;
    terminal->resized = true;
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
    terminal->frame_unfinished = !presenter_draw(&terminal->presenter, budget_bytes, unsent);
    if (terminal->bell_pending)
        buffer_add_text(unsent, "\a");
    terminal->bell_pending = false;
    if (unsent->length == start)
        return;
    const enum query query = pacer_query(&terminal->pacer, unsent->length - start, now_us);
    terminal_ask(terminal, start, query, now_us);
}

void terminal_present(struct terminal *terminal, const struct view *view, int64_t now_us)
{
    if (presenter_is_crowded(terminal->facts.graphics, &view->list, terminal->crowded) !=
        terminal->crowded) {
        terminal->crowded = !terminal->crowded;
        terminal->notice = terminal->crowded ? "too many balls for pixels: zoom in" : NULL;
        terminal_reset(terminal);
        return;
    }
    presenter_want(&terminal->presenter, view, &terminal->facts.support);
    if (!terminal->hung_up)
        terminal_send_frame(terminal, now_us);
}

void terminal_ring(struct terminal *terminal)
{
    terminal->bell_pending = true;
}

int64_t terminal_send_pending(struct terminal *terminal)
{
    if (!terminal->frame_unfinished && !terminal->bell_pending)
        return CLOCK_NEVER;
    const int64_t now_us = clock_now_us();
    if (now_us >= terminal_next_frame_us(terminal))
        terminal_send_frame(terminal, now_us);
    return terminal->frame_unfinished || terminal->bell_pending ? terminal_next_frame_us(terminal)
                                                                : CLOCK_NEVER;
}

#include "view/view.h"

#include "base/memory.h"
#include "view/picture.h"
#include "view/stats.h"

#include <stdlib.h>
#include <string.h>

/* On a smaller screen the ball needs every row. */
enum { LEAST_ROWS_FOR_STATUS = 4 };

void view_free(struct view *view)
{
    free(view->grid.cells);
    draw_list_free(&view->list);
    *view = (struct view){0};
}

void view_follow(struct view *view, const struct game *game, const struct impact *bounces,
                 size_t count)
{
    for (size_t i = 0; i < count; i++)
        effects_bounce(&view->effects, game, &bounces[i]);
    if (view->look.trail)
        effects_trail(&view->effects, game);
    measure_tick(&view->history, game);
}

void view_forget(struct view *view)
{
    view->effects = (struct effects){0};
    view->history = (struct history){0};
}

static bool has_status(const struct view *view)
{
    return view->look.status && view->display.rows >= LEAST_ROWS_FOR_STATUS;
}

static struct box above_status(const struct view *view)
{
    return (struct box){0, 0, view->display.columns, view->display.rows - has_status(view)};
}

struct camera view_camera(const struct view *view, const struct game *game)
{
    struct box room = above_status(view);
    /* On a narrow screen the figures cover the world instead of squeezing it. */
    if (view->look.stats && room.columns >= 2 * STATS_COLUMNS)
        room.columns -= STATS_COLUMNS;
    const struct point size = {game->world.rules.width, game->world.rules.height};
    return camera_fit(view->display.cell_aspect, room, size);
}

float view_filling_width(const struct view *view, float height)
{
    return camera_filling_width(view->display.cell_aspect, above_status(view), height);
}

static void clear(struct view *view, struct style style)
{
    struct cell_grid *grid = &view->grid;
    grid->columns = view->display.columns;
    grid->rows = view->display.rows;
    const size_t count = (size_t)grid->columns * (size_t)grid->rows;
    grid->cells = memory_reserve(grid->cells, &view->grid_capacity, count, sizeof *grid->cells);
    const size_t columns = (size_t)grid->columns;
    for (size_t i = 0; i < columns; i++)
        grid->cells[i] = (struct cell){' ', style};
    for (size_t row_start = columns; row_start < count; row_start += columns)
        memcpy(&grid->cells[row_start], grid->cells, columns * sizeof *grid->cells);
}

static void draw_world(struct view *view, const struct game *game, const struct overlays *overlays,
                       const struct palette *palette)
{
    struct draw_list *list = &view->list;
    list->camera = view_camera(view, game);
    list->count = 0;
    picture_game(list, game, &view->effects, palette, view->look.color_by, !overlays->no_flashes);
    if (overlays->aim_from != NULL)
        picture_aim(list, *overlays->aim_from, *overlays->aim_to, game->setup->radius,
                    palette->text);
    canvas_draw(&view->grid, list, view->display.glyphs);
    effects_seen(&view->effects, game->time_us);
    if (overlays->cursor != NULL) {
        struct style style = palette->strong;
        style.flags |= STYLE_REVERSE;
        paint_fill(&view->grid, camera_cell(&list->camera, *overlays->cursor), '+', style);
    }
}

const struct cell_grid *view_draw(struct view *view, const struct game *game,
                                  const struct overlays *overlays)
{
    struct cell_grid *grid = &view->grid;
    struct palette palette;
    palette_init(&palette, &view->look, view->display.colors);
    clear(view, palette.text);
    draw_world(view, game, overlays, &palette);
    if (view->look.stats) {
        struct box box = above_status(view);
        box.column = paint_clamp(box.columns - STATS_COLUMNS, 0, box.columns);
        box.columns = STATS_COLUMNS;
        stats_draw(grid, box, game, &view->history, view->display.glyphs, &palette);
    }
    if (has_status(view))
        status_draw(grid, &overlays->status, &palette);
    else
        paint_text(grid, 1, grid->rows - 1, grid->columns - 2, overlays->status.notice,
                   palette.strong);
    if (overlays->panel != NULL)
        panel_draw(grid, overlays->panel, view->display.glyphs, &palette);
    return grid;
}

#include "view/panel.h"

#include "view/paint.h"

/* The frame, a mark for the chosen line, and a space each side. */
enum { LEFT_MARGIN = 3, RIGHT_MARGIN = 2, GAP = 2 };

void panel_add(struct panel *panel, const char *name, const char *meaning)
{
    if (panel->line_count < PANEL_MAX_LINES)
        panel->lines[panel->line_count++] = (struct panel_line){name, meaning};
}

static int wider(int width, const char *text)
{
    return paint_width(text) > width ? paint_width(text) : width;
}

static void draw_caption(struct cell_grid *grid, struct box box, int row, const char *text,
                         struct style style)
{
    const int width = paint_width(text);
    if (width + 4 > box.columns)
        return;
    const int column = box.column + (box.columns - width) / 2;
    paint_fill(grid, (struct box){column - 1, row, width + 2, 1}, ' ', style);
    paint_text(grid, column, row, width, text, style);
}

struct box panel_draw(struct cell_grid *grid, const struct panel *panel, enum glyphs glyphs,
                      const struct palette *palette)
{
    int name_width = 0;
    int meaning_width = 0;
    for (int i = 0; i < panel->line_count; i++) {
        name_width = wider(name_width, panel->lines[i].name);
        meaning_width = wider(meaning_width, panel->lines[i].meaning);
    }
    const int wanted = LEFT_MARGIN + name_width + GAP + meaning_width + RIGHT_MARGIN;
    struct box box = {.columns = paint_clamp(wanted, 1, grid->columns),
                      .rows = paint_clamp(panel->line_count + 2, 1, grid->rows)};
    box.column = (grid->columns - box.columns) / 2;
    box.row = (grid->rows - box.rows) / 2;

    /* A clear margin keeps the frame from running into the walls. */
    const int above = box.row > 0 ? 1 : 0;
    const int below = box.row + box.rows < grid->rows - 1 ? 1 : 0;
    const struct box clear = {box.column - 2, box.row - above, box.columns + 4,
                              box.rows + above + below};
    paint_fill(grid, clear, ' ', palette->text);
    paint_frame(grid, box, glyphs, palette->faint);
    draw_caption(grid, box, box.row, panel->title, palette->strong);
    draw_caption(grid, box, box.row + box.rows - 1, panel->footer, palette->faint);

    const int shown = box.rows - 2;
    const int first = paint_clamp(panel->chosen - shown / 2, 0, panel->line_count - shown);
    const int name_at = box.column + LEFT_MARGIN;
    const int meaning_at = name_at + name_width + GAP;
    const int end = box.column + box.columns - 1;
    for (int i = 0; i < shown; i++) {
        const struct panel_line *line = &panel->lines[first + i];
        const int row = box.row + 1 + i;
        struct style name = palette->strong;
        struct style meaning = palette->text;
        if (first + i == panel->chosen) {
            name.flags |= STYLE_REVERSE;
            meaning.flags |= STYLE_REVERSE;
            paint_fill(grid, (struct box){box.column + 1, row, box.columns - 2, 1}, ' ', meaning);
            paint_cell(grid, box.column + 1, row, '>', meaning);
        }
        paint_text(grid, name_at, row, end - name_at, line->name, name);
        paint_text(grid, meaning_at, row, end - meaning_at, line->meaning, meaning);
    }
    return clear;
}

#include "view/stats.h"

#include "view/canvas.h"

#include <math.h>
#include <stdio.h>

enum {
    WIDTH = STATS_COLUMNS - 2,
    TEXT_ROWS = 13, /* all but the two charts */
    MAX_CHART_ROWS = 8,
};

/* The histogram reaches three times the mean: beyond lies 0.1% of a gas. */
#define HISTOGRAM_MEANS 3.0

struct sheet {
    struct cell_grid *grid;
    const struct palette *palette;
    enum glyphs glyphs;
    int column, row, end_row;
    int chart_rows;
};

static void write_line(struct sheet *sheet, const char *label, const char *value)
{
    if (sheet->row >= sheet->end_row)
        return;
    paint_text(sheet->grid, sheet->column, sheet->row, WIDTH, label, sheet->palette->faint);
    paint_text(sheet->grid, sheet->column + WIDTH - paint_width(value), sheet->row, WIDTH, value,
               sheet->palette->text);
    sheet->row++;
}

static void write_number(struct sheet *sheet, const char *label, double number, int digits)
{
    char value[32];
    snprintf(value, sizeof value, "%.*g", digits, number);
    write_line(sheet, label, value);
}

static void write_amount(struct sheet *sheet, const char *label, double amount)
{
    static const char *const prefixes[] = {"", "k", "M", "G", "T", "P", "E"};
    size_t prefix = 0;
    for (; fabs(amount) >= 9999.5 && prefix < 6; prefix++)
        amount /= 1000;
    char value[32];
    snprintf(value, sizeof value, "%.4g%s", fabs(amount) < 0.1 ? 0 : amount, prefixes[prefix]);
    write_line(sheet, label, value);
}

/* `dots` has bit 2 * row + column set for each of a braille cell's. */
static void draw_dots(const struct sheet *sheet, int column, int row, unsigned dots,
                      struct style style)
{
    const bool top = (dots & 0x0fU) != 0;
    const bool bottom = (dots & 0xf0U) != 0;
    uint32_t glyph = canvas_braille(dots);
    if (sheet->glyphs == GLYPHS_BLOCKS)
        glyph = top && bottom ? U'█' : top ? U'▀' : U'▄';
    else if (sheet->glyphs == GLYPHS_ASCII)
        glyph = top && bottom ? '#' : top ? '-' : '_';
    if (dots != 0)
        paint_cell(sheet->grid, sheet->column + column, sheet->row + row, glyph, style);
}

/* One column of a chart: two values from 0 to 1, as bars or as their tops alone. */
static void draw_pair(const struct sheet *sheet, int column, const double values[2], bool bars,
                      struct style style)
{
    const int height = 4 * sheet->chart_rows;
    for (int row = 0; row < sheet->chart_rows; row++) {
        unsigned dots = 0;
        for (int dot = 0; dot < 8; dot++) {
            const int level = height - 4 * row - dot / 2;
            const int top = (int)ceil(values[dot % 2] * height);
            if (level == top || (bars && level < top))
                dots |= 1U << dot;
        }
        draw_dots(sheet, column, row, dots, style);
    }
}

static void draw_energy(struct sheet *sheet, const struct history *history)
{
    double most = 0;
    for (size_t i = 0; i < history->length; i++)
        most = fmax(most, history->energy[i]);
    write_line(sheet, "energy over time", "");
    for (size_t i = 0; i < history->length && most > 0; i += 2) {
        const double right = i + 1 < history->length ? history->energy[i + 1] : 0;
        const double pair[] = {history->energy[i] / most, right / most};
        draw_pair(sheet, (int)i / 2, pair, false, sheet->palette->ball);
    }
    sheet->row += sheet->chart_rows;
}

static void draw_speeds(struct sheet *sheet, const struct world *world, double mean_speed)
{
    const double top_speed = HISTOGRAM_MEANS * mean_speed;
    double counts[WIDTH] = {0};
    double most = 0;
    for (size_t i = 0; i < world->ball_count; i++) {
        const double speed = hypot((double)world->balls[i].dx, (double)world->balls[i].dy);
        const double bin = top_speed > 0 ? speed / top_speed * WIDTH : 0;
        most = fmax(most, ++counts[bin < WIDTH ? (int)bin : WIDTH - 1]);
    }
    write_line(sheet, "balls by speed", "");
    for (int bin = 0; bin < WIDTH; bin++)
        draw_pair(sheet, bin, (const double[]){counts[bin] / most, counts[bin] / most}, true,
                  sheet->palette->heat[paint_clamp(bin * 3 / 8, 0, PALETTE_HUES - 1)]);
    sheet->row += sheet->chart_rows;
    write_number(sheet, "0", top_speed, 3);
}

void stats_draw(struct cell_grid *grid, struct box box, const struct game *game,
                const struct history *history, enum glyphs glyphs, const struct palette *palette)
{
    const struct world *world = &game->world;
    const struct totals totals = measure_totals(world);
    struct sheet sheet = {
        .grid = grid,
        .palette = palette,
        .glyphs = glyphs,
        .column = box.column + 1,
        .row = box.row,
        .end_row = box.row + box.rows,
        .chart_rows = paint_clamp((box.rows - TEXT_ROWS) / 2, 0, MAX_CHART_ROWS),
    };
    paint_fill(grid, box, ' ', palette->text);
    write_amount(&sheet, "energy", totals.kinetic + totals.potential);
    write_amount(&sheet, "  kinetic", totals.kinetic);
    write_amount(&sheet, "momentum x", totals.momentum_x);
    write_amount(&sheet, "momentum y", totals.momentum_y);
    write_amount(&sheet, "impacts/s", game_at_rest(game) ? 0 : round(history->impacts_per_second));
    write_number(&sheet, "balls", (double)world->ball_count, 6);
    if (sheet.chart_rows > 0) {
        draw_energy(&sheet, history);
        draw_speeds(&sheet, world, totals.mean_speed);
    }
    write_number(&sheet, "gravity", (double)world->rules.gravity, 4);
    write_number(&sheet, "friction", (double)world->rules.friction, 5);
    write_number(&sheet, "restitution", (double)world->rules.restitution, 4);
}

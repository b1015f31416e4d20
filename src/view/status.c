#include "view/status.h"

#include "base/memory.h"
#include "view/paint.h"

#include <math.h>
#include <stdio.h>

enum { GAP = 2 };

struct hint {
    const char *key, *meaning;
    int rank; /* the highest goes first when room is short */
};

static const struct hint hints[] = {
    {"arrows", "kick", 2}, {"space", "pause", 3}, {"o", "scenes", 4},
    {"?", "help", 1},      {"q", "quit", 0},
};

/* Of the hints ranked below `ranks`, each with its gap. */
static int hints_width(int ranks)
{
    int width = 0;
    for (size_t i = 0; i < COUNT_OF(hints); i++)
        if (hints[i].rank < ranks)
            width += paint_width(hints[i].key) + 1 + paint_width(hints[i].meaning) + GAP;
    return width;
}

static void draw_hints(struct cell_grid *grid, int column, int end, const struct palette *palette)
{
    const int row = grid->rows - 1;
    int ranks = (int)COUNT_OF(hints);
    while (ranks > 0 && column + hints_width(ranks) > end)
        ranks--;
    for (size_t i = 0; i < COUNT_OF(hints); i++) {
        if (hints[i].rank >= ranks)
            continue;
        column = paint_text(grid, column, row, end, hints[i].key, palette->text) + 1;
        column = paint_text(grid, column, row, end, hints[i].meaning, palette->faint) + GAP;
    }
}

void status_draw(struct cell_grid *grid, const struct status *status, const struct palette *palette)
{
    const int row = grid->rows - 1;
    const int notice_width = paint_width(status->notice);
    const int kept = 1 + (notice_width > 0 ? notice_width + GAP : hints_width(2));
    /* The last cell stays empty, since writing it scrolls some terminals. */
    int end = grid->columns - 1 + GAP;

    const int sound_width = paint_width(status->sound);
    if (end - GAP - sound_width >= kept) {
        end -= GAP + sound_width;
        paint_text(grid, end, row, sound_width, status->sound, palette->faint);
    }
    char speed[48];
    /* In whole numbers, since printing a float in every frame shows in the profile. */
    const long long tenths = llroundf(10 * status->speed);
    if (tenths < 1000)
        snprintf(speed, sizeof speed, "speed %2lld.%lld", tenths / 10, tenths % 10);
    else
        snprintf(speed, sizeof speed, "speed %4lld", (tenths + 5) / 10);
    if (end - GAP - paint_width(speed) >= kept) {
        end -= GAP + paint_width(speed);
        paint_text(grid, end, row, paint_width(speed), speed, palette->faint);
    }

    int column = 1;
    if (notice_width > 0)
        column = paint_text(grid, 1, row, grid->columns - 2, status->notice, palette->strong) + GAP;
    draw_hints(grid, column, end, palette);
}

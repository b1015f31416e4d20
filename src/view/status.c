#include "view/status.h"

#include "view/paint.h"

#include <stdio.h>

enum { MARGIN = 1, GAP = 2 };

/* The hints come first among the parts of the line. */
enum { PART_SPEED = HINT_COUNT, PART_SOUND, PART_COUNT };

static const char *const meanings[HINT_COUNT] = {"kick", "pause", "scenes", "help", "quit"};

/* Most needed first. */
static const int by_need[PART_COUNT] = {HINT_HELP, HINT_SCENES, PART_SOUND, HINT_QUIT,
                                        HINT_KICK, PART_SPEED,  HINT_PAUSE};

/* In whole numbers, since printing a float in every frame shows in the profile. */
static void spell_speed(char *text, size_t size, float speed)
{
    const long long tenths = llroundf(10 * speed);
    if (speed < 0)
        *text = '\0';
    else if (tenths < 1000)
        snprintf(text, size, "speed %2lld.%lld", tenths / 10, tenths % 10);
    else
        snprintf(text, size, "speed %4lld", (tenths + 5) / 10);
}

static int hint_width(const struct status *status, int hint)
{
    const char *key = status->keys[hint];
    const bool given = key != NULL && *key != '\0' && (hint != HINT_KICK || status->speed >= 0);
    return given ? paint_width(key) + 1 + paint_width(meanings[hint]) : 0;
}

void status_draw(struct cell_grid *grid, const struct status *status, const struct palette *palette)
{
    const int row = grid->rows - 1;
    char speed[48];
    spell_speed(speed, sizeof speed, status->speed);
    int widths[PART_COUNT] = {
        [PART_SPEED] = paint_width(speed), [PART_SOUND] = paint_width(status->sound)};
    for (int hint = 0; hint < HINT_COUNT; hint++)
        widths[hint] = hint_width(status, hint);

    /* The last cell stays empty, since writing it scrolls some terminals. */
    int end = grid->columns - MARGIN;
    int column = MARGIN;
    if (*status->notice != '\0')
        column = paint_text(grid, column, row, end - column, status->notice, palette->strong) + GAP;
    int room = end - column + GAP;
    for (int i = 0; i < PART_COUNT; i++) {
        int *width = &widths[by_need[i]];
        *width = *width + GAP <= room ? *width : 0;
        room -= *width > 0 ? *width + GAP : 0;
    }

    for (int hint = 0; hint < HINT_COUNT; hint++) {
        if (widths[hint] == 0)
            continue;
        column = paint_text(grid, column, row, end, status->keys[hint], palette->text) + 1;
        column = paint_text(grid, column, row, end, meanings[hint], palette->faint) + GAP;
    }
    paint_text(grid, end - widths[PART_SOUND], row, widths[PART_SOUND], status->sound,
               palette->faint);
    end -= widths[PART_SOUND] > 0 ? widths[PART_SOUND] + GAP : 0;
    paint_text(grid, end - widths[PART_SPEED], row, widths[PART_SPEED], speed, palette->faint);
}

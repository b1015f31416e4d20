/*
 * Plays happyball on an emulated terminal and prints the screen as SVG: `make picture`.
 * Dots and walls become shapes, so that the picture needs no font that has them.
 */
#include "base/color.h"
#include "tests/support/session.h"

#include <stdio.h>

enum { CELL_WIDTH = 10, CELL_HEIGHT = 20, MARGIN = 10, BRAILLE = 0x2800 };

#define WATCH_US (10 * US_PER_SECOND)

static unsigned rgb_of(int foreground)
{
    const struct rgb rgb = foreground < 0 ? (struct rgb){221, 221, 221} : color_rgb(foreground);
    return (unsigned)(rgb.red << 16 | rgb.green << 8 | rgb.blue);
}

static void print_dots(int x, int y, struct screen_cell cell)
{
    static const int column_of[] = {0, 0, 0, 1, 1, 1, 0, 1};
    static const int row_of[] = {0, 1, 2, 0, 1, 2, 3, 3};
    printf("<path stroke='#%06x' d='", rgb_of(cell.foreground));
    for (int bit = 0; bit < 8; bit++)
        if (cell.glyph & 1U << bit)
            printf("M%d %dh0", x + 2 + 5 * column_of[bit], y + 2 + 5 * row_of[bit]);
    printf("'/>\n");
}

static bool print_block(int x, int y, struct screen_cell cell)
{
    static const struct {
        uint32_t glyph;
        int x, y, width, height;
    } blocks[] = {
        {U'▕', 8, 0, 2, 20}, {U'▏', 0, 0, 2, 20}, {U'▁', 0, 18, 10, 2},  {U'▔', 0, 0, 10, 2},
        {U'▐', 5, 0, 5, 20}, {U'▌', 0, 0, 5, 20}, {U'▄', 0, 10, 10, 10}, {U'▀', 0, 0, 10, 10},
    };
    for (size_t i = 0; i < sizeof blocks / sizeof blocks[0]; i++)
        if (blocks[i].glyph == cell.glyph)
            return printf("<rect x='%d' y='%d' width='%d' height='%d' fill='#%06x'/>\n",
                          x + blocks[i].x, y + blocks[i].y, blocks[i].width, blocks[i].height,
                          rgb_of(cell.foreground)) > 0;
    return false;
}

static void print_screen(const struct screen *screen)
{
    printf("<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-family='monospace' "
           "font-size='16' stroke-width='3.6' stroke-linecap='round'>\n"
           "<rect width='100%%' height='100%%' rx='8' fill='#14161a'/>\n",
           screen_columns(screen) * CELL_WIDTH + 2 * MARGIN,
           screen_rows(screen) * CELL_HEIGHT + 2 * MARGIN);
    for (int row = 0; row < screen_rows(screen); row++) {
        for (int column = 0; column < screen_columns(screen); column++) {
            const struct screen_cell cell = screen_cell(screen, column, row);
            const int x = MARGIN + column * CELL_WIDTH;
            const int y = MARGIN + row * CELL_HEIGHT;
            if ((cell.glyph & ~0xffU) == BRAILLE)
                print_dots(x, y, cell);
            else if (cell.glyph != ' ' && !print_block(x, y, cell))
                printf("<text x='%d' y='%d' fill='#%06x'>&#%u;</text>\n", x, y + 15,
                       rgb_of(cell.foreground), (unsigned)cell.glyph);
        }
    }
    printf("</svg>\n");
}

int main(void)
{
    struct session *session = PLAY("--balls", "32", "--radius", "25", "--friction", "1", "--stats",
                                   "--trail", "--at", "1000:right", "--at", "1940:down");
    session_run_for(session, WATCH_US);
    print_screen(session->screen);
    session_quit(session);
    return fflush(stdout) == 0 ? 0 : 1;
}

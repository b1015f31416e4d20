#include "view/font.h"

#include "base/memory.h"

/* Of a cell, in the units of the strokes. */
enum { CELL_UNITS_ACROSS = 8, CELL_UNITS_DOWN = 16, LEFT_UNITS = 1, TOP_UNITS = 2 };

#define STROKE_RADIUS_UNITS 0.6F
#define BOLD_STROKE_RADIUS_UNITS 0.85F

/*
 * Each word is a polyline, and each pair of hexadecimal digits a point, x then y. Capitals reach
 * from 0 down to 9, small letters start at 3, and their tails end at c.
 */
/* clang-format off */
static const char *const STROKES[] = {
    ['!'] = "2026 2829", ['"'] = "1012 4042", ['#'] = "1118 4148 0353 0656",
    ['$'] = "524111020314445557481807 202a", ['%'] = "0020220200 3757593937 0851",
    ['&'] = "59131120304142060819 193956", ['\''] = "2022", ['('] = "4023274a", [')'] = "1033371a",
    ['*'] = "2228 0347 4307", ['+'] = "2327 0545", [','] = "3839 392b", ['-'] = "1555",
    ['.'] = "2838392928", ['/'] = "4019", ['0'] = "104051584919080110 4217", ['1'] = "123039 1959",
    ['2'] = "0110405153080959", ['3'] = "01104051534424 445558491908", ['4'] = "49400656",
    ['5'] = "500004445558491908", ['6'] = "40200208194958554404", ['7'] = "00505129",
    ['8'] = "14030110405153441405081949585544", ['9'] = "19395751401001041555",
    [':'] = "2333342423 2838392928", [';'] = "2333342423 3839 392b", ['<'] = "420548",
    ['='] = "0353 0656", ['>'] = "124518", ['?'] = "01104051522526 29",
    ['@'] = "49190801104051563625243353", ['A'] = "090220305259 0555",
    ['B'] = "00094958554404 0040515344", ['C'] = "5140100108194958", ['D'] = "00093957523000",
    ['E'] = "50000959 0444", ['F'] = "500009 0444", ['G'] = "51401001081949585535",
    ['H'] = "0009 5059 0454", ['I'] = "0040 2029 0949", ['J'] = "2050 4048391908",
    ['K'] = "0009 501459 0414", ['L'] = "000959", ['M'] = "0900346069", ['N'] = "09005950",
    ['O'] = "104051584919080110", ['P'] = "09004051544505", ['Q'] = "104051584919080110 375a",
    ['R'] = "09004051544505 2559", ['S'] = "514010010314445558491908", ['T'] = "0060 3039",
    ['U'] = "000819495850", ['V'] = "003960", ['W'] = "0019355960", ['X'] = "0059 5009",
    ['Y'] = "003560 3539", ['Z'] = "00500959", ['['] = "40202a4a", ['\\'] = "1049",
    [']'] = "10303a1a", ['^'] = "032043", ['_'] = "0b5b", ['`'] = "1032",
    ['a'] = "13435459 56160708193957", ['b'] = "0009 0413435458491908", ['c'] = "5443130408194958",
    ['d'] = "5059 5443130408194958", ['e'] = "065654431304081949", ['f'] = "50302129 0343",
    ['g'] = "535b4c1c 5443130407184857", ['h'] = "0009 0413435459", ['i'] = "133339 1959 30",
    ['j'] = "23434b3c1c 40", ['k'] = "0009 5306 2559", ['l'] = "1020283949",
    ['m'] = "0903 0413233439 3443536469", ['n'] = "0903 0413435459", ['o'] = "134354584919080413",
    ['p'] = "030c 0413435458491908", ['q'] = "535c 5443130408194958", ['r'] = "1319 15334354",
    ['s'] = "53130405164657584909", ['t'] = "21283959 0343", ['u'] = "0308194958 5359",
    ['v'] = "033963", ['w'] = "0319355963", ['x'] = "0359 5309", ['y'] = "0339 632b1c0c",
    ['z'] = "03530959", ['{'] = "403021241526293a4a", ['|'] = "303b", ['}'] = "102031344536392a1a",
    ['~'] = "0514254655",
};
/* clang-format on */

static const char MISSING_STROKES[] = "1353591913";

static float units_of(char digit)
{
    return (float)(digit <= '9' ? digit - '0' : digit - 'a' + 10);
}

/* On the middle of a pixel where a unit is one, so that upright and level strokes are sharp. */
static struct point point_in(struct rect cell, const char *digits)
{
    const float across = (LEFT_UNITS + units_of(digits[0]) + 0.5F) / CELL_UNITS_ACROSS;
    const float down = (TOP_UNITS + units_of(digits[1]) + 0.5F) / CELL_UNITS_DOWN;
    return (struct point){(float)cell.left + across * (float)(cell.right - cell.left),
                          (float)cell.top + down * (float)(cell.bottom - cell.top)};
}

static void add_character(struct primitives *primitives, const struct cell *cell, struct rect rect,
                          struct rgb foreground)
{
    const bool is_known = cell->glyph < COUNT_OF(STROKES) && STROKES[cell->glyph] != NULL;
    const float radius =
        cell->style.flags & STYLE_BOLD ? BOLD_STROKE_RADIUS_UNITS : STROKE_RADIUS_UNITS;
    struct primitive stroke = {
        .kind = PRIMITIVE_CAPSULE,
        .role = ROLE_MARK,
        .color = cell->style.foreground < 0 ? foreground : color_rgb(cell->style.foreground),
        .opacity = UINT8_MAX,
        .radius = radius * (float)(rect.bottom - rect.top) / CELL_UNITS_DOWN,
        .clip = rect,
    };
    const char *digits = is_known ? STROKES[cell->glyph] : MISSING_STROKES;
    for (stroke.to = point_in(rect, digits); *digits != '\0'; digits += 2) {
        if (*digits == ' ')
            stroke.to = point_in(rect, ++digits);
        stroke.at = stroke.to;
        stroke.to = point_in(rect, digits);
        primitives_append(primitives, &stroke);
    }
}

void font_add_text(struct primitives *primitives, const struct cell_grid *grid,
                   const struct pixel_format *format)
{
    const struct cell *cell = grid->cells;
    for (int row = 0; row < grid->rows; row++)
        for (int column = 0; column < grid->columns; column++, cell++)
            if (cell->glyph != ' ' && cell->glyph != CELL_RIGHT_HALF)
                add_character(primitives, cell,
                              rect_of_cells((struct box){column, row, 1, 1}, format),
                              format->foreground);
}

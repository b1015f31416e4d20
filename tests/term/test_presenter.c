/* Draw lists go out as kitty's commands or as sixel, are decoded, and must be the same picture. */
#include "base/memory.h"
#include "sim/random.h"
#include "term/charset.h"
#include "term/graphics/kitty_codec.h"
#include "term/presenter.h"
#include "tests/support/images.h"
#include "tests/support/scratch.h"
#include "tests/support/screen.h"
#include "tests/support/suite.h"

#include <stdlib.h>

enum { COLUMNS = 40, ROWS = 14, CELL_WIDTH = 9, CELL_HEIGHT = 18, NO_LIMIT = 1 << 24 };
/* A pixel of the world is one of the screen. */
enum { WIDTH = (COLUMNS - 2) * CELL_WIDTH, HEIGHT = (ROWS - 2) * CELL_HEIGHT };

static const struct graphics_support support = {.sixel_colors = IMAGES_SIXEL_COLORS,
                                                .measured_cell = {CELL_WIDTH, CELL_HEIGHT},
                                                .has_background = true};
static const struct pixel_format format = {.cell_width = CELL_WIDTH, .cell_height = CELL_HEIGHT};

static struct presenter presenter;
static struct cell cells[COLUMNS * ROWS];
static struct view view = {.display = {.columns = COLUMNS, .rows = ROWS},
                           .grid = {COLUMNS, ROWS, cells}};
static struct screen *screen;
static struct bytes sent; /* by the last frame */
static uint64_t seed = 1;

static void start(bool sixel)
{
    struct terminfo terminfo;
    struct error error;
    scratch_enter();
    charset_choose(GLYPHS_AUTO, "xterm-256color");
    presenter.renderer = renderer_open("xterm-256color", &terminfo, &error);
    ck_assert_msg(presenter.renderer, "%s", error.text);
    screen = screen_new(sixel ? SCREEN_SIXEL : SCREEN_KITTY_GRAPHICS, COLUMNS, ROWS);
    presenter_reset(&presenter, sixel ? GRAPHICS_SIXEL : GRAPHICS_KITTY, &support, &view.display);
}

static void begin_picture(void)
{
    for (size_t i = 0; i < COUNT_OF(cells); i++)
        cells[i] = (struct cell){.glyph = ' ', .style = {COLOR_DEFAULT, COLOR_DEFAULT, 0}};
    view.covered = (struct box){0};
    draw_list_begin(&view.list,
                    (struct camera){.box = {1, 1, COLUMNS - 2, ROWS - 2}, .size = {WIDTH, HEIGHT}});
}

static bool draw(size_t budget_bytes)
{
    struct buffer out = {0};
    struct bytes answers = {0};
    presenter_want(&presenter, &view, &support);
    const bool finished = presenter_draw(&presenter, budget_bytes, &out);
    sent.length = 0;
    bytes_append(&sent, out.length ? out.data : "", out.length);
    free(out.data);
    screen_feed(screen, sent.data, sent.length, &answers);
    ck_assert_uint_eq(answers.length, 0);
    bytes_free(&answers);
    return finished;
}

static int any(int count)
{
    return (int)(random_next(&seed) % (uint64_t)count);
}

static struct style any_style(void)
{
    static const int16_t colors[] = {33, 35, 202, 231};
    return (struct style){colors[any(COUNT_OF(colors))], COLOR_DEFAULT, 0};
}

static struct point any_point(void)
{
    const float x = (float)any(WIDTH);
    return (struct point){x, (float)any(HEIGHT)};
}

/* Each ball keeps to a strip of its own, since the protocol leaves the order of sprites open. */
static void scribble(int frame)
{
    enum { STRIP_PX = 57 };
    begin_picture();
    draw_arc(&view.list, ROLE_OBSTACLE, (struct style){244, COLOR_DEFAULT, 0},
             (struct point){170, 90}, 120, 0, 4);
    for (int strip = 0; strip < WIDTH / STRIP_PX; strip++) {
        const struct point at = {(float)(strip * STRIP_PX + 20 + any(16)), (float)any(HEIGHT)};
        const struct style style = any_style();
        if (any(4) > 0)
            draw_disc(&view.list, strip ? ROLE_BALL : ROLE_STEERED, style, at,
                      (float)(4 + 5 * any(4)));
    }
    for (enum draw_role role = ROLE_GUIDE; role <= ROLE_MARK; role += ROLE_MARK - ROLE_GUIDE) {
        const struct point from = any_point(), to = any_point();
        draw_line(&view.list, role, any_style(), from, to);
    }
    for (int i = any(8); i > 0; i--)
        cells[any(COUNT_OF(cells))].glyph = 'x';
    if (frame % 5 == 0)
        view.covered = (struct box){frame % 20, 3, 15, 5};
}

static bool has_text(int x, int y)
{
    const struct rect pixel = {x, y, x + 1, y + 1};
    return cells[y / CELL_HEIGHT * COLUMNS + x / CELL_WIDTH].glyph != ' ' ||
           !rect_is_empty(rect_intersection(pixel, rect_of_cells(view.covered, &format)));
}

/* Sixel merges rare colours, so it is held to the shape of each pixel and the mean of the colours.
 */
static void check_picture(bool sixel)
{
    const struct raster *shown = images_compose(screen_images(screen));
    struct raster expected = {.few_colors = sixel};
    struct primitives primitives = {0};
    primitives_add(&primitives, &view.list, &format, ALL_ROLES);
    raster_begin(&expected, shown->rect, (struct rgba){0});
    for (size_t i = 0; i < primitives.count; i++)
        raster_draw(&expected, &primitives.items[i]);

    int painted = 0, errors = 0;
    for (int y = 0; y < shown->rect.bottom; y++) {
        for (int x = 0; x < shown->rect.right; x++) {
            const struct rgba want =
                has_text(x, y) ? (struct rgba){0} : *raster_pixel(&expected, x, y);
            const struct rgba got = *raster_pixel(shown, x, y);
            const int error =
                abs(want.red - got.red) + abs(want.green - got.green) + abs(want.blue - got.blue);
            if (sixel ? (want.alpha > 0) != (got.alpha > 0)
                      : error + abs(want.alpha - got.alpha) > 8)
                ck_abort_msg("pixel %d,%d has alpha %d for %d, and is off by %d", x, y, got.alpha,
                             want.alpha, error);
            painted += want.alpha > 0;
            errors += error;
        }
    }
    ck_assert_int_lt(errors, INTMAX_C(20) * painted);
    for (int i = 0; i < COLUMNS * ROWS; i++)
        if (screen_cell(screen, i % COLUMNS, i / COLUMNS).glyph != cells[i].glyph)
            ck_abort_msg("cell %d is wrong:\n%s", i, screen_text(screen));
    primitives_free(&primitives);
    raster_free(&expected);
}

START_TEST(any_picture_arrives_whole_under_any_budget_and_spares_the_text)
{
    start(_i);
    for (int frame = 0; frame < 60; frame++) {
        scribble(frame);
        if (frame % 3 == 0) { /* overtaken by the next before it is finished */
            draw(300);
            continue;
        }
        for (int pieces = 0; !draw(frame % 2 ? NO_LIMIT : 1); pieces++)
            ck_assert_int_lt(pieces, 100);
        check_picture(_i);
        ck_assert(draw(NO_LIMIT));
        ck_assert_uint_eq(sent.length, 0);
    }
}
END_TEST

START_TEST(a_moving_ball_costs_little_and_leaves_nothing_behind)
{
    start(_i);
    size_t bytes = 0;
    for (int frame = 0; frame <= 50; frame++) {
        begin_picture();
        draw_disc(&view.list, ROLE_STEERED, (struct style){202, COLOR_DEFAULT, 0},
                  (struct point){(float)(20 + 5 * frame), (float)(20 + 3 * frame)}, 10);
        ck_assert(draw(NO_LIMIT));
        bytes += frame > 0 ? sent.length : 0;
    }
    check_picture(_i);
    ck_assert_uint_lt(bytes / 50, _i ? 320 : 50);

    presenter_reset(&presenter, GRAPHICS_CELLS, &support, &view.display);
    draw(NO_LIMIT);
    ck_assert_pstr_eq(screen_left_changed(screen), NULL);
}
END_TEST

START_TEST(more_kinds_of_ball_than_sprites_are_all_drawn)
{
    start(false);
    for (int frame = 0; frame < 2; frame++) {
        begin_picture();
        for (int i = 0; i < 34 * 21; i++) {
            const int column = i % 34, row = i / 34;
            const struct style style = {(int16_t)(16 + i % 240), COLOR_DEFAULT, 0};
            const int radius = 2 + (i / 240 + frame) % 3;
            draw_disc(&view.list, ROLE_BALL, style,
                      (struct point){(float)(5 + 10 * column), (float)(5 + 10 * row)},
                      (float)radius);
        }
        ck_assert(draw(NO_LIMIT));
        check_picture(false);
    }
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests;
    Suite *suite = suite_of("presenter", &tests);
    const int first = !kitty_codec_is_built();
    if (first)
        puts("skipped: needs zlib for its kitty half");
    else
        tcase_add_test(tests, more_kinds_of_ball_than_sprites_are_all_drawn);
    tcase_add_loop_test(tests, any_picture_arrives_whole_under_any_budget_and_spares_the_text,
                        first, 2);
    tcase_add_loop_test(tests, a_moving_ball_costs_little_and_leaves_nothing_behind, first, 2);
    return suite;
}

#include "view/screenshot.h"

#include "view/cells.h"
#include "view/font.h"

/* Text and strokes grow by whole steps from this size of image and of cell. */
enum { BASE_WIDTH_PX = 640, BASE_HEIGHT_PX = 480, CELL_WIDTH_PX = 8, CELL_HEIGHT_PX = 16 };

/* In place of a terminal's own colours. */
static const struct rgb DEFAULT_FOREGROUND = {0xe4, 0xe6, 0xeb};
static const struct rgb DEFAULT_BACKGROUND = {0x12, 0x14, 0x1a};

void screenshot_init(struct screenshot *screenshot, int width_px, int height_px)
{
    int scale = 1;
    while ((scale + 1) * BASE_WIDTH_PX <= width_px && (scale + 1) * BASE_HEIGHT_PX <= height_px)
        scale++;
    const struct pixel_format format = {scale * CELL_WIDTH_PX, scale * CELL_HEIGHT_PX,
                                        DEFAULT_FOREGROUND};
    /* What is left over from whole cells is shared between the sides. */
    const int left = -(width_px % format.cell_width) / 2;
    const int top = -(height_px % format.cell_height) / 2;
    *screenshot = (struct screenshot){
        .view.display = {.columns = width_px / format.cell_width,
                         .rows = height_px / format.cell_height,
                         .cell_aspect = (float)CELL_HEIGHT_PX / CELL_WIDTH_PX,
                         .glyphs = GLYPHS_ASCII,
                         .colors = COLOR_COUNT,
                         .pixel_roles = ALL_ROLES},
        .format = format,
        .raster = {.rect = {left, top, left + width_px, top + height_px}, .few_colors = true},
    };
}

void screenshot_free(struct screenshot *screenshot)
{
    view_free(&screenshot->view);
    primitives_free(&screenshot->primitives);
    raster_free(&screenshot->raster);
}

/* Text is laid out in cells, as on screen. */
static void add_list(struct screenshot *screenshot, const struct draw_list *list)
{
    struct cell_grid *grid = &screenshot->view.grid;
    primitives_add(&screenshot->primitives, list, &screenshot->format, ALL_ROLES);
    paint_fill(grid, (struct box){0, 0, grid->columns, grid->rows}, ' ', (struct style){0});
    cells_draw(grid, list, GLYPHS_ASCII, ALL_ROLES);
    font_add_text(&screenshot->primitives, grid, &screenshot->format);
}

static void cover(struct screenshot *screenshot, struct box box, struct rgb color)
{
    const struct rect rect = rect_of_cells(box, &screenshot->format);
    primitives_append(&screenshot->primitives,
                      &(struct primitive){.kind = PRIMITIVE_BOX,
                                          .color = color,
                                          .opacity = UINT8_MAX,
                                          .at = {(float)rect.left, (float)rect.top},
                                          .to = {(float)rect.right, (float)rect.bottom},
                                          .clip = rect});
}

void screenshot_take(struct screenshot *screenshot, const struct game *game)
{
    struct view *view = &screenshot->view;
    struct palette palette;
    palette_init(&palette, &view->look, COLOR_COUNT);
    const struct rgb background =
        palette.text.background < 0 ? DEFAULT_BACKGROUND : color_rgb(palette.text.background);

    view_draw(view, game, &(struct overlays){.status = {.notice = "", .sound = ""}});
    screenshot->primitives.count = 0;
    add_list(screenshot, &view->list);
    cover(screenshot, view->covered, background);
    add_list(screenshot, &view->readouts);

    struct raster *raster = &screenshot->raster;
    raster_begin(raster, raster->rect,
                 (struct rgba){background.red, background.green, background.blue, UINT8_MAX});
    for (size_t i = 0; i < screenshot->primitives.count; i++)
        raster_draw(raster, &screenshot->primitives.items[i]);
}

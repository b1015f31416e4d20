#include "view/symbols.h"

/* An arrow's head: its length, and how far it spreads to each side for that. */
#define HEAD_COLUMNS 1.4F
#define HEAD_SPREAD 0.7F

static float column_px(const struct draw_list *list)
{
    return list->camera.size.x / (float)list->camera.box.columns;
}

void symbols_arrow(struct draw_list *list, enum draw_role role, struct style style,
                   struct point from, struct point to)
{
    const float length = hypotf(to.x - from.x, to.y - from.y);
    if (length < column_px(list) / 2)
        return;
    const float share = fminf(HEAD_COLUMNS * column_px(list) / length, 0.5F);
    const struct point back = {(from.x - to.x) * share, (from.y - to.y) * share};
    const struct point side = {back.y * HEAD_SPREAD, -back.x * HEAD_SPREAD};
    draw_line(list, role, style, from, to);
    draw_line(list, role, style, to,
              (struct point){to.x + back.x + side.x, to.y + back.y + side.y});
    draw_line(list, role, style, to,
              (struct point){to.x + back.x - side.x, to.y + back.y - side.y});
}

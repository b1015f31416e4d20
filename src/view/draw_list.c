#include "view/draw_list.h"

#include "base/memory.h"

#include <stdlib.h>

void draw_list_free(struct draw_list *list)
{
    free(list->items);
}

struct draw_item *draw_disc(struct draw_list *list, enum draw_role role, struct style style,
                            struct point centre, float radius)
{
    list->items =
        memory_reserve(list->items, &list->capacity, list->count + 1, sizeof *list->items);
    struct draw_item *item = &list->items[list->count++];
    *item = (struct draw_item){DRAW_DISC, role, style, .at = centre, .radius = radius};
    return item;
}

struct draw_item *draw_line(struct draw_list *list, enum draw_role role, struct style style,
                            struct point from, struct point to)
{
    struct draw_item *item = draw_disc(list, role, style, from, 0);
    item->kind = DRAW_LINE;
    item->to = to;
    return item;
}

/* A picture as shapes in world coordinates: all that cells, pixels and a GIF know of the game. */
#ifndef VIEW_DRAW_LIST_H
#define VIEW_DRAW_LIST_H

#include "view/camera.h"

enum draw_kind { DRAW_DISC, DRAW_LINE };

/* What an item stands for. A later role covers an earlier one. */
enum draw_role { ROLE_TRAIL, ROLE_OBSTACLE, ROLE_BALL, ROLE_STEERED, ROLE_WALL, ROLE_FLASH };

struct draw_item {
    enum draw_kind kind;
    enum draw_role role;
    struct style style; /* its colour is the foreground */
    bool hollow;
    float age;       /* of what fades, from 0 up to 1 */
    struct point at; /* the centre, or a line's start */
    struct point to; /* a line's end */
    float radius;    /* 0 for the smallest dot */
};

/* Zeroed, it is empty. */
struct draw_list {
    struct camera camera;
    struct draw_item *items;
    size_t count, capacity;
};

void draw_list_free(struct draw_list *list);

/* Each returns the new item, which may be changed until the next is added. */
struct draw_item *draw_disc(struct draw_list *list, enum draw_role role, struct style style,
                            struct point centre, float radius);
struct draw_item *draw_line(struct draw_list *list, enum draw_role role, struct style style,
                            struct point from, struct point to);

#endif

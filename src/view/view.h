/* Draws a game as a draw list, and that and the overlays as a grid of cells. */
#ifndef VIEW_VIEW_H
#define VIEW_VIEW_H

#include "game/measure.h"
#include "view/canvas.h"
#include "view/effects.h"
#include "view/panel.h"
#include "view/status.h"

/* Zero it, then set `look` and `display`; both may change between frames. */
struct view {
    struct look look;
    struct display display;
    struct effects effects;
    struct history history;

    struct draw_list list; /* of the last frame */
    struct cell_grid grid;
    size_t grid_capacity;
};

/* What is shown beside the game itself. Each pointer may be NULL. */
struct overlays {
    struct status status;
    const struct panel *panel;
    const struct point *cursor;
    const struct point *aim_from, *aim_to;
    bool no_flashes; /* each costs more bytes than a frame of the ball */
};

void view_free(struct view *view);

/* Call it after each tick in which the game moved, with the bounces that are to be noticed. */
void view_follow(struct view *view, const struct game *game, const struct impact *bounces,
                 size_t count);

/* Drops the flashes, trail and plots of a scene that has been replaced. */
void view_forget(struct view *view);

struct camera view_camera(const struct view *view, const struct game *game);

/* The width at which a world of this height fills the screen. */
float view_filling_width(const struct view *view, float height);

const struct cell_grid *view_draw(struct view *view, const struct game *game,
                                  const struct overlays *overlays);

#endif

/* A game as one image, text and all, with no terminal behind it. */
#ifndef VIEW_SCREENSHOT_H
#define VIEW_SCREENSHOT_H

#include "view/raster.h"
#include "view/view.h"

/* Set `view.look`, and let `view` follow the game as on screen. */
struct screenshot {
    struct view view;
    struct pixel_format format;
    struct primitives primitives;
    struct raster raster; /* the last one taken: opaque, and in few colours */
};

void screenshot_init(struct screenshot *screenshot, int width_px, int height_px);
void screenshot_free(struct screenshot *screenshot);

void screenshot_take(struct screenshot *screenshot, const struct game *game);

#endif

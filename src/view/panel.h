/* A framed list in the middle of the screen: the help, and the scene picker. */
#ifndef VIEW_PANEL_H
#define VIEW_PANEL_H

#include "view/palette.h"

enum { PANEL_MAX_LINES = 32 };

struct panel {
    const char *title, *footer;
    struct panel_line {
        const char *name, *meaning;
    } lines[PANEL_MAX_LINES];
    int line_count;
    int chosen; /* marked, and scrolled into view; -1 for none */
};

/* The strings must outlive the panel. Lines beyond the most are left out. */
void panel_add(struct panel *panel, const char *name, const char *meaning);

/* Returns the cells that it covers. */
struct box panel_draw(struct cell_grid *grid, const struct panel *panel, enum glyphs glyphs,
                      const struct palette *palette);

#endif

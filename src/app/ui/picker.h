/* The list of built-in scenes, from which one is opened in the middle of a run. */
#ifndef APP_UI_PICKER_H
#define APP_UI_PICKER_H

#include "app/ui/stage.h"

void picker_open(struct stage *stage, int64_t now_us);
void picker_move(struct stage *stage, enum direction direction);
void picker_choose(struct stage *stage);
struct panel picker_panel(const struct stage *stage);

/* Call it once the run is closed. */
void picker_free(struct stage *stage);

#endif

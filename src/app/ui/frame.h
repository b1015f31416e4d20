/* Puts the stage into words and overlays, and presents it. */
#ifndef APP_UI_FRAME_H
#define APP_UI_FRAME_H

#include "app/ui/stage.h"

void frame_present(struct stage *stage, int64_t now_us);

#endif

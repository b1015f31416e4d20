/* Puts the stage into words and overlays, and presents it. */
#ifndef APP_PLAY_FRAME_H
#define APP_PLAY_FRAME_H

#include "app/play/stage.h"

void frame_present(struct stage *stage, int64_t now_us);

#endif

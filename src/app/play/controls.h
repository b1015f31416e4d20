/* Carries out what a key or the mouse asks for. */
#ifndef APP_PLAY_CONTROLS_H
#define APP_PLAY_CONTROLS_H

#include "app/play/stage.h"

void controls_handle(struct stage *stage, const struct event *event, int64_t now_us);

#endif

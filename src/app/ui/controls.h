/* Carries out what a key or the mouse asks for. */
#ifndef APP_UI_CONTROLS_H
#define APP_UI_CONTROLS_H

#include "app/ui/stage.h"

void controls_handle(struct stage *stage, const struct event *event, int64_t now_us);

#endif

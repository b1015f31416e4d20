/* Reaching into the world, with the mouse or with the cursor that keys move in its place. */
#ifndef APP_UI_HAND_H
#define APP_UI_HAND_H

#include "app/ui/stage.h"

void hand_mouse(struct stage *stage, const struct mouse_event *mouse, int64_t now_us);

void hand_toggle_cursor(struct stage *stage, int64_t now_us);
void hand_move_cursor(struct stage *stage, enum direction direction, int64_t now_us);

/* Presses at the cursor, or lets go. */
void hand_grab(struct stage *stage, int64_t now_us);

/* These act at the cursor, or without one beside the steered ball. */
void hand_add_ball(struct stage *stage);
void hand_place_peg(struct stage *stage);
void hand_remove_peg(struct stage *stage);

#endif

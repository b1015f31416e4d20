/* A run on screen: its state, and the changes to it that both the loop and the keys make. */
#ifndef APP_UI_STAGE_H
#define APP_UI_STAGE_H

#include "app/run/run.h"
#include "game/ticker.h"
#include "input/pointer.h"
#include "input/steering.h"
#include "view/view.h"

/* What the steering keys move. */
enum focus { FOCUS_BALL, FOCUS_CURSOR, FOCUS_PICKER };

struct stage {
    struct run run;
    struct view view;
    struct ticker ticker;
    struct terminal *terminal;
    struct sound *sound;
    struct steering *steering;
    struct pointer pointer;

    struct settings *picked; /* NULL until a scene is */
    size_t picker_line;

    enum focus focus;
    bool help, paused, mouse, muted;
    uint32_t volume;
    char notice[96]; /* stays until the next key, so that a game at rest needs no timer */

    bool needs_frame;
    float shown_speed;
    int64_t shown_speed_us;
    int64_t strained_until_us; /* a tick was cut short lately */

    bool finished;
    bool failed;
    struct error error;
};

/* Sets up what depends on the scene, at the start and after a change of it. */
void stage_enter_scene(struct stage *stage);

/* Takes in the terminal's size. */
void stage_resize(struct stage *stage);

/* One advance of the run, with its flashes and clicks. */
void stage_advance(struct stage *stage, uint64_t rest_until, int64_t now_us);

/* Applies the kicks and thrust that are due. */
void stage_steer(struct stage *stage, int64_t now_us);

void stage_gesture(struct stage *stage, struct gesture gesture);

/* Releases every key and the pointer, for when their own releases may never come. */
void stage_let_go(struct stage *stage, int64_t now_us);

void stage_restart(struct stage *stage, int64_t now_us);
void stage_set_mouse(struct stage *stage, bool wanted);
void stage_say(struct stage *stage, const char *format, ...) PRINTF_LIKE(2, 3);

/* Ends the run with `stage->error`. */
void stage_fail(struct stage *stage);

#endif

#include "app/ui/hand.h"

#include "base/clock.h"
#include "input/placing.h"

#include <math.h>

/* How much of the last motion makes a fling. Going from an arrow key to Enter takes longer. */
#define MOUSE_SWING_US (100 * US_PER_MS)
#define CURSOR_SWING_US (400 * US_PER_MS)

/* Whatever shows in a cell is within half its diagonal of its middle. */
static float reach_px(const struct stage *stage)
{
    const struct camera camera = view_camera(&stage->view, &stage->run.game);
    return hypotf(camera.size.x / (float)camera.box.columns,
                  camera.size.y / (float)camera.box.rows) /
           2;
}

static void add(struct stage *stage, struct command command)
{
    const struct world *world = &stage->run.game.world;
    const size_t before = world->ball_count + world->peg_count;
    run_input(&stage->run, &command);
    if (world->ball_count + world->peg_count == before)
        stage_say(stage, "no room for more");
}

static void toggle_peg(struct stage *stage, struct point at)
{
    struct command unpeg;
    if (placing_unpeg(&stage->run.game, at, reach_px(stage), &unpeg))
        run_input(&stage->run, &unpeg);
    else
        add(stage, placing_peg(&stage->run.game, at));
}

static bool is_within(struct box box, const struct mouse_event *mouse)
{
    return mouse->column >= box.column && mouse->column < box.column + box.columns &&
           mouse->row >= box.row && mouse->row < box.row + box.rows;
}

void hand_mouse(struct stage *stage, const struct mouse_event *mouse, int64_t now_us)
{
    const struct game *game = &stage->run.game;
    struct pointer *pointer = &stage->pointer;
    const struct camera camera = view_camera(&stage->view, game);
    const struct point at = camera_point(&camera, mouse->column, mouse->row);
    const bool pressed = mouse->action == MOUSE_PRESS && is_within(camera.box, mouse);
    /* The release of an earlier press can be lost, outside the window say. */
    if (pressed && mouse->button == MOUSE_LEFT)
        stage_gesture(stage, pointer_cancel(pointer));
    stage_gesture(stage, pointer_move(pointer, game, at, now_us));

    if (mouse->action == MOUSE_RELEASE && mouse->button == MOUSE_LEFT)
        stage_gesture(stage, pointer_release(pointer, game, MOUSE_SWING_US, now_us));
    else if (pressed && mouse->button == MOUSE_LEFT)
        stage_gesture(stage, pointer_press(pointer, game, reach_px(stage), now_us));
    else if (pressed && mouse->button == MOUSE_MIDDLE)
        add(stage, placing_ball(pointer->at));
    else if (pressed)
        toggle_peg(stage, pointer->at);
}

static struct point steered_centre(const struct game *game)
{
    const struct ball *ball = &game->world.balls[game->steered];
    return (struct point){ball->x, ball->y};
}

/* To the middle of the cell that lies `step` cells from a place. */
static void put_cursor(struct stage *stage, struct point from, struct point step, int64_t now_us)
{
    const struct game *game = &stage->run.game;
    const struct camera camera = view_camera(&stage->view, game);
    const struct box cell = camera_cell(&camera, from);
    const struct point to =
        camera_point(&camera, cell.column + (int)step.x, cell.row + (int)step.y);
    stage_gesture(stage, pointer_move(&stage->pointer, game, to, now_us));
}

void hand_toggle_cursor(struct stage *stage, int64_t now_us)
{
    stage_let_go(stage, now_us);
    stage->focus = stage->focus == FOCUS_CURSOR ? FOCUS_BALL : FOCUS_CURSOR;
    put_cursor(stage, steered_centre(&stage->run.game), (struct point){0, 0}, now_us);
}

void hand_move_cursor(struct stage *stage, enum direction direction, int64_t now_us)
{
    put_cursor(stage, stage->pointer.at, thrusters_unit(direction), now_us);
}

void hand_grab(struct stage *stage, int64_t now_us)
{
    const struct game *game = &stage->run.game;
    if (stage->pointer.grip == GRIP_NONE)
        stage_gesture(stage, pointer_press(&stage->pointer, game, reach_px(stage), now_us));
    else
        stage_gesture(stage, pointer_release(&stage->pointer, game, CURSOR_SWING_US, now_us));
}

void hand_add_ball(struct stage *stage)
{
    struct point at = stage->pointer.at;
    if (stage->focus == FOCUS_CURSOR || placing_free_spot(&stage->run.game, false, &at))
        add(stage, placing_ball(at));
    else
        stage_say(stage, "no room for a ball");
}

void hand_place_peg(struct stage *stage)
{
    struct point at;
    if (stage->focus == FOCUS_CURSOR)
        toggle_peg(stage, stage->pointer.at);
    else if (placing_free_spot(&stage->run.game, true, &at))
        add(stage, placing_peg(&stage->run.game, at));
    else
        stage_say(stage, "no room for a peg");
}

void hand_remove_peg(struct stage *stage)
{
    const struct game *game = &stage->run.game;
    const struct point near =
        stage->focus == FOCUS_CURSOR ? stage->pointer.at : steered_centre(game);
    struct command unpeg;
    if (placing_unpeg(game, near, INFINITY, &unpeg))
        run_input(&stage->run, &unpeg);
    else
        stage_say(stage, "no peg to remove");
}

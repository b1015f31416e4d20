#include "app/ui/picker.h"

#include "base/memory.h"
#include "scene/builtin.h"

#include <stdlib.h>

void picker_open(struct stage *stage, int64_t now_us)
{
    const struct settings *settings = stage->run.settings;
    if (settings->record_path != NULL) {
        stage_say(stage, "a recording holds one scene");
        return;
    }
    stage_let_go(stage, now_us);
    stage->focus = FOCUS_PICKER;
    stage->help = false;
    const struct builtin_scene *current = settings->scene ? builtin_find(settings->scene) : NULL;
    stage->picker_line = current != NULL ? (size_t)(current - builtin_scenes) : 0;
}

void picker_move(struct stage *stage, enum direction direction)
{
    const bool back = direction == DIRECTION_UP || direction == DIRECTION_LEFT;
    stage->picker_line += back ? builtin_scene_count - 1 : 1;
    stage->picker_line %= builtin_scene_count;
}

void picker_choose(struct stage *stage)
{
    struct settings *settings = memory_zeroed(1, sizeof *settings);
    struct error error;
    stage->focus = FOCUS_BALL;
    if (!settings_load_scene(settings, stage->run.settings, builtin_scenes[stage->picker_line].name,
                             &error)) {
        stage_say(stage, "%s", error.text);
        free(settings);
        return;
    }
    run_change_scene(&stage->run, settings);
    picker_free(stage);
    stage->picked = settings;
    stage_enter_scene(stage);
}

struct panel picker_panel(const struct stage *stage)
{
    struct panel panel = {
        .title = "Scenes", .footer = "Enter opens, Esc closes", .chosen = (int)stage->picker_line};
    for (size_t i = 0; i < builtin_scene_count; i++)
        panel_add(&panel, builtin_scenes[i].name, builtin_scenes[i].summary);
    return panel;
}

void picker_free(struct stage *stage)
{
    if (stage->picked != NULL)
        settings_free(stage->picked);
    free(stage->picked);
    stage->picked = NULL;
}

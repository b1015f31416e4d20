/* The list of scenes, from which one is opened in the middle of a run. */
#include "app/ui/ui.h"
#include "scene/builtin.h"

struct picker {
    size_t line;
};

static void open_scene(struct ui *ui, const char *name)
{
    struct settings settings;
    struct error error;
    if (!settings_load_scene(&settings, ui->run.settings, name, &error)) {
        ui_say(ui, "%s", error.text);
        return;
    }
    const uint64_t opened = ui->run.scenes_opened;
    run_open_scene(&ui->run, &settings);
    if (ui->run.scenes_opened != opened)
        ui_enter_scene(ui);
}

static bool picker_key(struct ui *ui, enum action action, const struct key_event *key)
{
    (void)key;
    struct picker *picker = ui->layers[LAYER_TOOL].state;
    if (action == ACTION_CONFIRM)
        open_scene(ui, builtin_scenes[picker->line].name);
    if (action == ACTION_CONFIRM || action == ACTION_CLOSE || action == ACTION_PICKER)
        mode_close(ui, LAYER_TOOL);
    else if (action == ACTION_UP || action == ACTION_LEFT)
        picker->line = (picker->line + builtin_scene_count - 1) % builtin_scene_count;
    else if (action == ACTION_DOWN || action == ACTION_RIGHT)
        picker->line = (picker->line + 1) % builtin_scene_count;
    else
        return false;
    return true;
}

static void picker_draw(const struct ui *ui, struct frame *frame)
{
    const struct picker *picker = ui->layers[LAYER_TOOL].state;
    struct panel *panel = frame_panel(frame, "Scenes", "Enter opens, Esc closes");
    panel->chosen = (int)picker->line;
    for (size_t i = 0; i < builtin_scene_count; i++)
        panel_add(panel, builtin_scenes[i].name, builtin_scenes[i].summary);
}

void picker_open(struct ui *ui)
{
    static const struct mode mode = {LAYER_TOOL, sizeof(struct picker), picker_key, NULL,
                                     picker_draw};
    const struct settings *settings = ui->run.settings;
    ui_let_go(ui);
    mode_close(ui, LAYER_POPUP);
    struct picker *picker = mode_open(ui, &mode);
    const struct builtin_scene *current = settings->scene ? builtin_find(settings->scene) : NULL;
    picker->line = current != NULL ? (size_t)(current - builtin_scenes) : 0;
}

/* The list of keys. They go on working under it, so that they can be tried. */
#include "app/ui/ui.h"

static bool help_key(struct ui *ui, enum action action, const struct key_event *key)
{
    (void)key;
    const bool closes = action == ACTION_HELP || action == ACTION_CLOSE || action == ACTION_CONFIRM;
    if (closes)
        mode_close(ui, LAYER_POPUP);
    return closes;
}

static void help_draw(const struct ui *ui, struct frame *frame)
{
    struct panel *panel = frame_panel(frame, "Keys", "Esc closes; man happyball");
    for (size_t i = 0; i < bindings_help_count; i++)
        if (ui->mouse || i < bindings_help_count - BINDINGS_MOUSE_HELP)
            panel_add(panel, bindings_help[i].keys, bindings_help[i].meaning);
}

void help_open(struct ui *ui)
{
    static const struct mode mode = {LAYER_POPUP, 0, help_key, NULL, help_draw};
    ui_gesture(ui, pointer_cancel(&ui->pointer));
    mode_open(ui, &mode);
}

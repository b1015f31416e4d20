#include "app/settings/settings.h"

#include "app/settings/arguments.h"
#include "app/settings/builtin.h"
#include "app/settings/resolve.h"
#include "app/settings/scene_file.h"
#include "base/text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool apply_arguments(struct draft *draft, const struct arguments *arguments,
                            bool command_line_only, struct problem *problem)
{
    for (size_t i = 0; i < arguments->count; i++) {
        const struct argument *argument = &arguments->items[i];
        if (((argument->name.row->flags & OPTION_COMMAND_LINE_ONLY) != 0) == command_line_only &&
            !draft_set(draft, argument->name, argument->value,
                       (struct origin){SOURCE_COMMAND_LINE, 0}, problem))
            return false;
    }
    return true;
}

static bool shapes_world(const struct option_row *row)
{
    const size_t setup = offsetof(struct option_values, settings.setup);
    return row->type == TYPE_BALL || row->type == TYPE_PEG || row->type == TYPE_ACTION ||
           (row->offset >= setup && row->offset < setup + sizeof(struct setup));
}

/* They were meant for the scene that the user started with, and would spoil any other. */
static void drop_world_options(struct arguments *arguments)
{
    size_t kept = 0;
    for (size_t i = 0; i < arguments->count; i++)
        if (!shapes_world(arguments->items[i].name.row))
            arguments->items[kept++] = arguments->items[i];
    arguments->count = kept;
}

static const char *option_of_mode(enum run_mode mode)
{
    const struct option_row *row = options;
    while (row->offset != offsetof(struct option_values, wants_mode) + mode * sizeof(bool))
        row++;
    return row->name;
}

static bool choose_mode(struct option_values *values, struct problem *problem)
{
    enum run_mode *chosen = &values->settings.mode;
    if (values->wants_mode[MODE_HELP] || values->wants_mode[MODE_VERSION]) {
        *chosen = values->wants_mode[MODE_HELP] ? MODE_HELP : MODE_VERSION;
        return true;
    }
    for (enum run_mode mode = MODE_HEADLESS; mode < MODE_HELP; mode++) {
        if (!values->wants_mode[mode])
            continue;
        if (*chosen != MODE_SCREEN)
            return problem_set(problem, "--%s and --%s cannot be used together",
                               option_of_mode(*chosen), option_of_mode(mode));
        *chosen = mode;
    }
    return true;
}

/* NULL for a user without a home. The XDG specification has a relative path ignored. */
static char *config_path(void)
{
    const char *base = getenv("XDG_CONFIG_HOME");
    const char *rest = "/happyball/config";
    if (base == NULL || base[0] != '/') {
        base = getenv("HOME");
        rest = "/.config/happyball/config";
    }
    if (base == NULL || base[0] == '\0')
        return NULL;
    return text_joined(base, rest);
}

static bool read_config(struct draft *draft, const char *path, struct problem *problem)
{
    if (!draft->values.reads_config || path == NULL || access(path, F_OK) != 0)
        return true;
    return scene_file_read(draft, SOURCE_CONFIG, path, problem);
}

static bool refuse_scene(const char *name, struct problem *problem)
{
    struct guess guess = {.typed = name};
    for (size_t i = 0; i < builtin_scene_count; i++)
        guess_offer(&guess, builtin_scenes[i].name);
    struct phrase hint = {0};
    phrase_add_guess(&hint, &guess, "");
    return problem_set(problem, "no built-in scene or file is named '%s'%s", name,
                       hint.length > 0 ? hint.text : "; --list-scenes lists the built-in ones");
}

static bool read_scene(struct draft *draft, const char *name, struct problem *problem)
{
    if (name == NULL)
        return true;
    const struct builtin_scene *builtin = builtin_find(name);
    if (builtin != NULL)
        return scene_file_read_memory(draft, name, builtin->text, builtin->length, problem);
    if (strchr(name, '/') == NULL && access(name, F_OK) != 0 && errno == ENOENT)
        return refuse_scene(name, problem);
    return scene_file_read(draft, SOURCE_SCENE, name, problem);
}

static bool gather(struct draft *draft, const struct arguments *arguments, const char *config,
                   struct problem *problem)
{
    /* These say which files are read, and no file can change them. */
    if (!apply_arguments(draft, arguments, true, problem) || !choose_mode(&draft->values, problem))
        return false;
    const struct settings *settings = &draft->values.settings;
    if (settings->mode == MODE_HELP || settings->mode == MODE_VERSION ||
        settings->mode == MODE_LIST_SCENES)
        return true;
    return read_config(draft, config, problem) && read_scene(draft, settings->scene, problem) &&
           apply_arguments(draft, arguments, false, problem) && resolve(draft, problem);
}

bool settings_load(struct settings *settings, int argc, char *const *argv, const char *scene,
                   struct problem *problem)
{
    struct draft draft;
    draft_init(&draft);
    char *config = config_path();
    struct arguments arguments;
    bool ok = arguments_parse(&arguments, argc, argv, problem);
    draft.values.settings.scene = scene != NULL ? scene : arguments.scene;
    if (scene != NULL)
        drop_world_options(&arguments);
    ok = ok && gather(&draft, &arguments, config, problem);

    *settings = draft.values.settings;
    if (!ok)
        settings_free(settings);
    free(arguments.items);
    free(config);
    draft_free(&draft);
    return ok;
}

void settings_free(struct settings *settings)
{
    free(settings->setup.balls);
    free(settings->setup.pegs);
    free(settings->setup.script);
    free(settings->kept_device);
    *settings = (struct settings){0};
}

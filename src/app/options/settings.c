#include "app/options/settings.h"

#include "app/options/arguments.h"
#include "app/options/resolve.h"
#include "app/options/scene_file.h"
#include "base/memory.h"
#include "scene/builtin.h"
#include "scene/kinds.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool apply_arguments(struct unresolved *unresolved, const struct arguments *arguments,
                            bool command_line_only, struct error *error)
{
    for (size_t i = 0; i < arguments->count; i++) {
        const struct argument *argument = &arguments->items[i];
        if (((argument->name.row->flags & OPTION_COMMAND_LINE_ONLY) != 0) == command_line_only &&
            !unresolved_set(unresolved, argument->name, argument->value,
                            (struct origin){.source = SOURCE_COMMAND_LINE}, error))
            return false;
    }
    return true;
}

static bool shapes_world(const struct option_row *row)
{
    const size_t setup = offsetof(struct option_values, settings.setup);
    return row->size == 0 || (row->offset >= setup && row->offset < setup + sizeof(struct setup));
}

static const char *option_of_mode(enum run_mode mode)
{
    const struct option_row *row = options;
    while (row->offset != offsetof(struct option_values, wants_mode) + mode * sizeof(bool))
        row++;
    return row->name;
}

static bool choose_mode(struct option_values *values, struct error *error)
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
            return error_set(error, "--%s and --%s cannot be used together",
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

static bool refuse_scene(const char *name, struct error *error)
{
    struct suggestion guess = {.typed = name};
    for (size_t i = 0; i < builtin_scene_count; i++)
        guess_offer(&guess, builtin_scenes[i].name);
    struct message hint = {0};
    message_add_guess(&hint, &guess, "");
    return error_set(error, "no built-in scene or file is named '%s'%s", name,
                     hint.length > 0 ? hint.text : "; --list-scenes lists the built-in ones");
}

static bool read_scene(struct unresolved *unresolved, const char *name, struct error *error)
{
    if (name == NULL)
        return true;
    const struct builtin_scene *builtin = builtin_find(name);
    if (builtin == NULL && strchr(name, '/') == NULL && access(name, F_OK) != 0 && errno == ENOENT)
        return refuse_scene(name, error);
    struct lines *lines =
        builtin != NULL ? lines_from_memory(builtin->text, builtin->length) : lines_open(name);
    return scene_file_read(unresolved, SOURCE_SCENE, name, lines, error);
}

static bool gather(struct unresolved *unresolved, const struct arguments *arguments,
                   const char *config, struct error *error)
{
    /* These say which files are read, and no file can change them. */
    if (!apply_arguments(unresolved, arguments, true, error) ||
        !choose_mode(&unresolved->values, error))
        return false;
    const struct settings *settings = &unresolved->values.settings;
    if (settings->mode == MODE_HELP || settings->mode == MODE_VERSION ||
        settings->mode == MODE_LIST_SCENES)
        return true;
    if (unresolved->values.reads_config && config != NULL && access(config, F_OK) == 0 &&
        !scene_file_read(unresolved, SOURCE_CONFIG, config, lines_open(config), error))
        return false;
    return read_scene(unresolved, settings->scene, error) &&
           apply_arguments(unresolved, arguments, false, error) && resolve(unresolved, error);
}

/* The settings take over the arguments. */
static bool load(struct settings *settings, const struct arguments *arguments, struct error *error)
{
    struct unresolved unresolved;
    unresolved_init(&unresolved);
    unresolved.values.settings.scene = arguments->scene;
    char *config = config_path();
    const bool ok = gather(&unresolved, arguments, config, error);
    *settings = unresolved.values.settings;
    settings->arguments = arguments->items;
    settings->argument_count = arguments->count;
    if (!ok)
        settings_free(settings);
    free(config);
    return ok;
}

bool settings_load(struct settings *settings, int argc, char *const *argv, struct error *error)
{
    struct arguments arguments;
    if (arguments_parse(&arguments, argc, argv, error))
        return load(settings, &arguments, error);
    free(arguments.items);
    return false;
}

bool settings_load_scene(struct settings *settings, const struct settings *from, const char *scene,
                         struct error *error)
{
    struct arguments kept = {memory_zeroed(from->argument_count, sizeof *kept.items), 0, scene};
    /* The others were meant for the scene that the user started with, and would spoil this one. */
    for (size_t i = 0; i < from->argument_count; i++)
        if (!shapes_world(from->arguments[i].name.row))
            kept.items[kept.count++] = from->arguments[i];
    return load(settings, &kept, error);
}

void settings_free(struct settings *settings)
{
    free(settings->arguments);
    free(settings->thing_origins);
    setup_free(&settings->setup);
    *settings = (struct settings){0};
}

bool settings_refuse_thing(const struct settings *settings, size_t thing, const char *why,
                           struct error *error)
{
    const struct thing *refused = &settings->setup.things[thing];
    struct message value = {0};
    thing_write(refused, SPACING_TIGHT, &value);
    const struct origin origin =
        thing < settings->thing_origin_count ? settings->thing_origins[thing] : (struct origin){0};
    return origin_refuse(origin, kinds[refused->kind].name, value.text, why, error);
}

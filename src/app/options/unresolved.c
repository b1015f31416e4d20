#include "app/options/unresolved.h"

#include "app/options/value.h"
#include "base/memory.h"
#include "scene/action.h"
#include "scene/kinds.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Short enough to leave room in a message for what is allowed. */
enum { SHOWN_VALUE_BYTES = 100, SHOWN_FILE_BYTES = 400 };

static void set_default(struct unresolved *unresolved, const struct option_row *row)
{
    struct message why = {0};
    if (row->initial != NULL && !(row->flags & OPTION_DERIVED_DEFAULT))
        value_parse((struct option_name){row, false}, row->initial, &unresolved->values, &why);
    unresolved->origins[row - options] = (struct origin){SOURCE_DEFAULT, 0};
}

void unresolved_init(struct unresolved *unresolved)
{
    *unresolved = (struct unresolved){0};
    for (size_t i = 0; i < option_count; i++)
        set_default(unresolved, &options[i]);
}

void unresolved_free(struct unresolved *unresolved)
{
    free(unresolved->thing_origins);
}

struct origin unresolved_origin(const struct unresolved *unresolved, const char *option)
{
    return unresolved->origins[options_find(option).row - options];
}

bool unresolved_refuse(const struct unresolved *unresolved, struct origin origin,
                       const char *option, const char *value, const char *why, struct error *error)
{
    struct message subject = {0};
    char shown[SHOWN_FILE_BYTES];
    text_printable(shown, SHOWN_VALUE_BYTES, option);
    message_add(&subject, "%s", shown);
    if (value != NULL) {
        text_printable(shown, SHOWN_VALUE_BYTES, value);
        message_add(&subject, " '%s'", shown);
    }
    if (origin.source == SOURCE_DEFAULT || origin.source == SOURCE_COMMAND_LINE)
        return error_set(error, "--%s: %s", subject.text, why);
    text_printable(shown, sizeof shown, unresolved->file_names[origin.source]);
    return error_set(error, "%s:%" PRIu32 ": %s: %s", shown, origin.line, subject.text, why);
}

static void *append(void *items, size_t *capacity, size_t count, const void *item, size_t size)
{
    char *grown = memory_reserve(items, capacity, count + 1, size);
    memcpy(grown + count * size, item, size);
    return grown;
}

static bool add_thing(struct unresolved *unresolved, enum thing_kind kind, const char *text,
                      struct origin origin, struct message *why)
{
    struct setup *setup = &unresolved->values.settings.setup;
    struct thing thing = {.kind = kind};
    if (!syntax_parse(kinds[kind].syntax, text, &thing, why))
        return false;
    if (setup->kind_counts[kind] + (kind == THING_BALL) == kinds[kind].limit) {
        message_add(why, "too many %ss; the limit is %zu%s", kinds[kind].name, kinds[kind].limit,
                    kind == THING_BALL ? ", ball 0 included" : "");
        return false;
    }
    setup->kind_counts[kind]++;
    unresolved->thing_origins =
        append(unresolved->thing_origins, &unresolved->thing_origin_capacity, setup->thing_count,
               &origin, sizeof origin);
    setup->things = append(setup->things, &unresolved->thing_capacity, setup->thing_count++, &thing,
                           sizeof thing);
    unresolved->config_things += origin.source == SOURCE_CONFIG;
    return true;
}

static bool add_action(struct unresolved *unresolved, const char *text, struct origin origin,
                       struct message *why)
{
    struct setup *setup = &unresolved->values.settings.setup;
    struct timed_command action;
    if (!action_parse(text, &action, why))
        return false;
    setup->script = append(setup->script, &unresolved->script_capacity, setup->script_length++,
                           &action, sizeof action);
    unresolved->config_actions += origin.source == SOURCE_CONFIG;
    return true;
}

/* The device's is the only name that a file can give, and the line it came from will not last. */
static const char *keep_device_name(struct settings *settings, const char *name)
{
    const size_t size = strlen(name) + 1;
    settings->kept_device = memory_resize(settings->kept_device, size, 1);
    return memcpy(settings->kept_device, name, size);
}

static bool apply(struct unresolved *unresolved, struct option_name name, const char *text,
                  struct origin origin, struct message *why)
{
    const struct option_row *row = name.row;
    if (text == NULL && row->type != TYPE_SWITCH) {
        message_add(why, "needs a value: ");
        value_spell(row, why);
        struct message range = {0};
        value_describe(row, &range);
        if (range.length > 0)
            message_add(why, " (%s)", range.text);
        return false;
    }
    if (row->type == TYPE_THING)
        return add_thing(unresolved, row->thing, text, origin, why);
    if (row->type == TYPE_ACTION)
        return add_action(unresolved, text, origin, why);
    if (row->type == TYPE_TEXT && origin.source != SOURCE_COMMAND_LINE)
        text = keep_device_name(&unresolved->values.settings, text);
    return value_parse(name, text, &unresolved->values, why);
}

bool unresolved_set(struct unresolved *unresolved, struct option_name name, const char *text,
                    struct origin origin, struct error *error)
{
    struct message why = {0};
    unresolved->origins[name.row - options] = origin;
    if (apply(unresolved, name, text, origin, &why))
        return true;
    struct message option = {0};
    message_add(&option, "%s%s", name.negated ? "no-" : "", name.row->name);
    return unresolved_refuse(unresolved, origin, option.text, text, why.text, error);
}

static void drop_first(void *items, size_t count, size_t dropped, size_t size)
{
    if (dropped > 0)
        memmove(items, (char *)items + dropped * size, (count - dropped) * size);
}

void unresolved_forget_config(struct unresolved *unresolved)
{
    for (size_t i = 0; i < option_count; i++)
        if (unresolved->origins[i].source == SOURCE_CONFIG &&
            (options[i].flags & OPTION_SHAPES_RUN))
            set_default(unresolved, &options[i]);
    struct setup *setup = &unresolved->values.settings.setup;
    const size_t things = unresolved->config_things;
    for (size_t i = 0; i < things; i++)
        setup->kind_counts[setup->things[i].kind]--;
    drop_first(setup->things, setup->thing_count, things, sizeof *setup->things);
    drop_first(unresolved->thing_origins, setup->thing_count, things, sizeof(struct origin));
    setup->thing_count -= things;
    drop_first(setup->script, setup->script_length, unresolved->config_actions,
               sizeof *setup->script);
    setup->script_length -= unresolved->config_actions;
    unresolved->config_things = unresolved->config_actions = 0;
}

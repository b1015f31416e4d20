#include "app/settings/draft.h"

#include "app/settings/action.h"
#include "app/settings/value.h"
#include "base/memory.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Short enough to leave room in a message for what is allowed. */
enum { SHOWN_VALUE_BYTES = 100, SHOWN_FILE_BYTES = 400 };

static void set_default(struct draft *draft, const struct option_row *row)
{
    struct phrase why = {0};
    if (row->initial != NULL && !(row->flags & OPTION_DERIVED_DEFAULT))
        value_parse((struct option_name){row, false}, row->initial, &draft->values, &why);
    draft->origins[row - options] = (struct origin){SOURCE_DEFAULT, 0};
}

void draft_init(struct draft *draft)
{
    *draft = (struct draft){0};
    for (size_t i = 0; i < option_count; i++)
        set_default(draft, &options[i]);
}

void draft_free(struct draft *draft)
{
    free(draft->ball_origins);
    free(draft->peg_origins);
}

struct origin draft_origin(const struct draft *draft, const char *option)
{
    return draft->origins[options_find(option).row - options];
}

bool draft_refuse(const struct draft *draft, struct origin origin, const char *option,
                  const char *value, const char *why, struct problem *problem)
{
    struct phrase subject = {0};
    char shown[SHOWN_FILE_BYTES];
    text_printable(shown, SHOWN_VALUE_BYTES, option);
    phrase_add(&subject, "%s", shown);
    if (value != NULL) {
        text_printable(shown, SHOWN_VALUE_BYTES, value);
        phrase_add(&subject, " '%s'", shown);
    }
    if (origin.source == SOURCE_DEFAULT || origin.source == SOURCE_COMMAND_LINE)
        return problem_set(problem, "--%s: %s", subject.text, why);
    text_printable(shown, sizeof shown, draft->file_names[origin.source]);
    return problem_set(problem, "%s:%" PRIu32 ": %s: %s", shown, origin.line, subject.text, why);
}

static void *append(void *items, size_t *capacity, size_t count, const void *item, size_t size)
{
    char *grown = memory_reserve(items, capacity, count + 1, size);
    memcpy(grown + count * size, item, size);
    return grown;
}

static bool add_ball(struct draft *draft, const char *text, struct origin origin,
                     struct phrase *why)
{
    struct setup *setup = &draft->values.settings.setup;
    struct ball ball;
    if (!form_parse(&form_ball, text, &ball, why))
        return false;
    if (setup->ball_count + 1 == WORLD_MAX_BALLS) {
        phrase_add(why, "too many balls; the limit is %d, ball 0 included", WORLD_MAX_BALLS);
        return false;
    }
    draft->ball_origins = append(draft->ball_origins, &draft->ball_origin_capacity,
                                 setup->ball_count, &origin, sizeof origin);
    setup->balls =
        append(setup->balls, &draft->ball_capacity, setup->ball_count++, &ball, sizeof ball);
    return true;
}

static bool add_peg(struct draft *draft, const char *text, struct origin origin, struct phrase *why)
{
    struct setup *setup = &draft->values.settings.setup;
    struct peg peg;
    if (!form_parse(&form_peg, text, &peg, why))
        return false;
    if (setup->peg_count == WORLD_MAX_PEGS) {
        phrase_add(why, "too many pegs; the limit is %d", WORLD_MAX_PEGS);
        return false;
    }
    draft->peg_origins = append(draft->peg_origins, &draft->peg_origin_capacity, setup->peg_count,
                                &origin, sizeof origin);
    setup->pegs = append(setup->pegs, &draft->peg_capacity, setup->peg_count++, &peg, sizeof peg);
    return true;
}

static bool add_action(struct draft *draft, const char *text, struct origin origin,
                       struct phrase *why)
{
    struct setup *setup = &draft->values.settings.setup;
    struct timed_command action;
    if (!action_parse(text, &action, why))
        return false;
    setup->script = append(setup->script, &draft->script_capacity, setup->script_length++, &action,
                           sizeof action);
    draft->config_actions += origin.source == SOURCE_CONFIG;
    return true;
}

/* The device's is the only name that a file can give, and the line it came from will not last. */
static const char *keep_device_name(struct settings *settings, const char *name)
{
    const size_t size = strlen(name) + 1;
    settings->kept_device = memory_resize(settings->kept_device, size, 1);
    return memcpy(settings->kept_device, name, size);
}

static bool apply(struct draft *draft, struct option_name name, const char *text,
                  struct origin origin, struct phrase *why)
{
    const struct option_row *row = name.row;
    if (text == NULL && row->type != TYPE_SWITCH) {
        phrase_add(why, "needs a value: ");
        value_spell(row, why);
        struct phrase range = {0};
        value_describe(row, &range);
        if (range.length > 0)
            phrase_add(why, " (%s)", range.text);
        return false;
    }
    if (row->type == TYPE_BALL)
        return add_ball(draft, text, origin, why);
    if (row->type == TYPE_PEG)
        return add_peg(draft, text, origin, why);
    if (row->type == TYPE_ACTION)
        return add_action(draft, text, origin, why);
    if (row->type == TYPE_TEXT && origin.source != SOURCE_COMMAND_LINE)
        text = keep_device_name(&draft->values.settings, text);
    return value_parse(name, text, &draft->values, why);
}

bool draft_set(struct draft *draft, struct option_name name, const char *text, struct origin origin,
               struct problem *problem)
{
    struct phrase why = {0};
    draft->origins[name.row - options] = origin;
    if (apply(draft, name, text, origin, &why))
        return true;
    struct phrase option = {0};
    phrase_add(&option, "%s%s", name.negated ? "no-" : "", name.row->name);
    return draft_refuse(draft, origin, option.text, text, why.text, problem);
}

static void drop_first(void *items, size_t count, size_t dropped, size_t size)
{
    if (dropped > 0)
        memmove(items, (char *)items + dropped * size, (count - dropped) * size);
}

/* Returns how many are left. */
static size_t drop_config_items(void *items, struct origin *origins, size_t count, size_t size)
{
    size_t dropped = 0;
    while (dropped < count && origins[dropped].source == SOURCE_CONFIG)
        dropped++;
    drop_first(items, count, dropped, size);
    drop_first(origins, count, dropped, sizeof *origins);
    return count - dropped;
}

void draft_forget_config(struct draft *draft)
{
    for (size_t i = 0; i < option_count; i++)
        if (draft->origins[i].source == SOURCE_CONFIG && (options[i].flags & OPTION_SHAPES_RUN))
            set_default(draft, &options[i]);
    struct setup *setup = &draft->values.settings.setup;
    setup->ball_count = drop_config_items(setup->balls, draft->ball_origins, setup->ball_count,
                                          sizeof *setup->balls);
    setup->peg_count =
        drop_config_items(setup->pegs, draft->peg_origins, setup->peg_count, sizeof *setup->pegs);
    drop_first(setup->script, setup->script_length, draft->config_actions, sizeof *setup->script);
    setup->script_length -= draft->config_actions;
    draft->config_actions = 0;
}

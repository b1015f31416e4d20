#include "app/options/recorder.h"

#include "app/options/scene_file.h"
#include "app/options/value.h"
#include "scene/action.h"
#include "scene/kinds.h"
#include "scene/lines.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

static void note_line(struct recorder *recorder, const char *name, const char *value)
{
    struct message line = {0};
    message_add(&line, "%s%s%s\n", name, *value != '\0' ? " = " : "", value);
    recorder->line_count++;
    recorder->byte_count += line.length;
    /* Past the reader's limits, all of the recording would be lost rather than its end. */
    if (recorder->line_count > LINES_MAX_COUNT || recorder->byte_count > LINES_MAX_BYTES) {
        sink_flush(recorder->sink);
        errno = EFBIG;
        sink_check(recorder->sink, false);
    }
    sink_write(recorder->sink, line.text, line.length);
}

static void note_number(struct recorder *recorder, const char *name, uint64_t number)
{
    struct message value = {0};
    message_add(&value, "%" PRIu64, number);
    note_line(recorder, name, value.text);
}

void recorder_start(struct recorder *recorder, const struct settings *settings)
{
    note_line(recorder, SCENE_FILE_RECORDING_LINE, "");
    note_number(recorder, "format", settings->setup.format);
    /* Defaults are written too, so that the recording owes nothing to the release that plays it. */
    for (const struct option_row *row = options; row < options + option_count; row++) {
        if (!(row->flags & OPTION_SHAPES_RUN) || row->size == 0 || strcmp(row->name, "ticks") == 0)
            continue;
        if ((row->flags & OPTION_RECORDED_IF_SET) && !value_is_set(row, settings))
            continue;
        struct message value = {0};
        value_write(row, settings, SPACING_TIGHT, &value);
        note_line(recorder, row->name, value.text);
    }
    for (size_t i = 0; i < settings->setup.thing_count; i++) {
        const struct thing *thing = &settings->setup.things[i];
        struct message value = {0};
        thing_write(thing, SPACING_TIGHT, &value);
        note_line(recorder, kinds[thing->kind].name, value.text);
    }
}

void recorder_note(struct recorder *recorder, uint64_t tick, const struct command *command)
{
    struct message value = {0};
    action_write(&(struct timed_command){tick, *command}, &value);
    note_line(recorder, "at", value.text);
}

void recorder_finish(struct recorder *recorder, uint64_t ticks)
{
    note_number(recorder, "ticks", ticks);
}

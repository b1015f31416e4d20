#include "app/options/recorder.h"

#include "app/options/scene_file.h"
#include "app/options/value.h"
#include "base/descriptor.h"
#include "base/memory.h"
#include "scene/action.h"
#include "scene/kinds.h"
#include "scene/lines.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { BUFFER_BYTES = 1 << 14 };

struct recorder {
    int fd;
    const char *name;
    int error_number; /* the first; nothing is written after it, so the file has no gap */
    size_t line_count, byte_count;
    size_t used;
    char buffer[BUFFER_BYTES];
};

static void write_out(struct recorder *recorder)
{
    if (recorder->error_number == 0 &&
        !descriptor_write_all(recorder->fd, recorder->buffer, recorder->used))
        recorder->error_number = errno;
    recorder->used = 0;
}

static void note_line(struct recorder *recorder, const char *name, const char *value)
{
    struct message line = {0};
    message_add(&line, "%s%s%s\n", name, *value != '\0' ? " = " : "", value);
    recorder->line_count++;
    recorder->byte_count += line.length;
    /* Past the reader's limits, all of the recording would be lost rather than its end. */
    const bool is_full =
        recorder->line_count > LINES_MAX_COUNT || recorder->byte_count > LINES_MAX_BYTES;
    if (is_full || recorder->used + line.length > BUFFER_BYTES)
        write_out(recorder);
    if (is_full && recorder->error_number == 0)
        recorder->error_number = EFBIG;
    memcpy(recorder->buffer + recorder->used, line.text, line.length);
    recorder->used += line.length;
}

static void note_number(struct recorder *recorder, const char *name, uint64_t number)
{
    struct message value = {0};
    message_add(&value, "%" PRIu64, number);
    note_line(recorder, name, value.text);
}

struct recorder *recorder_open(int fd, const char *name, const struct settings *settings)
{
    struct recorder *recorder = memory_zeroed(1, sizeof *recorder);
    recorder->fd = fd;
    recorder->name = name;
    note_line(recorder, SCENE_FILE_RECORDING_LINE, "");
    note_number(recorder, "format", settings->setup.format);
    /* Defaults are written too, so that the recording owes nothing to the release that plays it. */
    for (const struct option_row *row = options; row < options + option_count; row++) {
        if (!(row->flags & OPTION_SHAPES_RUN) || row->size == 0 || strcmp(row->name, "ticks") == 0)
            continue;
        struct message value = {0};
        value_write(row, settings, &value);
        note_line(recorder, row->name, value.text);
    }
    for (size_t i = 0; i < settings->setup.thing_count; i++) {
        const struct thing *thing = &settings->setup.things[i];
        struct message value = {0};
        syntax_write(kinds[thing->kind].syntax, thing, &value);
        note_line(recorder, kinds[thing->kind].name, value.text);
    }
    return recorder;
}

void recorder_note(struct recorder *recorder, uint64_t tick, const struct command *command)
{
    struct message value = {0};
    action_write(&(struct timed_command){tick, *command}, &value);
    note_line(recorder, "at", value.text);
}

bool recorder_flush(struct recorder *recorder, struct error *error)
{
    write_out(recorder);
    return recorder->error_number == 0 ||
           error_set(error, "cannot write the recording %s: %s", recorder->name,
                     strerror(recorder->error_number));
}

bool recorder_close(struct recorder *recorder, uint64_t ticks, struct error *error)
{
    note_number(recorder, "ticks", ticks);
    write_out(recorder);
    if (close(recorder->fd) != 0 && errno != EINTR && recorder->error_number == 0)
        recorder->error_number = errno;
    const bool ok = recorder_flush(recorder, error);
    free(recorder);
    return ok;
}

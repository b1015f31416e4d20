/*
 * Any bytes as a scene. A refusal must be safe to print. What is accepted must be recorded as a
 * file that is accepted too, and that records as the same file again.
 */
#include "app/settings/recorder.h"
#include "app/settings/resolve.h"
#include "app/settings/scene_file.h"
#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct recording {
    unsigned char *bytes;
    size_t length;
};

static void require(bool holds)
{
    if (!holds)
        abort();
}

static struct recording record(const struct settings *settings)
{
    FILE *file = tmpfile();
    require(file != NULL);
    const int fd = fileno(file);
    struct recorder *recorder = recorder_open(dup(fd), "recording", settings);
    for (size_t i = 0; i < settings->setup.script_length; i++)
        recorder_note(recorder, settings->setup.script[i].tick, &settings->setup.script[i].command);
    struct problem problem;
    require(recorder_close(recorder, 1, &problem));

    const size_t length = (size_t)lseek(fd, 0, SEEK_END);
    const struct recording recording = {memory_zeroed(length, 1), length};
    require(pread(fd, recording.bytes, length, 0) == (ssize_t)length);
    fclose(file);
    return recording;
}

/* Returns no bytes if the scene is refused. */
static struct recording read_and_record(const unsigned char *bytes, size_t length)
{
    struct draft draft;
    struct problem problem;
    struct recording recording = {0};
    draft_init(&draft);
    if (scene_file_read_memory(&draft, "scene", bytes, length, &problem) &&
        resolve(&draft, &problem)) {
        recording = record(&draft.values.settings);
    } else {
        require(strncmp(problem.text, "scene:", strlen("scene:")) == 0);
        for (const char *at = problem.text; *at != '\0'; at++)
            require((unsigned char)*at >= ' ');
    }
    settings_free(&draft.values.settings);
    draft_free(&draft);
    return recording;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const struct recording first = read_and_record(data, size);
    if (first.bytes != NULL) {
        const struct recording second = read_and_record(first.bytes, first.length);
        require(second.bytes != NULL && second.length == first.length &&
                memcmp(first.bytes, second.bytes, first.length) == 0);
        free(second.bytes);
    }
    free(first.bytes);
    return 0;
}

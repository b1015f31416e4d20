/*
 * Any bytes as a scene. A refusal must be safe to print. What is accepted must be recorded as a
 * file that is accepted too, and that records as the same file again.
 */
#include "app/options/recorder.h"
#include "app/options/resolve.h"
#include "app/options/scene_file.h"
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
    struct sink sink;
    sink_open(&sink, dup(fd), "recording");
    struct recorder recorder = {.sink = &sink};
    recorder_start(&recorder, settings);
    for (size_t i = 0; i < settings->setup.script_length; i++)
        recorder_note(&recorder, settings->setup.script[i].tick,
                      &settings->setup.script[i].command);
    recorder_finish(&recorder, 1);
    require(sink_close(&sink));

    const size_t length = (size_t)lseek(fd, 0, SEEK_END);
    const struct recording recording = {memory_zeroed(length, 1), length};
    require(pread(fd, recording.bytes, length, 0) == (ssize_t)length);
    fclose(file);
    return recording;
}

/* Returns no bytes if the scene is refused. */
static struct recording read_and_record(const unsigned char *bytes, size_t length)
{
    struct unresolved unresolved;
    struct error error;
    struct recording recording = {0};
    unresolved_init(&unresolved);
    if (scene_file_read(&unresolved, SOURCE_SCENE, "scene", lines_from_memory(bytes, length),
                        &error) &&
        resolve(&unresolved, &error)) {
        recording = record(&unresolved.values.settings);
    } else {
        require(strncmp(error.text, "scene:", strlen("scene:")) == 0);
        for (const char *at = error.text; *at != '\0'; at++)
            require((unsigned char)*at >= ' ');
    }
    settings_free(&unresolved.values.settings);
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

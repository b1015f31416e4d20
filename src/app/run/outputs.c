#include "app/run/outputs.h"

#include "app/run/run.h"
#include "base/memory.h"
#include "scene/builtin.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static const struct output_kind *const kinds[] = {&output_trace, &output_wav, &output_recording};

void *output_allocate(struct output *output, size_t state_size)
{
    output->state_size = state_size;
    return output->state = memory_zeroed(1, state_size);
}

static const char *path_of(const struct settings *settings, const struct output_kind *kind)
{
    return *(const char *const *)(const void *)((const char *)settings + kind->path_offset);
}

static bool is_scene_played(const struct settings *settings, const char *path)
{
    return settings->scene != NULL && builtin_find(settings->scene) == NULL &&
           output_same_file(path, settings->scene);
}

static bool is_own_terminal(int fd)
{
    struct stat file, terminal;
    return isatty(fd) && fstat(fd, &file) == 0 && fstat(STDOUT_FILENO, &terminal) == 0 &&
           file.st_rdev == terminal.st_rdev;
}

/* Asked once the earlier files are open, since a file that is not there yet has no identity. */
static bool is_distinct(const struct run *run, const struct output_kind *kind, struct error *error)
{
    const char *path = path_of(run->settings, kind);
    if (!kind->is_scene && is_scene_played(run->settings, path))
        return error_set(error, "%s %s: that is the scene being played; name another file",
                         kind->option, path);
    for (struct output *earlier = run->outputs.list; earlier != run->outputs.end; earlier++)
        if (output_same_file(path, path_of(run->settings, earlier->kind)))
            return error_set(error, "%s %s: %s writes there too; name another file", kind->option,
                             path, earlier->kind->option);
    return true;
}

static enum outcome open_one(struct run *run, const struct output_kind *kind, struct error *error)
{
    const char *path = path_of(run->settings, kind);
    struct output *output = run->outputs.end;
    if (!is_distinct(run, kind, error))
        return OUTCOME_BAD_USAGE;
    const int fd = output_file_open(&output->file, path, error);
    if (fd < 0)
        return OUTCOME_FAILED;
    if (kind->is_binary ? isatty(fd) : run->settings->mode == MODE_SCREEN && is_own_terminal(fd)) {
        close(fd);
        error_set(error, "%s %s: that would garble the terminal; name a file or use a pipe",
                  kind->option, path);
        return OUTCOME_BAD_USAGE;
    }
    /* A replay that is stopped early would otherwise cut its own recording short. */
    output->file.keeps_old = is_scene_played(run->settings, path);
    output->kind = kind;
    sink_open(&output->sink, fd, output->file.name);
    run->outputs.end++;
    if (kind->start != NULL)
        kind->start(output, run);
    return OUTCOME_DONE;
}

enum outcome outputs_open(struct run *run, struct error *error)
{
    enum outcome outcome = OUTCOME_DONE;
    run->outputs.list = memory_zeroed(COUNT_OF(kinds), sizeof *run->outputs.list);
    run->outputs.end = run->outputs.list;
    for (size_t i = 0; i < COUNT_OF(kinds) && outcome == OUTCOME_DONE; i++)
        if (path_of(run->settings, kinds[i]) != NULL)
            outcome = open_one(run, kinds[i], error);
    return outcome;
}

static bool all_written(const struct outputs *outputs, struct error *error)
{
    for (struct output *output = outputs->list; output != outputs->end; output++)
        if (output->sink.failed)
            return error_set(error, "%s", output->sink.error.text);
    return true;
}

bool outputs_flush(struct outputs *outputs, struct error *error)
{
    for (struct output *output = outputs->list; output != outputs->end; output++)
        sink_flush(&output->sink);
    return all_written(outputs, error);
}

bool outputs_commit(struct outputs *outputs, struct error *error)
{
    bool committed = outputs_flush(outputs, error);
    for (struct output *output = outputs->list; output != outputs->end; output++)
        committed = committed && output_file_commit(&output->file, error);
    return committed;
}

void outputs_command(struct run *run, const struct command *command)
{
    for (struct output *output = run->outputs.list; output != run->outputs.end; output++)
        if (output->kind->command != NULL)
            output->kind->command(output, run, command);
}

bool outputs_tick(struct run *run, struct error *error)
{
    for (struct output *output = run->outputs.list; output != run->outputs.end; output++)
        if (output->kind->tick != NULL)
            output->kind->tick(output, run);
    return all_written(&run->outputs, error);
}

uint64_t outputs_next_tick(const struct run *run)
{
    uint64_t next = UINT64_MAX;
    for (struct output *output = run->outputs.list; output != run->outputs.end; output++)
        if (output->kind->next_tick != NULL)
            next = ticks_min(next, output->kind->next_tick(run));
    return next;
}

bool outputs_close(struct run *run, struct error *error)
{
    for (struct output *output = run->outputs.list; output != run->outputs.end; output++) {
        if (output->kind->finish != NULL)
            output->kind->finish(output, run);
        sink_close(&output->sink);
        output_file_end(&output->file);
        free(output->state);
    }
    const bool written = all_written(&run->outputs, error);
    free(run->outputs.list);
    return written;
}

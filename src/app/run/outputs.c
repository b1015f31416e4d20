#include "app/run/outputs.h"

#include "app/options/recorder.h"
#include "audio/wav_file.h"
#include "scene/builtin.h"

#include <sys/stat.h>
#include <unistd.h>

/* Of motion between two hashes in a recording: how closely a divergence is placed. */
enum { TICKS_PER_CHECK = 200 };

static const char *const option_of[OUTPUT_KINDS] = {"--trace", "--wav", "--record"};

static const char *path_of(const struct settings *settings, enum output_kind file)
{
    const char *const paths[] = {settings->trace_path, settings->wav_path, settings->record_path};
    return paths[file];
}

static const char *scene_file(const struct settings *settings)
{
    return settings->scene != NULL && builtin_find(settings->scene) == NULL ? settings->scene
                                                                            : NULL;
}

static bool is_own_terminal(int fd)
{
    struct stat file;
    struct stat terminal;
    return isatty(fd) && fstat(fd, &file) == 0 && fstat(STDOUT_FILENO, &terminal) == 0 &&
           file.st_rdev == terminal.st_rdev;
}

/* Asked once the earlier files are open, since a file that is not there yet has no identity. */
static bool is_distinct(const struct settings *settings, enum output_kind file, struct error *error)
{
    const char *path = path_of(settings, file);
    if (file != OUTPUT_RECORDING && output_same_file(path, scene_file(settings)))
        return error_set(error, "%s %s: that is the scene being played; name another file",
                         option_of[file], path);
    for (enum output_kind earlier = 0; earlier < file; earlier++)
        if (output_same_file(path, path_of(settings, earlier)))
            return error_set(error, "%s %s: %s writes there too; name another file",
                             option_of[file], path, option_of[earlier]);
    return true;
}

static enum outcome open_file(struct outputs *outputs, const struct settings *settings,
                              enum output_kind file, struct error *error)
{
    const char *path = path_of(settings, file);
    struct output_file *output = &outputs->files[file];
    if (path == NULL)
        return OUTCOME_DONE;
    if (!is_distinct(settings, file, error))
        return OUTCOME_BAD_USAGE;
    const int fd = output_file_open(output, path, error);
    if (fd < 0)
        return OUTCOME_FAILED;
    if (file == OUTPUT_WAV ? isatty(fd) : settings->mode == MODE_SCREEN && is_own_terminal(fd)) {
        close(fd);
        error_set(error, "%s %s: that would garble the terminal; name a file or use a pipe",
                  option_of[file], path);
        return OUTCOME_BAD_USAGE;
    }
    /* A replay that is stopped early would otherwise cut its own recording short. */
    output->keeps_old = output_same_file(path, scene_file(settings));

    if (file == OUTPUT_WAV)
        outputs->wav = wav_file_open(fd, output->name);
    else if (file == OUTPUT_RECORDING)
        outputs->recorder = recorder_open(fd, output->name, settings);
    else if (!trace_open(&outputs->trace, fd, output->name, error))
        return OUTCOME_FAILED;
    return OUTCOME_DONE;
}

enum outcome outputs_open(struct outputs *outputs, const struct settings *settings,
                          const struct game *game, struct error *error)
{
    *outputs =
        (struct outputs){.trace_every = settings->trace_every, .trace_rest = settings->trace_rest};
    for (enum output_kind file = 0; file < OUTPUT_KINDS; file++) {
        const enum outcome outcome = open_file(outputs, settings, file, error);
        if (outcome != OUTCOME_DONE)
            return outcome;
    }
    const bool noted = outputs->trace.file == NULL || trace_tick(&outputs->trace, game, error);
    return noted ? OUTCOME_DONE : OUTCOME_FAILED;
}

bool outputs_commit(struct outputs *outputs, struct error *error)
{
    if (!outputs_flush(outputs, error))
        return false;
    for (enum output_kind file = 0; file < OUTPUT_KINDS; file++)
        if (!output_file_commit(&outputs->files[file], error))
            return false;
    return true;
}

void outputs_command(struct outputs *outputs, const struct game *game,
                     const struct command *command)
{
    /* A replay's own checks may be wrong; a new recording gets fresh ones. */
    if (outputs->recorder != NULL && command->kind != COMMAND_CHECK)
        recorder_note(outputs->recorder, game->tick, command);
}

bool outputs_click(struct outputs *outputs, const struct game *game,
                   const struct click_style *style, const struct impact *impact,
                   struct error *error)
{
    if (outputs->wav == NULL)
        return true;
    const struct click click = click_from_impact(style, &game->world, impact);
    return wav_file_click(outputs->wav, &click, game->time_us, error);
}

static void note_check(struct outputs *outputs, const struct game *game)
{
    outputs->ticks_unchecked = 0;
    if (outputs->recorder == NULL || (game->world.ball_count == 1 && game->world.peg_count == 0))
        return;
    const struct command check = {.kind = COMMAND_CHECK, .hash = world_hash(&game->world)};
    recorder_note(outputs->recorder, game->tick, &check);
}

bool outputs_tick(struct outputs *outputs, const struct game *game, struct error *error)
{
    if (game->moved && ++outputs->ticks_unchecked == TICKS_PER_CHECK)
        note_check(outputs, game);
    if (outputs->recorder != NULL && !recorder_flush(outputs->recorder, error))
        return false;
    const bool traced = outputs->trace.file != NULL && (game->moved || outputs->trace_rest) &&
                        game->tick % outputs->trace_every == 0;
    return !traced || trace_tick(&outputs->trace, game, error);
}

uint64_t outputs_next_tick(const struct outputs *outputs, const struct game *game)
{
    if (outputs->trace.file == NULL || !outputs->trace_rest)
        return UINT64_MAX;
    return game->tick - game->tick % outputs->trace_every + outputs->trace_every;
}

bool outputs_flush(struct outputs *outputs, struct error *error)
{
    return (outputs->recorder == NULL || recorder_flush(outputs->recorder, error)) &&
           (outputs->trace.file == NULL || trace_flush(&outputs->trace, error));
}

bool outputs_close(struct outputs *outputs, const struct game *game, struct error *error)
{
    bool written = true;
    if (outputs->ticks_unchecked > 0)
        note_check(outputs, game);
    if (outputs->recorder != NULL)
        written &= recorder_close(outputs->recorder, game->tick, error);
    if (outputs->wav != NULL)
        written &= wav_file_close(outputs->wav, game->time_us, error);
    if (outputs->trace.file != NULL)
        written &= trace_close(&outputs->trace, error);
    for (enum output_kind file = 0; file < OUTPUT_KINDS; file++)
        output_file_end(&outputs->files[file]);
    *outputs = (struct outputs){0};
    return written;
}

#include "app/run/journal.h"

#include "app/settings/builtin.h"
#include "app/settings/recorder.h"
#include "audio/wav_file.h"

#include <sys/stat.h>
#include <unistd.h>

/* Of motion between two hashes in a recording: how closely a divergence is placed. */
enum { TICKS_PER_CHECK = 200 };

static const char *const option_of[JOURNAL_FILES] = {"--trace", "--wav", "--record"};

static const char *path_of(const struct settings *settings, enum journal_file file)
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
static bool is_distinct(const struct settings *settings, enum journal_file file,
                        struct problem *problem)
{
    const char *path = path_of(settings, file);
    if (file != JOURNAL_RECORDING && output_same_file(path, scene_file(settings)))
        return problem_set(problem, "%s %s: that is the scene being played; name another file",
                           option_of[file], path);
    for (enum journal_file earlier = 0; earlier < file; earlier++)
        if (output_same_file(path, path_of(settings, earlier)))
            return problem_set(problem, "%s %s: %s writes there too; name another file",
                               option_of[file], path, option_of[earlier]);
    return true;
}

static enum outcome open_file(struct journal *journal, const struct settings *settings,
                              enum journal_file file, struct problem *problem)
{
    const char *path = path_of(settings, file);
    struct output *output = &journal->outputs[file];
    if (path == NULL)
        return OUTCOME_DONE;
    if (!is_distinct(settings, file, problem))
        return OUTCOME_BAD_USAGE;
    const int fd = output_open(output, path, problem);
    if (fd < 0)
        return OUTCOME_FAILED;
    if (file == JOURNAL_WAV ? isatty(fd) : settings->mode == MODE_SCREEN && is_own_terminal(fd)) {
        close(fd);
        problem_set(problem, "%s %s: that would garble the terminal; name a file or use a pipe",
                    option_of[file], path);
        return OUTCOME_BAD_USAGE;
    }
    /* A replay that is stopped early would otherwise cut its own recording short. */
    output->keeps_old = output_same_file(path, scene_file(settings));

    if (file == JOURNAL_WAV)
        journal->wav = wav_file_open(fd, output->name);
    else if (file == JOURNAL_RECORDING)
        journal->recorder = recorder_open(fd, output->name, settings);
    else if (!trace_open(&journal->trace, fd, output->name, problem))
        return OUTCOME_FAILED;
    return OUTCOME_DONE;
}

enum outcome journal_open(struct journal *journal, const struct settings *settings,
                          const struct game *game, struct problem *problem)
{
    *journal =
        (struct journal){.trace_every = settings->trace_every, .trace_rest = settings->trace_rest};
    for (enum journal_file file = 0; file < JOURNAL_FILES; file++) {
        const enum outcome outcome = open_file(journal, settings, file, problem);
        if (outcome != OUTCOME_DONE)
            return outcome;
    }
    const bool noted = journal->trace.file == NULL || trace_tick(&journal->trace, game, problem);
    return noted ? OUTCOME_DONE : OUTCOME_FAILED;
}

bool journal_commit(struct journal *journal, struct problem *problem)
{
    if (!journal_flush(journal, problem))
        return false;
    for (enum journal_file file = 0; file < JOURNAL_FILES; file++)
        if (!output_commit(&journal->outputs[file], problem))
            return false;
    return true;
}

void journal_command(struct journal *journal, const struct game *game,
                     const struct command *command)
{
    /* A replay's own checks may be wrong; a new recording gets fresh ones. */
    if (journal->recorder != NULL && command->kind != COMMAND_CHECK)
        recorder_note(journal->recorder, game->tick, command);
}

bool journal_click(struct journal *journal, const struct game *game,
                   const struct click_style *style, const struct impact *impact,
                   struct problem *problem)
{
    if (journal->wav == NULL)
        return true;
    const struct click click = click_from_impact(style, &game->world, impact);
    return wav_file_click(journal->wav, &click, game->time_us, problem);
}

static void note_check(struct journal *journal, const struct game *game)
{
    journal->ticks_unchecked = 0;
    if (journal->recorder == NULL || (game->world.ball_count == 1 && game->world.peg_count == 0))
        return;
    const struct command check = {.kind = COMMAND_CHECK, .hash = world_hash(&game->world)};
    recorder_note(journal->recorder, game->tick, &check);
}

bool journal_tick(struct journal *journal, const struct game *game, struct problem *problem)
{
    if (game->moved && ++journal->ticks_unchecked == TICKS_PER_CHECK)
        note_check(journal, game);
    if (journal->recorder != NULL && !recorder_flush(journal->recorder, problem))
        return false;
    const bool traced = journal->trace.file != NULL && (game->moved || journal->trace_rest) &&
                        game->tick % journal->trace_every == 0;
    return !traced || trace_tick(&journal->trace, game, problem);
}

uint64_t journal_next_tick(const struct journal *journal, const struct game *game)
{
    if (journal->trace.file == NULL || !journal->trace_rest)
        return UINT64_MAX;
    return game->tick - game->tick % journal->trace_every + journal->trace_every;
}

bool journal_flush(struct journal *journal, struct problem *problem)
{
    return (journal->recorder == NULL || recorder_flush(journal->recorder, problem)) &&
           (journal->trace.file == NULL || trace_flush(&journal->trace, problem));
}

bool journal_close(struct journal *journal, const struct game *game, struct problem *problem)
{
    bool written = true;
    if (journal->ticks_unchecked > 0)
        note_check(journal, game);
    if (journal->recorder != NULL)
        written &= recorder_close(journal->recorder, game->tick, problem);
    if (journal->wav != NULL)
        written &= wav_file_close(journal->wav, game->time_us, problem);
    if (journal->trace.file != NULL)
        written &= trace_close(&journal->trace, problem);
    for (enum journal_file file = 0; file < JOURNAL_FILES; file++)
        output_end(&journal->outputs[file]);
    *journal = (struct journal){0};
    return written;
}

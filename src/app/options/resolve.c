#include "app/options/resolve.h"

#include "app/options/fit.h"
#include "base/memory.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#define KICKS_PER_THRUST 100.0F

/* An unhurried slant, whose path takes long to repeat. */
static const struct point screensaver_px_per_ms = {0.26F, 0.174F};

static enum source source_of(const struct unresolved *unresolved, const char *option)
{
    return unresolved_origin(unresolved, option).source;
}

static bool moves_by_itself(const struct setup *setup)
{
    for (size_t i = 0; i < setup->ball_count; i++)
        if (setup->balls[i].dx != 0 || setup->balls[i].dy != 0)
            return true;
    const bool scatters = setup->scatter_total > setup->ball_count + 1 && setup->scatter_speed > 0;
    return scatters || setup->velocity.x != 0 || setup->velocity.y != 0 ||
           setup->rules.gravity != 0 || setup->script_length > 0;
}

static void resolve_screensaver(struct unresolved *unresolved)
{
    struct settings *settings = &unresolved->values.settings;
    struct setup *setup = &settings->setup;
    settings->look.status = false;
    settings->sound.mode = AUDIO_NONE;
    settings->mouse = false;
    if (settings->is_recording)
        return;
    const bool is_still = !moves_by_itself(setup);
    /* A scene's friction stands only as a part of its own motion. */
    if (source_of(unresolved, "friction") < (is_still ? SOURCE_COMMAND_LINE : SOURCE_SCENE))
        setup->rules.friction = 1;
    if (is_still)
        setup->velocity = (struct point){screensaver_px_per_ms.x * setup->tick_ms,
                                         screensaver_px_per_ms.y * setup->tick_ms};
}

static void resolve_defaults(struct unresolved *unresolved)
{
    struct settings *settings = &unresolved->values.settings;
    struct setup *setup = &settings->setup;
    if (source_of(unresolved, "thrust") == SOURCE_DEFAULT)
        setup->thrust = setup->speed / KICKS_PER_THRUST;
    if (source_of(unresolved, "mouse") == SOURCE_DEFAULT)
        settings->mouse = setup->ball_count > 0 || setup->scatter_total > 1 || setup->peg_count > 0;
    if (source_of(unresolved, "trace-rest") == SOURCE_DEFAULT)
        settings->trace_rest = settings->mode == MODE_HEADLESS;
    settings->ticks_from_scene = source_of(unresolved, "ticks") == SOURCE_SCENE;
    settings->terminal.legacy_keys = unresolved->values.keys == KEYS_LEGACY;
    if (settings->screensaver)
        resolve_screensaver(unresolved);
}

static bool check_outputs(const struct unresolved *unresolved, struct error *error)
{
    const struct settings *settings = &unresolved->values.settings;
    const struct {
        const char *option, *path;
    } outputs[] = {{"trace", settings->trace_path},
                   {"wav", settings->wav_path},
                   {"record", settings->record_path}};
    bool standard_output_taken = false;
    for (size_t i = 0; i < COUNT_OF(outputs); i++) {
        if (outputs[i].path == NULL)
            continue;
        const bool is_standard_output = strcmp(outputs[i].path, "-") == 0;
        const char *why = NULL;
        if (settings->mode != MODE_SCREEN && settings->mode != MODE_HEADLESS)
            why = "there is a run to save only on screen or with --headless";
        else if (is_standard_output && settings->mode == MODE_SCREEN)
            why = "the screen is on standard output; name a file, or add --headless";
        else if (is_standard_output && standard_output_taken)
            why = "only one of --trace, --wav and --record can go to standard output";
        if (why != NULL)
            return unresolved_refuse(unresolved, unresolved_origin(unresolved, outputs[i].option),
                                     outputs[i].option, outputs[i].path, why, error);
        standard_output_taken = standard_output_taken || is_standard_output;
    }
    return true;
}

/* A counting sort on one byte of the tick, which keeps the order of equals. */
static void sort_by_byte(const struct timed_command *from, struct timed_command *to, size_t count,
                         unsigned shift)
{
    size_t starts[UCHAR_MAX + 2] = {0};
    for (size_t i = 0; i < count; i++)
        starts[(from[i].tick >> shift & UCHAR_MAX) + 1]++;
    for (size_t byte = 1; byte < COUNT_OF(starts); byte++)
        starts[byte] += starts[byte - 1];
    for (size_t i = 0; i < count; i++)
        to[starts[from[i].tick >> shift & UCHAR_MAX]++] = from[i];
}

static void sort_script(struct setup *setup)
{
    uint64_t latest = 0;
    bool is_sorted = true;
    for (size_t i = 0; i < setup->script_length; i++) {
        if (setup->script[i].tick < latest)
            is_sorted = false;
        else
            latest = setup->script[i].tick;
    }
    if (is_sorted)
        return;
    struct timed_command *spare = memory_resize(NULL, setup->script_length, sizeof *spare);
    for (unsigned shift = 0; latest > 0; shift += CHAR_BIT, latest >>= CHAR_BIT) {
        struct timed_command *sorted = spare;
        sort_by_byte(setup->script, sorted, setup->script_length, shift);
        spare = setup->script;
        setup->script = sorted;
    }
    free(spare);
}

bool resolve(struct unresolved *unresolved, struct error *error)
{
    resolve_defaults(unresolved);
    sort_script(&unresolved->values.settings.setup);
    return check_outputs(unresolved, error) && fit_check(unresolved, error);
}

#include "app/headless.h"

#include "app/run/run.h"
#include "base/memory.h"

#include <inttypes.h>
#include <signal.h>
#include <stdio.h>

/* A world without losses never comes to rest. */
#define DEFAULT_MAX_TICKS UINT64_C(100000)

static volatile sig_atomic_t stop_signal;

static void note_signal(int number)
{
    stop_signal = number;
}

/* So that an interrupted run completes its files. A second signal ends it at once. */
static void catch_stop_signals(void)
{
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        struct sigaction action;
        if (sigaction(numbers[i], NULL, &action) != 0 || action.sa_handler == SIG_IGN)
            continue;
        action.sa_handler = note_signal;
        action.sa_flags = (int)SA_RESETHAND;
        sigaction(numbers[i], &action, NULL);
    }
}

/* A recording that was cut short has lost its length, but still plays to its last input. */
static uint64_t tick_limit(const struct settings *settings)
{
    const struct setup *setup = &settings->setup;
    if (settings->ticks != TICKS_UNLIMITED)
        return settings->ticks;
    if (!settings->is_recording || setup->script_length == 0)
        return DEFAULT_MAX_TICKS;
    const uint64_t last_input = setup->script[setup->script_length - 1].tick;
    return last_input < DEFAULT_MAX_TICKS ? DEFAULT_MAX_TICKS : last_input + DEFAULT_MAX_TICKS;
}

static bool run_to_end(struct run *run, struct error *error)
{
    const uint64_t limit = tick_limit(run->settings);
    while (stop_signal == 0 && !run_is_over(run)) {
        run_play_script(run);
        if (game_at_rest(&run->game) && run_next_event(run) == TICKS_UNLIMITED)
            break;
        if (run->game.tick >= limit) {
            fprintf(stderr,
                    "happyball: not at rest after %" PRIu64 " ticks; --ticks N runs for longer\n",
                    limit);
            break;
        }
        if (!run_advance(run, limit, error))
            return false;
    }
    return true;
}

enum outcome headless_run(const struct settings *settings, struct error *error)
{
    struct run run;
    enum outcome outcome = run_open(&run, settings, error);
    catch_stop_signals();
    if (outcome == OUTCOME_DONE &&
        !(outputs_commit(&run.outputs, error) && run_to_end(&run, error)))
        outcome = OUTCOME_FAILED;
    outcome = run_close(&run, outcome, error);
    if (stop_signal != 0)
        raise(stop_signal);
    return outcome;
}

#include "app/run/misfit.h"

#include "scene/kinds.h"

#include <inttypes.h>
#include <stdio.h>

void misfit_explain(const struct settings *settings, const struct misfit *misfit,
                    struct error *error)
{
    const struct setup *setup = &settings->setup;
    const char *balls = misfit->placed == 1 ? "ball" : "balls";
    const char *fit = misfit->placed == 1 ? "fits" : "fit";
    if (misfit->thing == setup->thing_count) {
        error_set(error,
                  "--balls %" PRIu32 ": only %zu %s of radius %g %s in a world of %gx%g; "
                  "ask for fewer, a smaller --radius or a larger --world",
                  setup->scatter_total, misfit->placed, balls, (double)setup->radius, fit,
                  (double)setup->rules.width, (double)setup->rules.height);
        return;
    }
    const float radius = setup->things[misfit->thing].radius;
    struct error why;
    error_set(&why,
              "only %zu %s of radius %g %s there, clear of everything else; "
              "ask for fewer, a smaller radius or a larger rectangle",
              misfit->placed, balls, (double)(radius > 0 ? radius : setup->radius), fit);
    settings_refuse_thing(settings, misfit->thing, why.text, error);
}

static bool find_misfit(const struct setup *setup, struct misfit *misfit)
{
    if (setup->filled_balls == 0 && setup->scatter_total <= 1)
        return false;
    struct game game = {0};
    const bool fits = game_load(&game, setup);
    *misfit = game.misfit;
    game_free(&game);
    return !fits;
}

bool misfit_refuse(struct settings *settings, struct error *error)
{
    struct misfit misfit;
    if (!find_misfit(&settings->setup, &misfit))
        return false;
    misfit_explain(settings, &misfit, error);
    settings_free(settings);
    return true;
}

void misfit_trim(struct setup *setup)
{
    struct misfit misfit;
    while (find_misfit(setup, &misfit)) {
        if (misfit.thing == setup->thing_count) {
            setup->scatter_total = misfit.placed > 1 ? (uint32_t)misfit.placed : 1;
        } else if (misfit.placed == 0) {
            setup_remove(setup, misfit.thing, 1);
        } else {
            setup->filled_balls -= setup->things[misfit.thing].count - misfit.placed;
            setup->things[misfit.thing].count = (uint32_t)misfit.placed;
        }
    }
}

void misfit_notify(struct run *run, const struct thing *thing, size_t balls_before)
{
    const struct world *world = &run->game.world;
    const bool adds_balls = thing->kind == THING_BALL || thing->kind == THING_FILL;
    const struct kind *limited = &kinds[adds_balls ? THING_BALL : thing->kind];
    char why[sizeof run->notice / 2] = "there is no more room";
    if (!adds_balls || world->ball_count == limited->limit)
        snprintf(why, sizeof why, "the limit is %zu %ss", limited->limit, limited->name);
    else if (world->next_number == UINT32_MAX)
        snprintf(why, sizeof why, "every ball number has been used");
    else if (thing->kind == THING_BALL)
        snprintf(why, sizeof why, "it is wider than the world");

    if (thing->kind == THING_FILL)
        snprintf(run->notice, sizeof run->notice, "only %" PRIu32 " of %" PRIu32 " balls added: %s",
                 (uint32_t)(world->ball_count - balls_before), thing->count, why);
    else
        snprintf(run->notice, sizeof run->notice, "%.20s not added: %s", kinds[thing->kind].name,
                 why);
}

#include "app/run/misfit.h"

#include "scene/kinds.h"

#include <inttypes.h>
#include <stdio.h>

void misfit_explain(const struct run *run, struct error *error)
{
    const struct setup *setup = &run->settings->setup;
    const struct misfit *misfit = &run->game.misfit;
    if (misfit->thing == setup->thing_count) {
        error_set(error,
                  "--balls %" PRIu32 ": only %zu balls of radius %g fit in a world of %gx%g; "
                  "ask for fewer, a smaller --radius or a larger --world",
                  setup->scatter_total, misfit->placed, (double)setup->radius,
                  (double)setup->rules.width, (double)setup->rules.height);
        return;
    }
    const float radius = setup->things[misfit->thing].radius;
    struct error why;
    error_set(&why,
              "only %zu balls of radius %g fit there, clear of everything else; "
              "ask for fewer, a smaller radius or a larger rectangle",
              misfit->placed, (double)(radius > 0 ? radius : setup->radius));
    settings_refuse_thing(run->settings, misfit->thing, why.text, error);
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

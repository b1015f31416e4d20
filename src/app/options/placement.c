#include "app/options/placement.h"

#include "app/options/value.h"
#include "scene/fit.h"

#include <math.h>

/* Returns the option at fault, or NULL. */
static const char *check_player(const struct unresolved *unresolved, struct message *why)
{
    const struct setup *setup = &unresolved->values.settings.setup;
    const bool scatters = setup->scatter_total > 1;
    if ((!setup->no_player || scatters) && !fit_size(&setup->rules, setup->radius, why))
        return unresolved_origin(unresolved, "world").source >
                       unresolved_origin(unresolved, "radius").source
                   ? "world"
                   : "radius";
    if (setup->no_player || unresolved_origin(unresolved, "position").source == SOURCE_DEFAULT)
        return NULL;
    return fit_place(&setup->rules, setup->position, setup->radius, why) ? NULL : "position";
}

/* Returns the first that does not fit, or their count. */
static size_t check_things(const struct setup *setup, struct message *why)
{
    size_t i = 0;
    while (i < setup->thing_count && fit_in_world(setup, &setup->things[i], why))
        i++;
    return i;
}

static void extend(struct point *size, struct point place)
{
    size->x = fminf(fmaxf(size->x, ceilf(place.x)), WORLD_MAX_SIDE_PX);
    size->y = fminf(fmaxf(size->y, ceilf(place.y)), WORLD_MAX_SIDE_PX);
}

/* `fit` has the default size, unless the things need more: it then starts from the scene's own. */
static void size_to_fit(struct unresolved *unresolved)
{
    struct settings *settings = &unresolved->values.settings;
    struct setup *setup = &settings->setup;
    struct point extent = {0, 0};
    if (unresolved_origin(unresolved, "position").source != SOURCE_DEFAULT)
        extend(&extent, (struct point){setup->position.x + setup->radius,
                                       setup->position.y + setup->radius});
    struct message why = {0};
    bool fits =
        check_player(unresolved, &why) == NULL && check_things(setup, &why) == setup->thing_count;
    for (size_t i = 0; i < setup->thing_count; i++) {
        const struct point far = fit_extent(setup, &setup->things[i]);
        extend(&extent, far);
        if (setup->things[i].kind != THING_PEG)
            fits = fits && far.x <= setup->rules.width && far.y <= setup->rules.height;
    }
    if (!fits) {
        extend(&extent, unresolved->values.named_size);
        setup->rules.width = extent.x;
        setup->rules.height = extent.y;
    }
    settings->least_fit_width = extent.x;
}

bool placement_check(struct unresolved *unresolved, struct error *error)
{
    struct settings *settings = &unresolved->values.settings;
    struct setup *setup = &settings->setup;
    if (settings->world_fit)
        size_to_fit(unresolved);
    struct message why = {0};
    const char *option = check_player(unresolved, &why);
    if (option != NULL) {
        struct message value = {0};
        value_write(options_find(option).row, settings, SPACING_TIGHT, &value);
        return origin_refuse(unresolved_origin(unresolved, option), option, value.text, why.text,
                             error);
    }
    if (unresolved_origin(unresolved, "position").source == SOURCE_DEFAULT)
        setup->position = fit_inside(&setup->rules, setup->position, setup->radius);
    const size_t misfit = check_things(setup, &why);
    return misfit == setup->thing_count || settings_refuse_thing(settings, misfit, why.text, error);
}

#include "app/options/fit.h"

#include "app/options/value.h"
#include "scene/kinds.h"
#include "scene/number.h"
#include "sim/motion.h"

#include <math.h>

#define TEXT(number) number_text(number).text

static struct point moved_inside(const struct world_rules *rules, struct point place, float radius)
{
    return (struct point){motion_clamp(place.x, radius, rules->width - radius),
                          motion_clamp(place.y, radius, rules->height - radius)};
}

static bool check_size(const struct world_rules *rules, float radius, struct message *why)
{
    const float largest = fminf(rules->width, rules->height) / 2;
    if (radius <= largest)
        return true;
    message_add(why,
                "a ball of radius %s does not fit a world of %sx%s; the radius can be up to %s, "
                "or each side from %s",
                TEXT(radius), TEXT(rules->width), TEXT(rules->height), TEXT(largest),
                TEXT(2 * radius));
    return false;
}

static bool check_place(const struct world_rules *rules, struct point place, float radius,
                        struct message *why)
{
    const struct point inside = moved_inside(rules, place, radius);
    if (inside.x == place.x && inside.y == place.y)
        return true;
    message_add(why,
                "a ball of radius %s does not fit there in a world of %sx%s; X must be from %s "
                "to %s and Y from %s to %s",
                TEXT(radius), TEXT(rules->width), TEXT(rules->height), TEXT(radius),
                TEXT(rules->width - radius), TEXT(radius), TEXT(rules->height - radius));
    return false;
}

static bool check_first_ball(struct unresolved *unresolved, struct error *error)
{
    struct setup *setup = &unresolved->values.settings.setup;
    struct message why = {0};
    const bool world_came_later = unresolved_origin(unresolved, "world").source >
                                  unresolved_origin(unresolved, "radius").source;
    const char *option = world_came_later ? "world" : "radius";
    if (check_size(&setup->rules, setup->radius, &why)) {
        option = "position";
        if (unresolved_origin(unresolved, option).source == SOURCE_DEFAULT)
            setup->position = moved_inside(&setup->rules, setup->position, setup->radius);
        if (check_place(&setup->rules, setup->position, setup->radius, &why))
            return true;
    }
    struct message value = {0};
    value_write(options_find(option).row, &unresolved->values.settings, &value);
    return unresolved_refuse(unresolved, unresolved_origin(unresolved, option), option, value.text,
                             why.text, error);
}

static bool check_thing(const struct setup *setup, const struct thing *thing, struct message *why)
{
    const struct point place = {thing->x, thing->y};
    const float radius = thing->radius > 0 ? thing->radius : setup->radius;
    if (thing->kind == THING_BALL)
        return check_size(&setup->rules, radius, why) &&
               check_place(&setup->rules, place, radius, why);
    /* A peg may stand out of a wall or round off a corner, but one wholly outside is a mistake. */
    const struct point nearest = moved_inside(&setup->rules, place, 0);
    if (hypotf(place.x - nearest.x, place.y - nearest.y) < radius)
        return true;
    message_add(why, "some of a peg must be inside the world of %sx%s", TEXT(setup->rules.width),
                TEXT(setup->rules.height));
    return false;
}

bool fit_check(struct unresolved *unresolved, struct error *error)
{
    if (!check_first_ball(unresolved, error))
        return false;
    const struct setup *setup = &unresolved->values.settings.setup;
    struct message why = {0};
    for (size_t i = 0; i < setup->thing_count; i++) {
        const struct thing *thing = &setup->things[i];
        if (check_thing(setup, thing, &why))
            continue;
        struct message value = {0};
        syntax_write(kinds[thing->kind].syntax, thing, &value);
        return unresolved_refuse(unresolved, unresolved->thing_origins[i], kinds[thing->kind].name,
                                 value.text, why.text, error);
    }
    return true;
}

#include "sim/contacts.h"

#include "base/memory.h"
#include "sim/random.h"

#include <stdlib.h>
#include <string.h>

enum { BURYING_OVERLAPS = 5 };

static void list_resize(struct contact_list *list, size_t old_balls, size_t balls)
{
    list->firsts = memory_resize(list->firsts, balls, sizeof *list->firsts);
    memset(&list->firsts[old_balls], 0, (balls - old_balls) * sizeof *list->firsts);
}

void contacts_resize(struct contacts *contacts, size_t old_balls, size_t balls)
{
    list_resize(&contacts->now, old_balls, balls);
    list_resize(&contacts->before, old_balls, balls);
}

void contacts_free(struct contacts *contacts)
{
    free(contacts->now.items);
    free(contacts->now.firsts);
    free(contacts->before.items);
    free(contacts->before.firsts);
}

void contacts_begin_slice(struct contacts *contacts)
{
    const struct contact_list spare = contacts->before;
    contacts->before = contacts->now;
    contacts->now = spare;
    contacts->now.count = 0;
}

static const struct contact *list_find(const struct contact_list *list, uint32_t ball,
                                       uint32_t partner)
{
    for (size_t i = list->firsts[ball]; i < list->count && list->items[i].ball == ball; i++)
        if (list->items[i].partner == partner)
            return &list->items[i];
    return NULL;
}

/* Starting from the last answer is what lets a few passes carry the weight of a deep pile. */
static double push_before(const struct contacts *contacts, uint32_t ball, uint32_t partner)
{
    const struct contact *before = list_find(&contacts->before, ball, partner);
    if (before == NULL && partner < PARTNER_PEG)
        before = list_find(&contacts->before, partner, ball);
    return before != NULL ? before->push : 0;
}

/* A ball with no room for more keeps its closest contacts. */
static void add(struct contacts *contacts, uint32_t ball, uint32_t partner, struct vector normal,
                double gap)
{
    struct contact_list *list = &contacts->now;
    const struct contact added = {ball, partner, normal, gap, push_before(contacts, ball, partner)};
    if (list->count - contacts->ball_first < CONTACTS_PER_BALL) {
        list->firsts[ball] = (uint32_t)contacts->ball_first;
        list->items =
            memory_reserve(list->items, &list->capacity, list->count + 1, sizeof *list->items);
        list->items[list->count++] = added;
        return;
    }
    struct contact *widest = &list->items[contacts->ball_first];
    for (size_t i = contacts->ball_first; i < list->count; i++)
        if (list->items[i].gap > widest->gap)
            widest = &list->items[i];
    if (gap < widest->gap)
        *widest = added;
}

void contacts_begin_ball(struct contacts *contacts, const struct slice *slice, uint32_t ball)
{
    const struct body *body = &slice->balls[ball];
    contacts->ball_first = contacts->now.count;
    contacts->ball_deep = 0;
    if (!slice_is_near_wall(slice, body, body->origin))
        return;
    for (enum wall wall = 0; wall < WALL_COUNT; wall++) {
        const double gap = slice_wall_gap(slice, body, wall);
        if (gap >= BODY_MARGIN_RADII * body->radius)
            continue;
        const struct vector normal = slice_wall_normal(wall);
        const double resting = slice_resting_speed(slice, body, NULL, normal);
        if (resting > 0 && vector_dot(slice_velocity(slice, body, 0), normal) <= resting)
            add(contacts, ball, PARTNER_WALL + wall, normal, gap);
    }
}

void contacts_consider(struct contacts *contacts, const struct slice *slice, uint32_t ball,
                       uint32_t partner)
{
    struct body *a = &slice->balls[ball];
    const struct body *b = slice_body(slice, partner);
    const struct vector apart = vector_minus(b->origin, a->origin);
    const double smaller = lesser(a->radius, b->radius), touching = a->radius + b->radius;
    const double near = touching + BODY_MARGIN_RADII * smaller;
    if (vector_dot(apart, apart) >= near * near)
        return;

    const double distance = vector_length(apart), gap = distance - touching;
    const struct vector normal = distance > 0 ? vector_scaled(apart, 1 / distance)
                                              : random_direction((uint64_t)ball << 32 | partner);
    if (gap < -BODY_DEEP_RADII * smaller) {
        add(contacts, ball, partner, normal, gap);
        a->buried = partner < PARTNER_PEG && ++contacts->ball_deep >= BURYING_OVERLAPS;
        return;
    }
    const double rounding = (vector_extent(a->origin) + touching) * 0x1p-21;
    const double resting = slice_resting_speed(slice, a, b, normal);
    if ((resting > 0 || gap < -rounding) && slice_closing(slice, a, b, normal, 0) <= resting)
        add(contacts, ball, partner, normal, gap);
}

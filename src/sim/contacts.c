#include "sim/contacts.h"

#include "base/memory.h"
#include "sim/random.h"

#include <stdlib.h>
#include <string.h>

enum { CONTACTS_PER_BALL = 10, BURYING_OVERLAPS = 5 };

static void list_resize(struct contact_list *list, size_t old_balls, size_t balls)
{
    list->chains = memory_resize(list->chains, balls, sizeof *list->chains);
    memset(&list->chains[old_balls], 0, (balls - old_balls) * sizeof *list->chains);
}

void contacts_resize(struct contacts *contacts, size_t old_balls, size_t balls)
{
    list_resize(&contacts->now, old_balls, balls);
    list_resize(&contacts->before, old_balls, balls);
}

void contacts_free(struct contacts *contacts)
{
    free(contacts->now.items);
    free(contacts->now.chains);
    free(contacts->before.items);
    free(contacts->before.chains);
}

void contacts_begin_slice(struct contacts *contacts)
{
    struct contact_list spare = contacts->before;
    for (size_t i = 0; i < spare.count; i++)
        spare.chains[spare.items[i].ball] = (struct contact_chain){0};
    spare.count = 0;
    contacts->before = contacts->now;
    contacts->now = spare;
}

/* Starting from the last answer is what lets a few passes carry the weight of a deep pile. */
static float push_before(const struct contact_list *before, uint32_t ball, uint32_t partner)
{
    for (uint32_t link = before->chains[ball].first; link != 0; link = before->items[link - 1].next)
        if (before->items[link - 1].partner == partner)
            return before->items[link - 1].push;
    return 0;
}

/* A ball with no room for more keeps its closest contacts. */
static void replace_widest(struct contact_list *list, struct contact added)
{
    struct contact *widest = &list->items[list->chains[added.ball].first - 1];
    for (uint32_t link = widest->next; link != 0; link = list->items[link - 1].next)
        if (list->items[link - 1].gap > widest->gap)
            widest = &list->items[link - 1];
    added.next = widest->next;
    if (added.gap < widest->gap)
        *widest = added;
}

static void add(struct contacts *contacts, uint32_t ball, uint32_t partner, struct vector normal,
                double gap)
{
    struct contact_list *list = &contacts->now;
    struct contact_chain *chain = &list->chains[ball];
    const float push = push_before(&contacts->before, ball, partner);
    const struct contact added = {ball, partner, normal, (float)gap, push, chain->first, false};
    if (chain->length == CONTACTS_PER_BALL) {
        replace_widest(list, added);
        return;
    }
    if (list->count == list->capacity)
        list->items = memory_reserve(list->items, &list->capacity, list->count + 1, sizeof added);
    list->items[list->count++] = added;
    chain->first = (uint32_t)list->count;
    chain->length++;
}

void contacts_consider_walls(struct contacts *contacts, const struct slice *slice, uint32_t ball)
{
    const struct body *body = &slice->balls[ball];
    for (enum wall wall = 0; wall < WALL_COUNT; wall++) {
        const double gap = slice_wall_gap(slice, body, wall);
        if (gap >= BODY_MARGIN_RADII * body->radius)
            continue;
        const struct vector normal = slice_wall_normal(wall);
        const double resting = slice_wall_resting_speed(slice, body, wall);
        if (resting > 0 && vector_dot(slice_velocity(slice, body, 0), normal) <= resting)
            add(contacts, ball, PARTNER_WALL + wall, normal, gap);
    }
}

static void consider_close(struct contacts *contacts, const struct slice *slice, uint32_t ball,
                           uint32_t partner)
{
    struct body *a = &slice->balls[ball];
    const struct body *b = slice_body(slice, partner);
    const struct vector apart = vector_minus(b->origin, a->origin);
    const double touching = a->radius + b->radius;
    const double distance = vector_length(apart), gap = distance - touching;
    const struct vector normal = distance > 0 ? vector_scaled(apart, 1 / distance)
                                              : random_direction((uint64_t)ball << 32 | partner);
    if (gap < -slice_deep_overlap(a, b)) {
        add(contacts, ball, partner, normal, gap);
        if (partner < PARTNER_PEG)
            a->buried = ++contacts->now.chains[ball].deep >= BURYING_OVERLAPS;
        return;
    }
    const double resting = slice_resting_speed(slice, a, b, normal);
    if ((resting > 0 || gap < -body_rounding(a) - body_rounding(b)) &&
        slice_closing(slice, a, b, normal, 0) <= resting)
        add(contacts, ball, partner, normal, gap);
}

void contacts_consider(struct contacts *contacts, const struct slice *slice, uint32_t ball,
                       uint32_t partner)
{
    const struct body *a = &slice->balls[ball], *b = slice_body(slice, partner);
    const struct vector apart = vector_minus(b->origin, a->origin);
    const double near = a->radius + b->radius + BODY_MARGIN_RADII * lesser(a->radius, b->radius);
    if (vector_dot(apart, apart) >= near * near)
        return;
    if (partner >= PARTNER_PEG) {
        consider_close(contacts, slice, ball, partner);
    } else if (!a->buried && !b->buried) {
        const bool is_owner = a->radius != b->radius ? a->radius < b->radius : ball < partner;
        const uint32_t owner = is_owner ? ball : partner;
        consider_close(contacts, slice, owner, ball + partner - owner);
    }
}

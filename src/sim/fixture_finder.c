#include "sim/fixture_finder.h"

#include "base/memory.h"

#include <stdlib.h>

enum { MAX_NEIGHBOURS = 6 };

/* How much farther than the last one a new list looks, at first. */
#define LIST_GROWTH 1.25

/* More than the rounding of a distance, so that a list never hides what the tree would find. */
#define ROUNDING_PX 1e-6

/* No fixture but these reaches into the circle. */
struct neighbour_list {
    struct circle circle;
    uint32_t count;
    uint32_t ids[MAX_NEIGHBOURS];
};

struct search {
    struct fixture_finder *finder;
    const struct fixture_set *set;
    struct circle circle;
    size_t count;
    double nearest;
};

void fixture_finder_free(struct fixture_finder *finder)
{
    free(finder->clearings);
    free(finder->lists);
    free(finder->found);
}

void fixture_finder_reserve(struct fixture_finder *finder, size_t balls)
{
    if (balls > finder->capacity) {
        finder->lists =
            memory_reserve(finder->lists, &finder->capacity, balls, sizeof *finder->lists);
        finder->clearings =
            memory_resize(finder->clearings, finder->capacity, sizeof *finder->clearings);
    }
    for (; finder->count < balls; finder->count++) {
        finder->clearings[finder->count] = (struct circle){0};
        finder->lists[finder->count] = (struct neighbour_list){0};
    }
}

/* Returns the fixture's distance. */
static double consider(struct search *search, uint32_t id)
{
    struct fixture_finder *finder = search->finder;
    const double distance =
        fixture_distance(fixture_set_item(search->set, id), search->circle.centre);
    search->nearest = min(search->nearest, distance);
    if (distance <= search->circle.radius) {
        finder->found = memory_reserve(finder->found, &finder->found_capacity, search->count + 1,
                                       sizeof *finder->found);
        finder->found[search->count++] = id;
    }
    return distance;
}

/* A full list drops its farthest, and its circle shrinks to leave that one out. */
static void list_add(struct neighbour_list *list, double *distances, uint32_t id, double distance)
{
    size_t slot = list->count;
    if (slot == MAX_NEIGHBOURS) {
        slot = 0;
        for (size_t i = 1; i < MAX_NEIGHBOURS; i++)
            slot = distances[i] > distances[slot] ? i : slot;
        list->circle.radius = max(distance, distances[slot]);
        if (distance >= distances[slot])
            return;
    } else {
        list->count++;
    }
    list->ids[slot] = id;
    distances[slot] = distance;
}

static void search_tree(struct search *search, struct neighbour_list *list)
{
    const struct vector centre = search->circle.centre;
    const double reach = search->circle.radius;
    *list = (struct neighbour_list){
        .circle = {centre, max(LIST_GROWTH * list->circle.radius, 2 * reach)}};
    double distances[MAX_NEIGHBOURS] = {0};
    struct aabb_query query;
    aabb_query_start(&query, &search->set->tree, aabb_around(centre, centre, list->circle.radius));
    for (uint32_t id = 0; aabb_query_next(&query, &id);) {
        if (fixture_id_kind(id) > FIXTURE_DRAIN)
            continue;
        const double distance = consider(search, id);
        if (distance < list->circle.radius) {
            list_add(list, distances, id, distance);
            query.box = aabb_around(centre, centre, max(list->circle.radius, reach));
        }
    }
    list->circle.radius -= ROUNDING_PX;
}

static int compare_ids(const void *first, const void *second)
{
    const uint32_t a = *(const uint32_t *)first, b = *(const uint32_t *)second;
    return (a > b) - (a < b);
}

size_t fixture_finder_search(struct fixture_finder *finder, const struct fixture_set *set,
                             uint32_t ball, struct circle circle)
{
    if (fixture_finder_is_clear(finder, ball, circle))
        return 0;
    struct neighbour_list *list = &finder->lists[ball];
    struct search search = {finder, set, circle, 0, HUGE_VAL};
    if (circle_holds(&list->circle, circle)) {
        for (size_t i = 0; i < list->count; i++)
            consider(&search, list->ids[i]);
    } else {
        search_tree(&search, list);
    }
    const double listed =
        list->circle.radius - vector_length(vector_minus(circle.centre, list->circle.centre));
    finder->clearings[ball] =
        (struct circle){circle.centre, min(search.nearest, listed) - ROUNDING_PX};
    if (search.count > 1)
        qsort(finder->found, search.count, sizeof *finder->found, compare_ids);
    return search.count;
}

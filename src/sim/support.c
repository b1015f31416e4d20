#include "sim/support.h"

#include "base/memory.h"

#include <stdlib.h>

enum { SUBSTEPS = 4 };

/* The spring swings once in a slice. Any stiffer, and a pile trembles for ever. */
#define SPRING_RADIANS_PER_SUBSTEP (2 * 3.14159265358979323846 / SUBSTEPS)
#define SPRING_DAMPING_RATIO 10.0

/* The spring answers for this much overlap. The rest is undone by moves that leave no speed. */
#define SPRING_TRAVEL_RADII 0.1
#define PARTING_RADII_PER_TICK 0.04
#define PARTING_MOST_RADII 0.2

/* No ball counts as lighter than this beside the heaviest, which would else sink through it. */
#define TOP_MASS_RATIO 16.0

struct mover {
    struct vector velocity;
    struct vector shift; /* since the start of the slice */
    struct vector parting;
    uint32_t ball;
    bool is_held;
};

/* A contact, ready for the inner loop. */
struct link {
    struct mover *a, *b;
    struct vector normal;
    double share_a, share_b; /* of a push */
    double gap;
    double travel;
    double push;
    double pushed; /* above 0 if it has acted at all */
    struct contact *contact;
};

struct spring {
    double rate; /* the speed of recovery for each pixel of overlap */
    double give; /* the share of its push that it lets go in a pass */
};

void support_resize(struct support *support, const struct body *balls, size_t count)
{
    free(support->mover_of);
    support->mover_of = memory_zeroed(count, sizeof *support->mover_of);
    support->movers = memory_resize(support->movers, count + 1, sizeof *support->movers);
    support->moved = memory_resize(support->moved, count, sizeof *support->moved);
    support->top_inverse_mass = HUGE_VAL;
    for (size_t i = 0; i < count; i++)
        support->top_inverse_mass =
            lesser(support->top_inverse_mass, TOP_MASS_RATIO * balls[i].inverse_mass);
}

void support_free(struct support *support)
{
    free(support->movers);
    free(support->mover_of);
    free(support->links);
    free(support->moved);
}

static struct mover *mover_for(struct support *support, const struct slice *slice, uint32_t partner)
{
    if (partner >= PARTNER_PEG || slice->balls[partner].asleep)
        return support->movers;
    if (support->mover_of[partner] == 0) {
        support->mover_of[partner] = (uint32_t)support->mover_count;
        support->movers[support->mover_count++] = (struct mover){
            .velocity = slice_velocity(slice, &slice->balls[partner], 0), .ball = partner};
    }
    return &support->movers[support->mover_of[partner]];
}

static double mover_inverse_mass(const struct support *support, const struct slice *slice,
                                 const struct mover *mover)
{
    if (mover == support->movers)
        return 0;
    return lesser(slice->balls[mover->ball].inverse_mass, support->top_inverse_mass);
}

static double partner_radius(const struct slice *slice, const struct contact *contact)
{
    const uint32_t body = contact->partner < PARTNER_WALL ? contact->partner : contact->ball;
    return slice_body(slice, body)->radius;
}

static void add_link(struct support *support, const struct slice *slice, struct contact *contact)
{
    struct mover *a = mover_for(support, slice, contact->ball);
    struct mover *b = mover_for(support, slice, contact->partner);
    if (a == b)
        return;
    const double inverse_a = mover_inverse_mass(support, slice, a);
    const double share_a = inverse_a / (inverse_a + mover_inverse_mass(support, slice, b));
    const double radius =
        lesser(slice->balls[contact->ball].radius, partner_radius(slice, contact));
    support->links[support->link_count++] = (struct link){
        .a = a,
        .b = b,
        .normal = contact->normal,
        .share_a = share_a,
        .share_b = 1 - share_a,
        .gap = contact->gap,
        .travel = slice->gravity != 0 ? SPRING_TRAVEL_RADII * radius : 0,
        .push = contact->push,
        .contact = contact,
    };
}

static void link_apply(const struct link *link, struct vector *a, struct vector *b, double push)
{
    *a = vector_plus_scaled(*a, link->normal, -push * link->share_a);
    *b = vector_plus_scaled(*b, link->normal, push * link->share_b);
}

/* One Gauss-Seidel pass. An open contact lets its bodies approach just enough to close it. */
static void solve_links(struct support *support, struct spring spring, double substep)
{
    const double per_substep = 1 / substep;
    for (size_t i = 0; i < support->link_count; i++) {
        struct link *link = &support->links[i];
        struct mover *a = link->a, *b = link->b;
        const double gap = link->gap + vector_dot(vector_minus(b->shift, a->shift), link->normal);
        const double allowed =
            greater(gap, 0) * per_substep + greater(lesser(gap, 0), -link->travel) * spring.rate;
        const double kept = 1 - spring.give * (gap <= 0);
        const double closing = vector_dot(vector_minus(a->velocity, b->velocity), link->normal);
        const double push = greater(kept * (link->push - allowed + closing), 0);
        link_apply(link, &a->velocity, &b->velocity, push - link->push);
        link->push = push;
        link->pushed += push;
    }
}

static void run_substep(struct support *support, const struct slice *slice)
{
    const double substep = slice->duration / SUBSTEPS;
    const double damping = 2 * SPRING_DAMPING_RATIO + SPRING_RADIANS_PER_SUBSTEP;
    const struct spring soft = {SPRING_RADIANS_PER_SUBSTEP / (damping * substep),
                                1 / (1 + SPRING_RADIANS_PER_SUBSTEP * damping)};

    for (size_t i = 1; i < support->mover_count; i++)
        support->movers[i].velocity.y += slice->gravity * substep;
    for (size_t i = 0; i < support->link_count; i++) {
        const struct link *link = &support->links[i];
        link_apply(link, &link->a->velocity, &link->b->velocity, link->push);
    }
    solve_links(support, soft, substep);
    for (size_t i = 1; i < support->mover_count; i++) {
        struct mover *mover = &support->movers[i];
        mover->shift = vector_plus_scaled(mover->shift, mover->velocity, substep);
    }
    /* A rigid pass takes back the speed that the springs gave. */
    solve_links(support, (struct spring){0, 0}, substep);
}

/* False if there is nothing to undo. */
static bool link_part(const struct link *link, const struct slice *slice)
{
    const double excess = -link->gap - link->travel;
    if (excess <= 0)
        return false;
    const double radius =
        (slice->balls[link->contact->ball].radius + partner_radius(slice, link->contact)) / 2;
    const double wanted = lesser(excess, PARTING_RADII_PER_TICK * radius * slice->duration);
    const double given = vector_dot(vector_minus(link->b->parting, link->a->parting), link->normal);
    link_apply(link, &link->a->parting, &link->b->parting, greater(wanted - given, 0));
    return true;
}

/* A ball that no contact acted on keeps its exact free flight. */
static void finish_mover(struct support *support, const struct slice *slice,
                         const struct mover *mover)
{
    struct body *body = &slice->balls[mover->ball];
    support->mover_of[mover->ball] = 0;
    if (!mover->is_held)
        return;
    const double parting = vector_extent(mover->parting), most = PARTING_MOST_RADII * body->radius;
    const struct vector shift =
        vector_plus_scaled(mover->shift, mover->parting, parting > most ? most / parting : 1);
    body->path = vector_scaled(shift, 1 / slice->duration);
    body->velocity = mover->velocity;
    support->moved[support->moved_count++] = mover->ball;
}

void support_solve(struct support *support, const struct slice *slice,
                   struct contact_list *contacts)
{
    support->links = memory_reserve(support->links, &support->link_capacity, contacts->count,
                                    sizeof *support->links);
    support->movers[0] = (struct mover){0};
    support->mover_count = 1;
    support->link_count = support->moved_count = 0;
    for (size_t i = 0; i < contacts->count; i++)
        add_link(support, slice, &contacts->items[i]);

    for (int i = 0; i < SUBSTEPS; i++)
        run_substep(support, slice);
    for (size_t i = 0; i < support->link_count; i++) {
        const struct link *link = &support->links[i];
        link->contact->push = link->push;
        if (link_part(link, slice) || link->pushed > 0)
            link->a->is_held = link->b->is_held = true;
    }
    for (size_t i = 1; i < support->mover_count; i++)
        finish_mover(support, slice, &support->movers[i]);
}

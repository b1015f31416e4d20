#include "sim/support.h"

#include "base/memory.h"

#include <stdlib.h>

enum { SUBSTEPS = 4, COLOURS = 16 };

/* The spring swings once in a slice. Any stiffer, and a pile trembles for ever. */
#define SPRING_RADIANS_PER_SUBSTEP (2 * 3.14159265358979323846 / SUBSTEPS)
#define SPRING_DAMPING_RATIO 10.0

/* The spring answers for this much overlap. The rest is undone by moves that leave no speed. */
#define SPRING_TRAVEL_RADII 0.06
#define PARTING_RADII_PER_TICK 0.04
#define PARTING_MOST_RADII 0.2

/* No ball counts as lighter than this beside the heaviest, which would else sink through it. */
#define TOP_MASS_RATIO 16.0

struct mover {
    struct vector velocity;
    struct vector shift;  /* since the start of the slice */
    struct vector former; /* the velocity one substep ago, and later the shift before parting */
    double inverse_mass;
    uint32_t ball;
    uint16_t colours; /* a bit for each that its links have taken */
    bool is_held;
};

/* A contact, ready for the inner loop. */
struct link {
    struct vector normal;
    double share_a, share_b; /* of a push */
    double push;
    double first_gap;
    double allowed, kept; /* for the next soft pass */
    float travel;
    float pushed; /* above 0 if it has acted at all */
    uint16_t a, b;
    uint32_t contact;
};

struct spring {
    double rate; /* the speed of recovery for each pixel of overlap */
    double give; /* the share of its push that it lets go in a pass */
    double per_substep;
};

void support_resize(struct support *support, const struct body *balls, size_t count)
{
    free(support->mover_of);
    support->mover_of = memory_zeroed(count, sizeof *support->mover_of);
    support->movers = memory_resize(support->movers, count + 1, sizeof *support->movers);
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
    free(support->colours);
}

static uint32_t mover_for(struct support *support, const struct slice *slice, uint32_t partner)
{
    if (partner >= PARTNER_PEG)
        return 0;
    const struct body *ball = &slice->balls[partner];
    if (support->mover_of[partner] == 0 && !ball->asleep) {
        support->mover_of[partner] = (uint32_t)support->mover_count;
        support->movers[support->mover_count++] = (struct mover){
            .velocity = slice_velocity(slice, ball, 0),
            .inverse_mass = lesser(ball->inverse_mass, support->top_inverse_mass),
            .ball = partner,
        };
    }
    return support->mover_of[partner];
}

static double partner_radius(const struct slice *slice, const struct contact *contact)
{
    const uint32_t body = contact->partner < PARTNER_WALL ? contact->partner : contact->ball;
    return slice_body(slice, body)->radius;
}

/* The first colour that neither has yet; the last one takes all that are left over. */
static uint8_t take_colour(struct mover *a, struct mover *b)
{
    const unsigned taken = a->colours | b->colours;
    const unsigned bit = (~taken & (taken + 1)) & ((1U << (COLOURS - 1)) - 1);
    a->colours |= (uint16_t)bit;
    b->colours |= (uint16_t)bit;
    return (uint8_t)(bit == 0 ? COLOURS - 1 : __builtin_ctz(bit));
}

static struct spring soft_spring(const struct slice *slice)
{
    const double damping = 2 * SPRING_DAMPING_RATIO + SPRING_RADIANS_PER_SUBSTEP;
    return (struct spring){SPRING_RADIANS_PER_SUBSTEP / damping * SUBSTEPS / slice->duration,
                           1 / (1 + SPRING_RADIANS_PER_SUBSTEP * damping),
                           SUBSTEPS / slice->duration};
}

/* An open contact lets its bodies approach just enough to close it; a closed one pushes back. */
static inline void link_set_gap(struct link *link, const struct spring *spring, double gap)
{
    /* Beyond its travel it pushes back no faster, but still makes up for what its load lets go. */
    const double fastest = (double)link->travel * spring->rate + link->push * spring->give;
    link->allowed =
        greater(gap, 0) * spring->per_substep + greater(lesser(gap, 0) * spring->rate, -fastest);
    link->kept = 1 - spring->give * (gap <= 0);
}

/*
 * Links are sorted by colour, and those of one colour share no ball. The processor can then work
 * on several at once, where in order of place each would wait for the one before.
 */
static void make_links(struct support *support, const struct slice *slice,
                       const struct contact_list *contacts)
{
    size_t next[COLOURS + 1] = {0};
    struct mover *movers = support->movers;
    for (size_t i = 0; i < contacts->count; i++) {
        const uint32_t a = mover_for(support, slice, contacts->items[i].ball);
        const uint32_t b = mover_for(support, slice, contacts->items[i].partner);
        movers[0].colours = 0;
        support->colours[i] = a == b ? COLOURS : take_colour(&movers[a], &movers[b]);
        next[support->colours[i]]++;
    }
    support->link_count = 0;
    for (size_t colour = 0; colour < COLOURS; colour++) {
        const size_t count = next[colour];
        next[colour] = support->link_count;
        support->link_count += count;
    }

    const struct spring spring = soft_spring(slice);
    const double travel_radii = slice->gravity != 0 ? SPRING_TRAVEL_RADII : 0;
    for (size_t i = 0; i < contacts->count; i++) {
        if (support->colours[i] == COLOURS)
            continue;
        const struct contact *contact = &contacts->items[i];
        const uint32_t a = support->mover_of[contact->ball];
        const uint32_t b = contact->partner < PARTNER_PEG ? support->mover_of[contact->partner] : 0;
        const double share_a =
            movers[a].inverse_mass / (movers[a].inverse_mass + movers[b].inverse_mass);
        const double radius =
            lesser(slice->balls[contact->ball].radius, partner_radius(slice, contact));
        struct link *link = &support->links[next[support->colours[i]]++];
        *link = (struct link){
            .normal = contact->normal,
            .share_a = share_a,
            .share_b = 1 - share_a,
            .push = (double)contact->push * slice->duration,
            .first_gap = (double)contact->gap,
            .travel = (float)(travel_radii * radius),
            .a = (uint16_t)a,
            .b = (uint16_t)b,
            .contact = (uint32_t)i,
        };
        link_set_gap(link, &spring, link->first_gap);
    }
}

static inline void link_apply(const struct link *link, struct mover *movers, double push)
{
    const struct vector a =
        vector_plus_scaled(movers[link->a].velocity, link->normal, -push * link->share_a);
    const struct vector b =
        vector_plus_scaled(movers[link->b].velocity, link->normal, push * link->share_b);
    movers[link->a].velocity = a;
    movers[link->b].velocity = b;
}

/* Lets a link's bodies approach at no more than a given speed. A link never pulls. */
static inline void link_solve(struct link *link, struct mover *movers, double allowed, double kept)
{
    const double closing =
        vector_dot(vector_minus(movers[link->a].velocity, movers[link->b].velocity), link->normal);
    const double push = greater(kept * (link->push - allowed + closing), 0);
    link_apply(link, movers, push - link->push);
    link->push = push;
}

static void run_substep(struct support *support, const struct spring *shared, double substep)
{
    const struct spring spring = *shared;
    struct mover *movers = support->movers, *last_mover = movers + support->mover_count;
    struct link *last_link = support->links + support->link_count;
    for (struct link *link = support->links; link < last_link; link++) {
        link_solve(link, movers, link->allowed, link->kept);
        link->pushed += (float)link->push;
    }
    for (struct mover *mover = movers; mover < last_mover; mover++)
        mover->shift = vector_plus_scaled(mover->shift, mover->velocity, substep);

    /* A rigid pass takes back the speed that the springs gave. */
    for (struct link *link = support->links; link < last_link; link++) {
        const struct vector shift = vector_minus(movers[link->b].shift, movers[link->a].shift);
        const double gap = link->first_gap + vector_dot(shift, link->normal);
        link_solve(link, movers, greater(gap, 0) * spring.per_substep, 1);
        link_set_gap(link, &spring, gap);
    }
}

/* Each substep starts with gravity and the pushes found so far. */
static void run_substeps(struct support *support, const struct slice *slice)
{
    const struct spring spring = soft_spring(slice);
    const double substep = slice->duration / SUBSTEPS;
    struct mover *last_mover = support->movers + support->mover_count;
    for (struct mover *mover = support->movers + 1; mover < last_mover; mover++) {
        mover->former = mover->velocity;
        mover->velocity.y += slice->gravity * substep;
    }
    for (size_t i = 0; i < support->link_count; i++)
        link_apply(&support->links[i], support->movers, support->links[i].push);
    run_substep(support, &spring, substep);

    for (int i = 1; i < SUBSTEPS; i++) {
        /* Their sum is just what the last substep added. */
        for (struct mover *mover = support->movers; mover < last_mover; mover++) {
            const struct vector added = vector_minus(mover->velocity, mover->former);
            mover->former = mover->velocity;
            mover->velocity = vector_plus_scaled(mover->velocity, added, 1);
        }
        run_substep(support, &spring, substep);
    }
}

/* How much deeper than its spring answers for a link's overlap will be when the slice ends. */
static inline double link_excess(const struct link *link, const struct mover *movers)
{
    const struct vector shift = vector_minus(movers[link->b].shift, movers[link->a].shift);
    return -(link->first_gap + vector_dot(shift, link->normal)) - (double)link->travel;
}

/* Undoes the excess that the slice has added, and a little of what was there before. */
static void link_part(const struct link *link, struct mover *movers, const struct slice *slice,
                      const struct contact *contact)
{
    struct mover *a = &movers[link->a], *b = &movers[link->b];
    const double radius = (slice->balls[contact->ball].radius + partner_radius(slice, contact)) / 2;
    const double former = -link->first_gap - (double)link->travel;
    const double left = greater(former - PARTING_RADII_PER_TICK * radius * slice->duration, 0);
    const double more = greater(link_excess(link, movers) - left, 0);
    a->shift = vector_plus_scaled(a->shift, link->normal, -more * link->share_a);
    b->shift = vector_plus_scaled(b->shift, link->normal, more * link->share_b);
}

/* A ball that no contact acted on keeps its exact free flight. */
static void finish_mover(struct support *support, const struct slice *slice,
                         const struct mover *mover)
{
    struct body *body = &slice->balls[mover->ball];
    support->mover_of[mover->ball] = 0;
    if (!mover->is_held)
        return;
    const struct vector parting = vector_minus(mover->shift, mover->former);
    const double size = vector_extent(parting), most = PARTING_MOST_RADII * body->radius;
    const struct vector shift =
        vector_plus_scaled(mover->former, parting, size > most ? most / size : 1);
    body->path = vector_scaled(shift, 1 / slice->duration);
    body->velocity = mover->velocity;
}

void support_solve(struct support *support, const struct slice *slice,
                   struct contact_list *contacts)
{
    if (support->link_capacity < contacts->count) {
        support->links = memory_reserve(support->links, &support->link_capacity, contacts->count,
                                        sizeof *support->links);
        support->colours = memory_resize(support->colours, support->link_capacity, 1);
    }
    support->movers[0] = (struct mover){0};
    support->mover_count = 1;
    make_links(support, slice, contacts);
    run_substeps(support, slice);

    struct mover *movers = support->movers;
    for (size_t i = 1; i < support->mover_count; i++)
        movers[i].former = movers[i].shift;
    for (size_t i = 0; i < support->link_count; i++) {
        const struct link *link = &support->links[i];
        struct contact *contact = &contacts->items[link->contact];
        contact->push = (float)(link->push / slice->duration);
        contact->has_acted = link->pushed + contact->push > 0;
        const bool is_parting = link_excess(link, movers) > 0;
        if (is_parting)
            link_part(link, movers, slice, contact);
        movers[link->a].is_held |= contact->has_acted | is_parting;
        movers[link->b].is_held |= contact->has_acted | is_parting;
    }
    for (size_t i = 1; i < support->mover_count; i++)
        finish_mover(support, slice, &support->movers[i]);
}

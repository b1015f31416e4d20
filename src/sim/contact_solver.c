#include "sim/contact_solver.h"

#include "base/memory.h"

#include <stdlib.h>

enum { ITERATIONS = 4, COLOURS = 16 };

/* The spring swings once in a substep. Any stiffer, and a pile trembles for ever. */
#define SPRING_RADIANS_PER_ITERATION (2 * 3.14159265358979323846 / ITERATIONS)
#define SPRING_DAMPING_RATIO 10.0

/* The spring answers for this much overlap. The rest is undone by moves that leave no speed. */
#define SPRING_TRAVEL_RADII 0.06
#define PARTING_RADII_PER_TICK 0.04
#define PARTING_MAX_RADII 0.2

/* No ball counts as lighter than this beside the heaviest, which would else sink through it. */
#define TOP_MASS_RATIO 16.0

struct solver_body {
    struct vector velocity;
    struct vector shift;  /* since the start of the substep */
    struct vector former; /* the velocity one iteration ago, and later the shift before parting */
    double inverse_mass;
    uint32_t ball;
    uint16_t colours; /* a bit for each that its constraints have taken */
    bool is_held;
};

/* A contact constraint: a contact, ready for the inner loop. */
struct constraint {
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
    double per_iteration;
};

void contact_solver_resize(struct contact_solver *solver, const struct body *balls, size_t count)
{
    free(solver->body_of);
    solver->body_of = memory_zeroed(count, sizeof *solver->body_of);
    solver->bodies = memory_resize(solver->bodies, count + 1, sizeof *solver->bodies);
    solver->top_inverse_mass = HUGE_VAL;
    for (size_t i = 0; i < count; i++)
        solver->top_inverse_mass =
            min(solver->top_inverse_mass, TOP_MASS_RATIO * balls[i].inverse_mass);
}

void contact_solver_free(struct contact_solver *solver)
{
    free(solver->bodies);
    free(solver->body_of);
    free(solver->constraints);
    free(solver->colours);
}

static uint32_t body_for(struct contact_solver *solver, const struct substep *substep,
                         uint32_t index)
{
    const struct body *ball = &substep->balls[index];
    if (solver->body_of[index] == 0 && !ball->asleep) {
        solver->body_of[index] = (uint32_t)solver->body_count;
        solver->bodies[solver->body_count++] = (struct solver_body){
            .velocity = substep_velocity(substep, ball, 0),
            .inverse_mass = min(ball->inverse_mass, solver->top_inverse_mass),
            .ball = index,
        };
    }
    return solver->body_of[index];
}

static double partner_radius(const struct substep *substep, const struct contact *contact)
{
    return contact->partner.kind == PARTNER_WALL ? substep->balls[contact->ball].radius
                                                 : substep_body(substep, contact->partner)->radius;
}

/* The first colour that neither has yet; the last one takes all that are left over. */
static uint8_t take_colour(struct solver_body *a, struct solver_body *b)
{
    const unsigned taken = a->colours | b->colours;
    const unsigned bit = (~taken & (taken + 1)) & ((1U << (COLOURS - 1)) - 1);
    a->colours |= (uint16_t)bit;
    b->colours |= (uint16_t)bit;
    return (uint8_t)(bit == 0 ? COLOURS - 1 : __builtin_ctz(bit));
}

static struct spring soft_spring(const struct substep *substep)
{
    const double damping = 2 * SPRING_DAMPING_RATIO + SPRING_RADIANS_PER_ITERATION;
    return (struct spring){SPRING_RADIANS_PER_ITERATION / damping * ITERATIONS / substep->duration,
                           1 / (1 + SPRING_RADIANS_PER_ITERATION * damping),
                           ITERATIONS / substep->duration};
}

/* An open contact lets its bodies approach just enough to close it; a closed one pushes back. */
static inline void constraint_set_gap(struct constraint *constraint, const struct spring *spring,
                                      double gap)
{
    /* Beyond its travel it pushes back no faster, but still makes up for what its load lets go. */
    const double fastest =
        (double)constraint->travel * spring->rate + constraint->push * spring->give;
    constraint->allowed =
        max(gap, 0) * spring->per_iteration + max(min(gap, 0) * spring->rate, -fastest);
    constraint->kept = 1 - spring->give * (gap <= 0);
}

/*
 * Constraints are sorted by colour, and those of one colour share no ball. The processor can then
 * work on several at once, where in order of place each would wait for the one before.
 */
static void make_constraints(struct contact_solver *solver, const struct substep *substep,
                             const struct contact_list *contacts)
{
    size_t next[COLOURS + 1] = {0};
    struct solver_body *bodies = solver->bodies;
    for (size_t i = 0; i < contacts->count; i++) {
        const uint32_t a = body_for(solver, substep, contacts->items[i].ball);
        const struct partner partner = contacts->items[i].partner;
        const uint32_t b =
            partner.kind == PARTNER_BALL ? body_for(solver, substep, partner.index) : 0;
        bodies[0].colours = 0;
        solver->colours[i] = a == b ? COLOURS : take_colour(&bodies[a], &bodies[b]);
        next[solver->colours[i]]++;
    }
    solver->constraint_count = 0;
    for (size_t colour = 0; colour < COLOURS; colour++) {
        const size_t count = next[colour];
        next[colour] = solver->constraint_count;
        solver->constraint_count += count;
    }

    const struct spring spring = soft_spring(substep);
    const double travel_radii = substep->gravity != 0 ? SPRING_TRAVEL_RADII : 0;
    for (size_t i = 0; i < contacts->count; i++) {
        if (solver->colours[i] == COLOURS)
            continue;
        const struct contact *contact = &contacts->items[i];
        const uint32_t a = solver->body_of[contact->ball];
        const uint32_t b =
            contact->partner.kind == PARTNER_BALL ? solver->body_of[contact->partner.index] : 0;
        const double share_a =
            bodies[a].inverse_mass / (bodies[a].inverse_mass + bodies[b].inverse_mass);
        const double radius =
            min(substep->balls[contact->ball].radius, partner_radius(substep, contact));
        struct constraint *constraint = &solver->constraints[next[solver->colours[i]]++];
        *constraint = (struct constraint){
            .normal = contact->normal,
            .share_a = share_a,
            .share_b = 1 - share_a,
            .push = (double)contact->push * substep->duration,
            .first_gap = (double)contact->gap,
            .travel = (float)(travel_radii * radius),
            .a = (uint16_t)a,
            .b = (uint16_t)b,
            .contact = (uint32_t)i,
        };
        constraint_set_gap(constraint, &spring, constraint->first_gap);
    }
}

static inline void constraint_apply(const struct constraint *constraint, struct solver_body *bodies,
                                    double push)
{
    const struct vector a = vector_plus_scaled(bodies[constraint->a].velocity, constraint->normal,
                                               -push * constraint->share_a);
    const struct vector b = vector_plus_scaled(bodies[constraint->b].velocity, constraint->normal,
                                               push * constraint->share_b);
    bodies[constraint->a].velocity = a;
    bodies[constraint->b].velocity = b;
}

static inline double constraint_gap(const struct constraint *constraint,
                                    const struct solver_body *bodies)
{
    const struct vector shift =
        vector_minus(bodies[constraint->b].shift, bodies[constraint->a].shift);
    return constraint->first_gap + vector_dot(shift, constraint->normal);
}

/* Lets a constraint's bodies approach at no more than a given speed. A constraint never pulls. */
static inline void constraint_solve(struct constraint *constraint, struct solver_body *bodies,
                                    double allowed, double kept)
{
    const double closing =
        vector_dot(vector_minus(bodies[constraint->a].velocity, bodies[constraint->b].velocity),
                   constraint->normal);
    const double push = max(kept * (constraint->push - allowed + closing), 0);
    constraint_apply(constraint, bodies, push - constraint->push);
    constraint->push = push;
}

static void run_iteration(struct contact_solver *solver, struct spring spring, double iteration)
{
    struct solver_body *bodies = solver->bodies, *last_body = bodies + solver->body_count;
    struct constraint *first = solver->constraints, *end = first + solver->constraint_count;
    for (struct constraint *constraint = first; constraint < end; constraint++) {
        constraint_solve(constraint, bodies, constraint->allowed, constraint->kept);
        constraint->pushed += (float)constraint->push;
    }
    for (struct solver_body *body = bodies; body < last_body; body++)
        body->shift = vector_plus_scaled(body->shift, body->velocity, iteration);

    /* A rigid pass takes back the speed that the springs gave. */
    for (struct constraint *constraint = first; constraint < end; constraint++) {
        const double gap = constraint_gap(constraint, bodies);
        constraint_solve(constraint, bodies, max(gap, 0) * spring.per_iteration, 1);
        constraint_set_gap(constraint, &spring, gap);
    }
}

/* Each iteration starts with gravity and the pushes found so far. */
static void run_iterations(struct contact_solver *solver, const struct substep *substep)
{
    const struct spring spring = soft_spring(substep);
    const double iteration = substep->duration / ITERATIONS;
    struct solver_body *last_body = solver->bodies + solver->body_count;
    for (struct solver_body *body = solver->bodies + 1; body < last_body; body++) {
        body->former = body->velocity;
        body->velocity.y += substep->gravity * iteration;
    }
    for (size_t i = 0; i < solver->constraint_count; i++)
        constraint_apply(&solver->constraints[i], solver->bodies, solver->constraints[i].push);
    run_iteration(solver, spring, iteration);

    for (int i = 1; i < ITERATIONS; i++) {
        /* Their sum is just what the last iteration added. */
        for (struct solver_body *body = solver->bodies; body < last_body; body++) {
            const struct vector added = vector_minus(body->velocity, body->former);
            body->former = body->velocity;
            body->velocity = vector_plus_scaled(body->velocity, added, 1);
        }
        run_iteration(solver, spring, iteration);
    }
}

/* Undoes overlap beyond the spring's travel: what is new, and a little of the old. True if any. */
static bool constraint_part(const struct constraint *constraint, struct solver_body *bodies,
                            const struct substep *substep, const struct contact *contact)
{
    const double excess = -constraint_gap(constraint, bodies) - (double)constraint->travel;
    if (excess <= 0)
        return false;
    struct solver_body *a = &bodies[constraint->a], *b = &bodies[constraint->b];
    const double radius =
        (substep->balls[contact->ball].radius + partner_radius(substep, contact)) / 2;
    const double former = -constraint->first_gap - (double)constraint->travel;
    const double left = max(former - PARTING_RADII_PER_TICK * radius * substep->duration, 0);
    const double more = max(excess - left, 0);
    a->shift = vector_plus_scaled(a->shift, constraint->normal, -more * constraint->share_a);
    b->shift = vector_plus_scaled(b->shift, constraint->normal, more * constraint->share_b);
    return true;
}

/* A ball that no contact acted on keeps its exact free flight. */
static void finish_body(struct contact_solver *solver, const struct substep *substep,
                        const struct solver_body *body)
{
    struct body *ball = &substep->balls[body->ball];
    solver->body_of[body->ball] = 0;
    if (!body->is_held)
        return;
    const struct vector parting = vector_minus(body->shift, body->former);
    const double size = vector_extent(parting), most = PARTING_MAX_RADII * ball->radius;
    const struct vector shift =
        vector_plus_scaled(body->former, parting, size > most ? most / size : 1);
    ball->path = vector_scaled(shift, 1 / substep->duration);
    ball->velocity = body->velocity;
}

void contact_solver_solve(struct contact_solver *solver, const struct substep *substep,
                          struct contact_list *contacts)
{
    if (solver->constraint_capacity < contacts->count) {
        solver->constraints = memory_reserve(solver->constraints, &solver->constraint_capacity,
                                             contacts->count, sizeof *solver->constraints);
        solver->colours = memory_resize(solver->colours, solver->constraint_capacity, 1);
    }
    solver->bodies[0] = (struct solver_body){0};
    solver->body_count = 1;
    make_constraints(solver, substep, contacts);
    run_iterations(solver, substep);

    struct solver_body *bodies = solver->bodies;
    for (size_t i = 1; i < solver->body_count; i++)
        bodies[i].former = bodies[i].shift;
    for (size_t i = 0; i < solver->constraint_count; i++) {
        const struct constraint *constraint = &solver->constraints[i];
        struct contact *contact = &contacts->items[constraint->contact];
        contact->push = (float)(constraint->push / substep->duration);
        contact->has_acted = constraint->pushed + contact->push > 0;
        const bool is_parting = constraint_part(constraint, bodies, substep, contact);
        bodies[constraint->a].is_held |= contact->has_acted | is_parting;
        bodies[constraint->b].is_held |= contact->has_acted | is_parting;
    }
    for (size_t i = 1; i < solver->body_count; i++)
        finish_body(solver, substep, &solver->bodies[i]);
}

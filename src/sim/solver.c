#include "sim/solver.h"

#include "base/memory.h"
#include "sim/attractor.h"
#include "sim/awake_set.h"
#include "sim/ccd.h"
#include "sim/contact_solver.h"
#include "sim/drag.h"
#include "sim/fixture_contact.h"
#include "sim/integrate.h"
#include "sim/island.h"
#include "sim/random.h"
#include "sim/room.h"
#include "sim/simd.h"
#include "sim/slide.h"
#include "sim/work.h"

#include <assert.h>
#include <stdlib.h>

enum {
    MAX_SUBSTEPS = 256,
    MAX_BALL_SUBSTEPS = 400000, /* in a tick */
};

enum {
    WORK_PER_BALL = 40,
    WORK_PER_PULL = 10,
};

/* With fewer pegs than this for each ball, filing them costs no more than avoiding it. */
enum { MANY_PEGS_PER_BALL = 64 };

enum { MAX_WORK_IN_TICK = WORK_LIMIT(60000000) };

/* Substeps are short enough that gravity moves a resting ball by less than this in one. */
#define SUBSTEP_FALL_RADII 0.005

/* And that the typical ball covers less than this share of the way to the next. */
#define SUBSTEP_TRAVEL_SPACINGS 0.3

#define DEEP_OVERLAP_DRIFT_RADII_PER_TICK 0.05

struct solver {
    struct substep substep;
    struct grid ball_grid, peg_grid;
    struct ccd ccd;
    struct contacts contacts;
    struct contact_solver contact_solver;
    struct sleeper *sleepers;
    struct awake_set awake;
    struct room room;
    struct body *dragged; /* in this tick, or NULL */
    struct vector pull;   /* on it */
    struct vector *accelerations;
    size_t acceleration_capacity;
    uint32_t ball_count;  /* that it knows of */
    double inverse_radii; /* their sum: in the harmonic mean, small balls count the most */
    double mean_speed;
    bool has_contacts;        /* in this tick */
    bool had_peg_changes;     /* in the last step */
    bool owes_build;          /* of the ball grid, which a skipped step would have made */
    uint64_t skipped_steps;   /* since the last real one */
    uint32_t skipped_numbers; /* the balls with lower ones were there for the last of those */
    size_t peg_capacity;
    unsigned changes; /* since the last step: a mask of enum solver_change */
};

static void connect_ccd(struct solver *solver)
{
    solver->ccd.substep = &solver->substep;
    solver->ccd.ball_grid = &solver->ball_grid;
    solver->ccd.peg_grid = &solver->peg_grid;
}

struct solver *solver_create(void)
{
    struct solver *solver = memory_zeroed(1, sizeof *solver);
    connect_ccd(solver);
    solver->ball_grid.caps_cells = true;
    solver_allow_vectors(solver, true);
    return solver;
}

/* The order in which pairs are found, and the count of work, shape the result as the balls do. */
struct solver *solver_copy(const struct solver *solver, size_t *bytes)
{
    struct solver *copy = MEMORY_COPY(solver, 1, bytes);
    const struct contact_list *contacts = &solver->contacts.now;
    copy->substep.balls = MEMORY_COPY(solver->substep.balls, solver->ball_count, bytes);
    copy->sleepers = MEMORY_COPY(solver->sleepers, solver->ball_count, bytes);
    grid_copy(&copy->ball_grid, &solver->ball_grid, copy->substep.balls, bytes);
    copy->contacts =
        (struct contacts){.now = {.items = MEMORY_COPY(contacts->items, contacts->count, bytes),
                                  .count = contacts->count,
                                  .capacity = contacts->count}};
    copy->contact_solver =
        (struct contact_solver){.use_vectors = solver->contact_solver.use_vectors};
    copy->ccd = (struct ccd){.played = solver->ccd.played};
    connect_ccd(copy);
    room_copy(&copy->room, &solver->room, bytes);
    copy->accelerations = NULL;
    copy->acceleration_capacity = 0;
    copy->substep.pegs = NULL;
    copy->peg_capacity = 0;
    copy->peg_grid = (struct grid){.filter.use_vectors = solver->peg_grid.filter.use_vectors,
                                   .visited = solver->peg_grid.visited};
    copy->changes |= SOLVER_COPIED;
    return copy;
}

void solver_destroy(struct solver *solver)
{
    if (solver == NULL)
        return;
    free(solver->substep.balls);
    free(solver->substep.pegs);
    grid_free(&solver->ball_grid);
    grid_free(&solver->peg_grid);
    ccd_free(&solver->ccd);
    contacts_free(&solver->contacts);
    contact_solver_free(&solver->contact_solver);
    free(solver->sleepers);
    room_free(&solver->room);
    free(solver->accelerations);
    free(solver);
}

void solver_allow_vectors(struct solver *solver, bool allowed)
{
    solver->ball_grid.filter.use_vectors = allowed && simd_is_available();
    solver->peg_grid.filter.use_vectors = solver->ball_grid.filter.use_vectors;
    solver->contact_solver.use_vectors = solver->ball_grid.filter.use_vectors;
}

void solver_note(struct solver *solver, enum solver_change change)
{
    solver->changes |= change;
    solver->owes_build &= change != SOLVER_BALLS;
}

void solver_wake(struct solver *solver, uint32_t ball, uint32_t number)
{
    struct body *balls = solver->substep.balls;
    while (ball < solver->ball_count && balls[ball].number < number)
        ball++; /* past those removed since the last step */
    awake_set_wake(&solver->awake, balls, ball);
    if (ball < solver->ball_count)
        island_wake(solver->sleepers, balls, ball);
}

/* Closes the gaps that removed balls leave, and wakes those that they touched. */
static void drop_removed_balls(struct solver *solver, const struct world *world)
{
    struct body *balls = solver->substep.balls;
    uint32_t *moved_to = memory_resize(NULL, solver->ball_count, sizeof *moved_to), kept = 0;
    for (uint32_t i = 0; i < solver->ball_count; i++) {
        const bool stays = kept < world->ball_count && world->balls[kept].number == balls[i].number;
        moved_to[i] = stays ? kept : UINT32_MAX;
        if (stays) {
            balls[kept] = balls[i];
            solver->sleepers[kept] = solver->sleepers[i];
            solver->sleepers[kept].parent = kept;
            kept++;
        }
    }
    solver->ball_count = kept;

    struct contact_list *contacts = &solver->contacts.now;
    const size_t count = contacts->count;
    contacts->count = 0;
    for (size_t i = 0; i < count; i++) {
        struct contact contact = contacts->items[i];
        const bool is_pair = contact.partner.kind == PARTNER_BALL;
        const uint32_t a = moved_to[contact.ball],
                       b = is_pair ? moved_to[contact.partner.index] : a;
        contact.ball = a;
        contact.partner = is_pair ? partner_of(PARTNER_BALL, b) : contact.partner;
        if (a < kept && b < kept)
            contacts->items[contacts->count++] = contact;
        else if (a < kept || b < kept)
            island_wake(solver->sleepers, balls, a < kept ? a : b);
    }
    free(moved_to);
}

static void adopt_balls(struct solver *solver, const struct world *world)
{
    drop_removed_balls(solver, world);
    const uint32_t count = (uint32_t)world->ball_count;
    struct body *balls = memory_resize(solver->substep.balls, count, sizeof *balls);
    solver->substep.balls = balls;
    solver->sleepers = memory_resize(solver->sleepers, count, sizeof *solver->sleepers);
    for (uint32_t i = solver->ball_count; i < count; i++) {
        balls[i] = body_of_ball(&world->balls[i]);
        island_wake(solver->sleepers, balls, i);
    }
    solver->ball_count = count;
    solver->inverse_radii = 0;
    for (uint32_t i = 0; i < count; i++)
        solver->inverse_radii += 1 / balls[i].radius;
    grid_assign(&solver->ball_grid, balls, count);
}

/* Many pegs that change in every tick are filed only when a ball comes near one. */
static void adopt_pegs(struct solver *solver, const struct world *world)
{
    solver->substep.pegs = memory_reserve(solver->substep.pegs, &solver->peg_capacity,
                                          world->peg_count + 1, sizeof *solver->substep.pegs);
    solver->ccd.pegs_are_unfiled = true;
    if (!world->format.skips_idle_work || !solver->had_peg_changes ||
        (solver->changes & SOLVER_PEGS) == 0 ||
        world->peg_count < MANY_PEGS_PER_BALL * world->ball_count)
        ccd_file_pegs(&solver->ccd, world);
}

/* The bodies are still as those steps would have found them: at rest. */
static void make_up_for_skipped_steps(struct solver *solver)
{
    for (uint32_t i = 0; i < solver->ball_count; i++)
        if (solver->substep.balls[i].number < solver->skipped_numbers)
            solver->substep.balls[i].struck -= (double)solver->skipped_steps;
    if (solver->owes_build)
        grid_build(&solver->ball_grid, 1);
    solver->skipped_steps = 0;
    solver->owes_build = false;
}

static void load(struct solver *solver, const struct world *world)
{
    if (solver->changes & ~(unsigned)SOLVER_COPIED)
        awake_set_stop(&solver->awake, solver->substep.balls);
    if (solver->changes & SOLVER_BALLS) {
        adopt_balls(solver, world);
    } else if (solver->changes & SOLVER_COPIED) {
        grid_reserve(&solver->ball_grid);
        grid_update_all(&solver->ball_grid);
    }
    if (solver->changes & (SOLVER_BALLS | SOLVER_COPIED)) {
        contacts_assign(&solver->contacts, solver->ball_count);
        contact_solver_resize(&solver->contact_solver, solver->substep.balls, solver->ball_count);
    }
    if (solver->changes & (SOLVER_PEGS | SOLVER_COPIED) || solver->ccd.pegs_are_unfiled)
        adopt_pegs(solver, world);
    solver->had_peg_changes = (solver->changes & SOLVER_PEGS) != 0;
    if (solver->skipped_steps > 0)
        make_up_for_skipped_steps(solver);
    if (solver->changes & SOLVER_FIXTURES)
        fixture_finder_forget(&solver->ccd.finder);
    if (fixture_set_meets_balls(&world->fixtures))
        fixture_finder_reserve(&solver->ccd.finder, solver->ball_count);
    const struct ball *dragged =
        world->drag.is_on ? world_find_ball(world, world->drag.number) : NULL;
    solver->dragged = dragged != NULL ? &solver->substep.balls[dragged - world->balls] : NULL;
    if (dragged != NULL)
        awake_set_wake(&solver->awake, solver->substep.balls, (uint32_t)(dragged - world->balls));
    awake_set_begin_tick(&solver->awake, solver->ball_count);
    solver->mean_speed =
        integrate_load(solver->substep.balls, world, awake_set_ranges(&solver->awake)) /
        solver->ball_count;
    if (solver->changes & (SOLVER_PEGS | SOLVER_FIXTURES | SOLVER_RULES))
        for (uint32_t i = 0; i < solver->ball_count; i++)
            island_wake(solver->sleepers, solver->substep.balls, i);
    solver->room.has_new_things =
        world->format.makes_room &&
        (solver->changes & ~(unsigned)(SOLVER_COPIED | SOLVER_LET_GO)) != 0;
    solver->room.has_new_walls =
        (solver->changes & (SOLVER_RULES | SOLVER_BALLS | SOLVER_PEGS | SOLVER_FIXTURES)) ==
        SOLVER_RULES;
    if (solver->changes & SOLVER_LET_GO)
        solver->room.guarded_ticks = ROOM_GUARDED_TICKS;
    solver->changes = 0;
}

static size_t count_attractors(const struct solver *solver)
{
    return solver->substep.world->fixtures.of[FIXTURE_ATTRACTOR].count;
}

static void reserve_accelerations(struct solver *solver)
{
    solver->substep.accelerations = solver->accelerations =
        memory_reserve(solver->accelerations, &solver->acceleration_capacity, solver->ball_count,
                       sizeof *solver->accelerations);
}

/* Returns how many substeps it needs. */
static double start_pull(struct solver *solver, double mean_radius)
{
    struct substep *substep = &solver->substep;
    if (substep->accelerations == NULL) {
        reserve_accelerations(solver);
        for (uint32_t i = 0; i < solver->ball_count; i++)
            substep->accelerations[i] = substep->gravity;
    }
    substep->is_lossy = true;
    solver->pull = drag_pull(&substep->world->drag, substep, solver->dragged, mean_radius);
    return drag_substeps(solver->pull, solver->dragged, mean_radius);
}

/* The pull is there only within a substep, since attractors are worked out anew between them. */
static void add_pull(struct solver *solver, double times)
{
    if (solver->substep.pulled == NULL)
        return;
    struct vector *sum = &solver->accelerations[solver->dragged - solver->substep.balls];
    *sum = vector_plus_scaled(*sum, solver->pull, times);
}

/* Returns how many substeps the forces need. */
static double apply_forces(struct solver *solver)
{
    struct substep *substep = &solver->substep;
    substep->gravity = vector_of(substep->world->rules.gravity_x, substep->world->rules.gravity);
    substep->top_acceleration = vector_length(substep->gravity);
    substep->accelerations = NULL;
    double for_curves = 0;
    if (count_attractors(solver) > 0) {
        reserve_accelerations(solver);
        substep->top_acceleration = attractors_accelerate(substep, solver->ball_count);
        for_curves = attractors_substeps(substep, solver->ball_count);
    }
    const double mean_radius = solver->ball_count / solver->inverse_radii;
    substep->pulled = substep->world->drag.is_obstructed ? solver->dragged : NULL;
    const double for_pull = substep->pulled != NULL ? start_pull(solver, mean_radius) : 0;
    return max(sqrt(substep->top_acceleration / (SUBSTEP_FALL_RADII * mean_radius)),
               max(for_curves, for_pull));
}

/* Returns how many substeps the tick has. */
static uint32_t choose_substeps(struct solver *solver, struct world *world)
{
    struct substep *substep = &solver->substep;
    substep->world = world;
    substep->size = vector_of(world->rules.width, world->rules.height);
    substep->restitution = (double)world->rules.restitution;
    substep->is_lossy = world->rules.restitution < 1 || world->rules.friction < 1 ||
                        world_wall_restitution(&world->rules) < 1 || world->has_lossy_material;
    substep->has_surfaces = fixture_set_meets_balls(&world->fixtures) || world->string_count > 0;

    const double spacing = sqrt(substep->size.x * substep->size.y / solver->ball_count);
    const double wanted =
        max(apply_forces(solver), solver->mean_speed / (SUBSTEP_TRAVEL_SPACINGS * spacing));
    const double allowed = min(MAX_SUBSTEPS, floor((double)MAX_BALL_SUBSTEPS / solver->ball_count));
    const double substeps = max(1, min(ceil(wanted), allowed));
    substep->start = 0;
    substep->duration = 1 / substeps;
    substep->least_bounce =
        (substep->is_lossy ? 2 : 1) * substep->top_acceleration * substep->duration;
    substep->sink_rate = SUBSTEP_SINK_RADII * substeps;
    return (uint32_t)substeps;
}

static void list_wall_contacts(struct solver *solver)
{
    const struct substep *substep = &solver->substep;
    struct watch_list *watch = &solver->ccd.watch;
    watch_list_make(watch, substep, &solver->ball_grid);
    for (size_t i = 0; i < watch->count; i++) {
        const uint32_t ball = watch->balls[i];
        if (substep_is_near_wall(substep, &substep->balls[ball], substep->balls[ball].origin))
            contacts_consider_walls(&solver->contacts, substep, ball);
    }
}

static void list_wall_and_peg_contacts(struct solver *solver)
{
    const struct substep *substep = &solver->substep;
    const struct pair_filter_query touching = {.wants_parting = true};
    const struct body *body = substep->balls;
    for (uint32_t ball = 0, balls = solver->ball_count; ball < balls; ball++, body++) {
        if (substep_is_near_wall(substep, body, body->origin))
            contacts_consider_walls(&solver->contacts, substep, ball);
        if (!ccd_may_look(&solver->ccd, ball))
            continue;
        const size_t count = ccd_find_pegs(&solver->ccd, &touching, body);
        solver->ccd.work += count;
        for (size_t i = 0; i < count; i++)
            contacts_consider(&solver->contacts, substep, ball,
                              partner_of(PARTNER_PEG, solver->peg_grid.found[i].other));
    }
}

/*
 * Looks at each close pair for a resting contact. While there are none, as in a gas, no line will
 * change, so the same look serves to predict the impacts.
 */
static void list_contacts(struct solver *solver)
{
    struct contacts *contacts = &solver->contacts;
    const struct pair_filter_query query = {.until = solver->substep.duration,
                                            .wants_parting = true};
    const struct pair *pairs = solver->ball_grid.found;
    contacts_begin_substep(contacts);
    if (solver->substep.world->peg_count > 0)
        list_wall_and_peg_contacts(solver);
    else
        list_wall_contacts(solver);
    if (solver->substep.has_surfaces)
        fixture_contacts_list(&solver->ccd, contacts);
    for (uint32_t cursor = 0; cursor < solver->ball_count;) {
        const size_t count = broad_phase_pairs(&solver->ball_grid, &query, &cursor);
        size_t i = 0;
        for (; i < count && contacts->now.count == 0; i++) {
            const struct partner other = partner_of(PARTNER_BALL, pairs[i].other);
            contacts_consider(contacts, &solver->substep, pairs[i].probe, other);
            if (contacts->now.count == 0)
                ccd_predict_pair(&solver->ccd, pairs[i].probe, other, 0, query.until);
        }
        contacts_consider_pairs(contacts, &solver->substep, &pairs[i], count - i);
    }
}

static void solve_contacts(struct solver *solver)
{
    const struct substep *substep = &solver->substep;
    if (room_is_busy(&solver->room))
        room_watch(&solver->room, substep, &solver->contacts.now);
    contact_solver_solve(&solver->contact_solver, substep, &solver->contacts.now);
    room_keep_energy(&solver->room, substep);
    island_join(solver->sleepers, substep->balls, &solver->contacts.now);
    if (substep->has_surfaces)
        slide_correct_paths(substep, &solver->contacts.now);
    solver->has_contacts = true;
    solver->ccd.work += CCD_WORK_PER_CONTACT * solver->contacts.now.count;
    for (uint32_t i = 0; i < solver->ball_count; i++) {
        struct body *body = &substep->balls[i];
        if (body->deeply_overlapping)
            body->path = vector_plus_scaled(body->path, random_direction(i),
                                            DEEP_OVERLAP_DRIFT_RADII_PER_TICK * body->radius);
    }
    grid_update_all(&solver->ball_grid);
}

static void predict_pairs(struct solver *solver)
{
    const struct pair_filter_query query = {.until = solver->substep.duration};
    for (uint32_t cursor = 0; cursor < solver->ball_count;) {
        const size_t count = broad_phase_pairs(&solver->ball_grid, &query, &cursor);
        ccd_predict_pairs(&solver->ccd, solver->ball_grid.found, count);
    }
}

/* Time has stopped early, so gravity has not added all of its speed. */
static void cut_short(struct solver *solver, double end)
{
    const struct substep *substep = &solver->substep;
    for (uint32_t i = 0; i < solver->ball_count; i++) {
        struct body *body = &substep->balls[i];
        if (!body->touched && !body->asleep)
            body->velocity = substep_velocity(substep, body, end);
    }
    substep->world->cut_short = true;
}

static void note_leaning(const struct substep *substep, const struct contact_list *contacts)
{
    for (size_t i = 0; i < contacts->count; i++) {
        const struct contact *contact = &contacts->items[i];
        assert(contact->push >= 0 && fabs(vector_length(contact->normal) - 1) < 1e-9);
        const unsigned hit = contact->has_acted ? partner_hit(contact->partner) : 0;
        substep->balls[contact->ball].leaning |= (uint8_t)hit;
        if (contact->partner.kind == PARTNER_BALL)
            substep->balls[contact->partner.index].leaning |= (uint8_t)hit;
    }
}

static void solve_and_predict(struct solver *solver)
{
    struct ccd *ccd = &solver->ccd;
    list_contacts(solver);
    if (solver->contacts.now.count > 0) {
        solve_contacts(solver);
        ccd_begin(ccd);
        predict_pairs(solver);
    }
    if (solver->contacts.now.count > 0 || solver->substep.world->peg_count > 0)
        ccd_predict_each(ccd);
    else
        ccd_predict_watched(ccd);
}

/* Within a tick. The contacts of the dormant balls have held throughout. */
static void step_all_again(struct solver *solver)
{
    awake_set_stop(&solver->awake, solver->substep.balls);
    island_join(solver->sleepers, solver->substep.balls, &solver->contacts.now);
}

static void run_substep(struct solver *solver)
{
    struct ccd *ccd = &solver->ccd;
    add_pull(solver, 1);
    integrate_velocities(&solver->substep, awake_set_ranges(&solver->awake));
    ccd->fixed_work = 0;
    ccd->work += (uint64_t)WORK_PER_BALL * solver->ball_count;
    ccd_begin(ccd);
    if (!solver->awake.is_on) {
        grid_build(&solver->ball_grid, solver->substep.duration);
        solve_and_predict(solver);
    } else if (awake_set_begin_substep(&solver->awake, ccd, solver->contacts.now.count)) {
        solver->has_contacts = solver->contacts.now.count > 0;
    } else {
        step_all_again(solver);
        solve_and_predict(solver);
    }
    ccd_play(ccd, MAX_WORK_IN_TICK);
    if (solver->awake.is_on && !awake_set_is_alone(&solver->awake, solver->substep.world))
        step_all_again(solver);
    if (ccd->end < solver->substep.duration)
        cut_short(solver, ccd->end);
    integrate_positions(&solver->substep, ccd->end, awake_set_ranges(&solver->awake));
    if (solver->awake.is_on)
        solver->awake.elapsed += ccd->end;
    else
        note_leaning(&solver->substep, &solver->contacts.now);
    if (count_attractors(solver) > 0) {
        attractors_correct(&solver->substep, solver->ball_count, ccd->end);
        ccd->work += WORK_PER_PULL * count_attractors(solver) * solver->ball_count;
    }
    solver->substep.start += ccd->end;
    add_pull(solver, -1);
}

static void update_sleep(struct solver *solver)
{
    if (!solver->awake.is_on) {
        island_update_sleep(solver->sleepers, &solver->substep);
        return;
    }
    for (size_t i = 0; i < solver->awake.count; i++)
        island_wake(solver->sleepers, solver->substep.balls, solver->awake.balls[i].begin);
}

bool solver_step(struct solver *solver, struct world *world)
{
    const bool had_contacts = solver->has_contacts;
    solver->has_contacts = false;
    ccd_begin_tick(&solver->ccd);
    load(solver, world);
    for (uint32_t left = choose_substeps(solver, world); left > 0 && !world->cut_short; left--) {
        run_substep(solver);
        world->cut_short |= left > 1 && solver->ccd.work > MAX_WORK_IN_TICK;
    }
    if (solver->dragged != NULL)
        drag_note_obstruction(&world->drag, solver->dragged,
                              world->hits[solver->dragged - solver->substep.balls]);
    if (room_is_busy(&solver->room))
        room_make(&solver->room, &solver->substep, solver->sleepers);
    if (had_contacts || solver->has_contacts)
        update_sleep(solver);
    if (!solver->awake.is_on && !room_is_busy(&solver->room))
        awake_set_review(&solver->awake, &solver->substep, &solver->contacts.now);
    return integrate_store(solver->substep.balls, world, awake_set_ranges(&solver->awake));
}

bool solver_is_idle(const struct solver *solver)
{
    if (solver->has_contacts || room_is_busy(&solver->room) ||
        solver->ball_grid.visited <= MAX_WORK_IN_TICK)
        return false;
    for (uint32_t i = 0; i < solver->ball_count; i++)
        if (solver->substep.balls[i].impact_rate != 0 ||
            substep_is_wedged(&solver->substep.balls[i]))
            return false;
    return true;
}

void solver_skip_step(struct solver *solver, const struct world *world)
{
    solver->skipped_steps++;
    solver->skipped_numbers = world->next_number;
    solver->owes_build = (solver->changes & SOLVER_BALLS) != 0;
}

struct solver_effort solver_effort(const struct solver *solver)
{
    return (struct solver_effort){solver->ccd.work + solver->ball_grid.visited +
                                      solver->peg_grid.visited,
                                  solver->awake.is_on ? solver->awake.count : solver->ball_count};
}

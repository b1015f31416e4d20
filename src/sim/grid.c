#include "sim/grid.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

#define NONE UINT32_MAX

enum {
    LEVEL_RADIUS_RATIO = 4,
    CELLS_PER_BODY = 4,  /* at most */
    CELL_CAPACITY = 160, /* more than fit without overlap on the shortest leash */
    CROWDED_CELL = 12,   /* with more company than this on average, the leash is too long */
};

/* These three were tuned on the gas of the benchmark. */
#define LEASH_TRAVELS 2.0
#define LEASH_LEAST_REACHES 0.25
#define CELL_SEARCH_RADII 1.25

/* A range of cells, before wrapping. */
struct window {
    uint32_t column, columns, row, rows;
};

static uint32_t level_max_cells(const struct grid_level *level)
{
    return CELLS_PER_BODY * (level->end - level->begin);
}

static void free_levels(struct grid *grid)
{
    for (size_t i = 0; i < grid->level_count; i++) {
        free(grid->levels[i].starts);
        free(grid->levels[i].strays);
    }
    grid->level_count = 0;
}

/* Takes the smallest body that has no level yet, and those of about its size. */
static void add_level(struct grid *grid, uint32_t begin, double *taken_radius)
{
    double smallest = HUGE_VAL;
    for (uint32_t i = 0; i < grid->body_count; i++)
        if (grid->bodies[i].radius > *taken_radius)
            smallest = lesser(smallest, grid->bodies[i].radius);
    const bool is_last = grid->level_count == GRID_MAX_LEVELS - 1;
    const double largest = is_last ? HUGE_VAL : smallest * LEVEL_RADIUS_RATIO;

    struct grid_level level = {.begin = begin, .end = begin};
    for (uint32_t i = 0; i < grid->body_count; i++) {
        const struct body *body = &grid->bodies[i];
        if (body->radius > *taken_radius && body->radius <= largest) {
            grid->members[level.end++] = i;
            grid->entries[i].level = (uint8_t)grid->level_count;
            level.reach = greater(level.reach, body_reach(body));
        }
    }
    level.starts = memory_zeroed(level_max_cells(&level) + 1, sizeof *level.starts);
    level.strays = memory_zeroed(level_max_cells(&level), sizeof *level.strays);
    grid->levels[grid->level_count++] = level;
    *taken_radius = largest;
}

void grid_assign(struct grid *grid, struct body *bodies, size_t count)
{
    free_levels(grid);
    grid->bodies = bodies;
    grid->body_count = (uint32_t)count;
    grid->entries = memory_resize(grid->entries, count, sizeof *grid->entries);
    grid->members = memory_resize(grid->members, count, sizeof *grid->members);
    grid->found = memory_resize(grid->found, 2 * count, sizeof *grid->found);
    grid->runs = memory_resize(grid->runs, count + 1, sizeof *grid->runs);
    sieve_resize(&grid->sieve, count);

    double taken_radius = -1;
    for (uint32_t taken = 0; taken < count; taken = grid->levels[grid->level_count - 1].end)
        add_level(grid, taken, &taken_radius);
}

void grid_free(struct grid *grid)
{
    free_levels(grid);
    free(grid->entries);
    free(grid->members);
    free(grid->found);
    free(grid->runs);
    sieve_free(&grid->sieve);
}

/* The offset makes truncation round down to the left of the corner too, and wraps away. */
static uint32_t level_line(const struct grid_level *level, double offset_px)
{
    return (uint32_t)(int64_t)(offset_px * level->cells_per_px + 0x1p32);
}

static uint32_t level_cell(const struct grid_level *level, struct vector point)
{
    const uint32_t column = level_line(level, point.x - level->corner.x) & (level->columns - 1);
    const uint32_t row = level_line(level, point.y - level->corner.y) & (level->rows - 1);
    return row * level->columns + column;
}

static void level_include(struct grid_level *level, struct vector point)
{
    level->low = (struct vector){lesser(level->low.x, point.x), lesser(level->low.y, point.y)};
    level->high = (struct vector){greater(level->high.x, point.x), greater(level->high.y, point.y)};
}

/* Grows the table until it covers the level's box, or has its share of memory. */
static void level_shape(struct grid_level *level)
{
    level->corner = level->low;
    level->cells_per_px = 1 / (CELL_SEARCH_RADII * (2 * level->reach + level->leash));
    const struct vector size =
        vector_scaled(vector_minus(level->high, level->low), level->cells_per_px);
    level->columns = level->rows = 1;
    while (2 * level->columns * level->rows <= level_max_cells(level)) {
        const bool is_narrow = level->columns <= size.x, is_short = level->rows <= size.y;
        if (is_narrow && (!is_short || level->columns <= level->rows))
            level->columns *= 2;
        else if (is_short)
            level->rows *= 2;
        else
            break;
    }
}

/* Leaves each cell's count in `starts`, and returns how many pairs share a cell. */
static uint64_t level_count(struct grid *grid, struct grid_level *level)
{
    level_shape(level);
    memset(level->starts, 0, (level->columns * level->rows + 1) * sizeof *level->starts);
    uint64_t pairs = 0;
    for (uint32_t i = level->begin; i < level->end; i++) {
        struct grid_entry *entry = &grid->entries[grid->members[i]];
        entry->cell = level_cell(level, entry->anchor);
        pairs += level->starts[entry->cell];
        if (level->starts[entry->cell] < CELL_CAPACITY)
            level->starts[entry->cell]++;
        else
            entry->cell = NONE;
    }
    return pairs;
}

/* A counting sort. Bodies without a cell take the rows past the last one. */
static void level_sort(struct grid *grid, struct grid_level *level)
{
    const uint32_t cells = level->columns * level->rows;
    uint32_t end = level->begin;
    for (uint32_t cell = 0; cell <= cells; cell++) {
        end += level->starts[cell];
        level->starts[cell] = end;
    }
    for (uint32_t i = level->begin; i < level->end; i++) {
        const uint32_t body = grid->members[i];
        struct grid_entry *entry = &grid->entries[body];
        grid->bodies[body].buried = entry->cell == NONE;
        entry->row = entry->cell == NONE ? end++ : --level->starts[entry->cell];
        grid->sieve.body[entry->row] = body;
        grid_update(grid, body);
    }
}

static void level_build(struct grid *grid, struct grid_level *level, double duration,
                        double spacing)
{
    double speeds = 0;
    level->low = level->high = grid->bodies[grid->members[level->begin]].origin;
    for (uint32_t i = level->begin; i < level->end; i++) {
        const struct body *body = &grid->bodies[grid->members[i]];
        grid->entries[grid->members[i]].anchor = body->origin;
        grid->entries[grid->members[i]].is_stray = false;
        level_include(level, body->origin);
        speeds += vector_extent(body->path);
    }
    level->has_strays = false;

    const uint64_t count = level->end - level->begin;
    const double shortest = LEASH_LEAST_REACHES * level->reach;
    const double travel = speeds / (double)count * duration;
    level->leash = greater(shortest, lesser(LEASH_TRAVELS * travel, spacing));
    while (level_count(grid, level) > CROWDED_CELL * count && level->leash > shortest)
        level->leash = greater(shortest, level->leash / 4);
    level_sort(grid, level);
}

void grid_build(struct grid *grid, double duration, double world_area)
{
    for (size_t i = 0; i < grid->level_count; i++)
        level_build(grid, &grid->levels[i], duration, sqrt(world_area / grid->body_count));
}

static double axis_horizon(double offset, double speed, double leash)
{
    return speed == 0 ? HUGE_VAL : (copysign(leash, speed) - offset) / speed;
}

double grid_horizon(const struct grid *grid, uint32_t body)
{
    const struct grid_entry *entry = &grid->entries[body];
    const struct vector offset = vector_minus(grid->bodies[body].origin, entry->anchor);
    const struct vector path = grid->bodies[body].path;
    const double leash = grid->levels[entry->level].leash;
    return lesser(axis_horizon(offset.x, path.x, leash), axis_horizon(offset.y, path.y, leash));
}

void grid_anchor(struct grid *grid, uint32_t body, double time)
{
    struct grid_entry *entry = &grid->entries[body];
    struct grid_level *level = &grid->levels[entry->level];
    if (!level->has_strays)
        memset(level->strays, 0xff, sizeof *level->strays * level->columns * level->rows);
    level->has_strays = true;

    if (entry->is_stray) {
        uint32_t *link = &level->strays[entry->cell];
        for (; *link != body; grid->visited++)
            link = &grid->entries[*link].next_stray;
        *link = entry->next_stray;
    }
    entry->is_stray = true;
    entry->anchor = body_position(&grid->bodies[body], time);
    entry->cell = level_cell(level, entry->anchor);
    entry->next_stray = level->strays[entry->cell];
    level->strays[entry->cell] = body;
    level_include(level, entry->anchor);
}

/* The cells of the anchors that matter to a probe going from `a` to `b`. False if none do. */
static bool level_window(const struct grid_level *level, struct vector a, struct vector b,
                         double reach, struct window *window)
{
    const double range = reach + level->reach + level->leash;
    const double left = greater(lesser(a.x, b.x) - range, level->low.x);
    const double right = lesser(greater(a.x, b.x) + range, level->high.x);
    const double top = greater(lesser(a.y, b.y) - range, level->low.y);
    const double bottom = lesser(greater(a.y, b.y) + range, level->high.y);
    if (left > right || top > bottom)
        return false;

    const uint32_t column = level_line(level, left - level->corner.x);
    const uint32_t row = level_line(level, top - level->corner.y);
    const uint32_t columns = level_line(level, right - level->corner.x) - column + 1;
    const uint32_t rows = level_line(level, bottom - level->corner.y) - row + 1;
    *window = (struct window){
        .column = column & (level->columns - 1),
        .columns = columns < level->columns ? columns : level->columns,
        .row = row,
        .rows = rows < level->rows ? rows : level->rows,
    };
    return true;
}

/* Appends the rows of some adjacent cells, unless there are none. */
static struct sieve_run *add_run(struct grid *grid, struct sieve_run *run, const uint32_t *starts,
                                 uint32_t cells, uint32_t first_row)
{
    run->begin = starts[0] > first_row ? starts[0] : first_row;
    run->end = starts[cells];
    grid->visited += 1 + starts[cells] - starts[0];
    return run + (run->begin < run->end);
}

static struct sieve_run *add_runs(struct grid *grid, struct sieve_run *run,
                                  const struct grid_level *level, const struct window *window,
                                  uint32_t first_row)
{
    const uint32_t end = window->column + window->columns;
    const uint32_t wrapped = end > level->columns ? end - level->columns : 0;
    for (uint32_t i = 0; i < window->rows; i++) {
        const size_t row = (window->row + i) & (level->rows - 1);
        const uint32_t *starts = &level->starts[row * level->columns];
        run = add_run(grid, run, &starts[window->column], window->columns - wrapped, first_row);
        if (wrapped > 0)
            run = add_run(grid, run, starts, wrapped, first_row);
    }
    return run;
}

static size_t add_strays(struct grid *grid, size_t count, const struct grid_level *level,
                         const struct window *window)
{
    grid->visited += (uint64_t)window->rows * window->columns;
    for (uint32_t i = 0; i < window->rows; i++) {
        const size_t row = (window->row + i) & (level->rows - 1);
        const uint32_t *strays = &level->strays[row * level->columns];
        for (uint32_t j = 0; j < window->columns; j++) {
            uint32_t body = strays[(window->column + j) & (level->columns - 1)];
            for (; body != NONE; body = grid->entries[body].next_stray)
                grid->found[count++] = body;
        }
    }
    return count;
}

size_t grid_search(struct grid *grid, const struct body *probe, double from, double until,
                   uint32_t first_row)
{
    const struct vector start = body_position(probe, from), end = body_position(probe, until);
    struct sieve_run *run = grid->runs;
    size_t strays = 0;
    for (size_t i = 0; i < grid->level_count; i++) {
        const struct grid_level *level = &grid->levels[i];
        struct window window;
        if (level->end <= first_row || !level_window(level, start, end, body_reach(probe), &window))
            continue;
        run = add_runs(grid, run, level, &window, first_row);
        if (level->has_strays)
            strays = add_strays(grid, strays, level, &window);
    }
    if (run == grid->runs)
        return strays;
    return strays + sieve_pick(&grid->sieve, probe, from, until, grid->runs,
                               (size_t)(run - grid->runs), &grid->found[strays]);
}

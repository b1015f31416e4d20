#include "sim/pair_filter.h"

#include "base/memory.h"
#include "sim/simd.h"

#include <float.h>
#include <stdlib.h>

#ifdef SIMD_AVX2
#include <immintrin.h>
#endif

enum { FLOAT_COLUMNS = 5 };

/* The times of a query. Bodies that are closest before `earliest` are left out. */
struct times {
    float from, until, earliest;
};

void pair_filter_resize(struct pair_filter *filter, size_t rows)
{
    const size_t padded = rows + PAIR_FILTER_LANES + 1; /* a run's last load reads past its end */
    pair_filter_free(filter);
    filter->x = memory_zeroed(FLOAT_COLUMNS * padded, sizeof *filter->x);
    filter->y = filter->x + padded;
    filter->dx = filter->y + padded;
    filter->dy = filter->dx + padded;
    filter->reach = filter->dy + padded;
    filter->body = memory_zeroed(padded, sizeof *filter->body);
}

void pair_filter_free(struct pair_filter *filter)
{
    free(filter->x);
    free(filter->body);
}

/* Measures each distance at the time of closest approach. */
static size_t pick_scalar(const struct pair_filter *filter, struct times times,
                          const struct pair_filter_run *runs, size_t run_count, struct pair *found)
{
    size_t count = 0;
    for (size_t i = 0; i < run_count; i++) {
        const uint32_t probe = runs[i].probe, end = runs[i].end;
        for (uint32_t row = runs[i].begin; row < end; row++) {
            const float x = filter->x[row] - filter->x[probe];
            const float y = filter->y[row] - filter->y[probe];
            const float dx = filter->dx[probe] - filter->dx[row];
            const float dy = filter->dy[probe] - filter->dy[row];
            const float closest = (x * dx + y * dy) / (dx * dx + dy * dy + FLT_MIN);
            const float later = closest > times.from ? closest : times.from;
            const float time = later < times.until ? later : times.until;
            const float apart_x = x - dx * time, apart_y = y - dy * time;
            const float reach = filter->reach[row] + filter->reach[probe];
            found[count] = (struct pair){filter->body[probe], filter->body[row]};
            count += (size_t)(apart_x * apart_x + apart_y * apart_y < reach * reach) &
                     (size_t)(closest > times.earliest);
        }
    }
    return count;
}

#ifdef SIMD_AVX2

/* The operations of pick_scalar(), in the same order. Returns a bit for each of eight rows. */
SIMD_AVX2 static inline unsigned try_eight(const struct pair_filter *filter, struct times times,
                                           uint32_t probe, uint32_t row)
{
    const __m256 x = _mm256_loadu_ps(&filter->x[row]) - filter->x[probe];
    const __m256 y = _mm256_loadu_ps(&filter->y[row]) - filter->y[probe];
    const __m256 dx = filter->dx[probe] - _mm256_loadu_ps(&filter->dx[row]);
    const __m256 dy = filter->dy[probe] - _mm256_loadu_ps(&filter->dy[row]);
    const __m256 closest = (x * dx + y * dy) / (dx * dx + dy * dy + FLT_MIN);
    const __m256 later = _mm256_max_ps(closest, _mm256_set1_ps(times.from));
    const __m256 time = _mm256_min_ps(later, _mm256_set1_ps(times.until));
    const __m256 apart_x = x - dx * time, apart_y = y - dy * time;
    const __m256 reach = _mm256_loadu_ps(&filter->reach[row]) + filter->reach[probe];
    return (unsigned)_mm256_movemask_ps(_mm256_and_ps(
        _mm256_cmp_ps(apart_x * apart_x + apart_y * apart_y, reach * reach, _CMP_LT_OQ),
        _mm256_cmp_ps(closest, _mm256_set1_ps(times.earliest), _CMP_GT_OQ)));
}

SIMD_AVX2 static size_t pick_avx2(const struct pair_filter *filter, struct times times,
                                  const struct pair_filter_run *runs, size_t run_count,
                                  struct pair *found)
{
    size_t count = 0;
    for (size_t i = 0; i < run_count; i++) {
        const uint32_t probe = runs[i].probe, end = runs[i].end;
        uint32_t row = runs[i].begin;
        /* Most runs have under eight rows and under two picks, and then take no branch. */
        do {
            const uint32_t lanes = end - row < PAIR_FILTER_LANES ? end - row : PAIR_FILTER_LANES;
            unsigned picked = try_eight(filter, times, probe, row) & ((1U << lanes) - 1);
            do {
                const uint32_t lane = (uint32_t)__builtin_ctz(picked | 1U << PAIR_FILTER_LANES);
                found[count] = (struct pair){filter->body[probe], filter->body[row + lane]};
                count += picked != 0;
                picked &= picked - 1;
            } while (picked != 0);
            row += PAIR_FILTER_LANES;
        } while (row < end);
    }
    return count;
}

#endif

size_t pair_filter_pick(const struct pair_filter *filter, const struct pair_filter_query *query,
                        const struct pair_filter_run *runs, size_t run_count, struct pair *found)
{
    const struct times times = {(float)query->from, (float)query->until,
                                query->wants_parting ? -HUGE_VALF : (float)query->from};
#ifdef SIMD_AVX2
    if (filter->use_vectors)
        return pick_avx2(filter, times, runs, run_count, found);
#endif
    return pick_scalar(filter, times, runs, run_count, found);
}

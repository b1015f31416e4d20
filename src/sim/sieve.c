#include "sim/sieve.h"

#include "base/memory.h"

#include <float.h>
#include <stdlib.h>

#if defined(__x86_64__) && defined(__GNUC__)
#define SIEVE_AVX2
#include <immintrin.h>
#endif

enum { FLOAT_COLUMNS = 5 };

/* The times of a query. Bodies that are closest before `earliest` are left out. */
struct times {
    float from, until, earliest;
};

void sieve_resize(struct sieve *sieve, size_t rows)
{
    const size_t padded = rows + SIEVE_LANES + 1; /* the last load of a run reads past its end */
    sieve_free(sieve);
    sieve->x = memory_zeroed(FLOAT_COLUMNS * padded, sizeof *sieve->x);
    sieve->y = sieve->x + padded;
    sieve->dx = sieve->y + padded;
    sieve->dy = sieve->dx + padded;
    sieve->reach = sieve->dy + padded;
    sieve->body = memory_zeroed(padded, sizeof *sieve->body);
}

void sieve_free(struct sieve *sieve)
{
    free(sieve->x);
    free(sieve->body);
}

/* Measures each distance at the time of closest approach. */
static size_t pick_scalar(const struct sieve *sieve, struct times times,
                          const struct sieve_run *runs, size_t run_count, struct pair *found)
{
    size_t count = 0;
    for (size_t i = 0; i < run_count; i++) {
        const uint32_t probe = runs[i].probe, end = runs[i].end;
        for (uint32_t row = runs[i].begin; row < end; row++) {
            const float x = sieve->x[row] - sieve->x[probe], y = sieve->y[row] - sieve->y[probe];
            const float dx = sieve->dx[probe] - sieve->dx[row];
            const float dy = sieve->dy[probe] - sieve->dy[row];
            const float closest = (x * dx + y * dy) / (dx * dx + dy * dy + FLT_MIN);
            const float later = closest > times.from ? closest : times.from;
            const float time = later < times.until ? later : times.until;
            const float apart_x = x - dx * time, apart_y = y - dy * time;
            const float reach = sieve->reach[row] + sieve->reach[probe];
            found[count] = (struct pair){sieve->body[probe], sieve->body[row]};
            count += (size_t)(apart_x * apart_x + apart_y * apart_y < reach * reach) &
                     (size_t)(closest > times.earliest);
        }
    }
    return count;
}

#ifdef SIEVE_AVX2

bool sieve_has_vectors(void)
{
    return __builtin_cpu_supports("avx2");
}

/* The operations of pick_scalar(), in the same order. Returns a bit for each of eight rows. */
__attribute__((target("avx2"))) static inline unsigned
try_eight(const struct sieve *sieve, struct times times, uint32_t probe, uint32_t row)
{
    const __m256 x = _mm256_loadu_ps(&sieve->x[row]) - sieve->x[probe];
    const __m256 y = _mm256_loadu_ps(&sieve->y[row]) - sieve->y[probe];
    const __m256 dx = sieve->dx[probe] - _mm256_loadu_ps(&sieve->dx[row]);
    const __m256 dy = sieve->dy[probe] - _mm256_loadu_ps(&sieve->dy[row]);
    const __m256 closest = (x * dx + y * dy) / (dx * dx + dy * dy + FLT_MIN);
    const __m256 later = _mm256_max_ps(closest, _mm256_set1_ps(times.from));
    const __m256 time = _mm256_min_ps(later, _mm256_set1_ps(times.until));
    const __m256 apart_x = x - dx * time, apart_y = y - dy * time;
    const __m256 reach = _mm256_loadu_ps(&sieve->reach[row]) + sieve->reach[probe];
    return (unsigned)_mm256_movemask_ps(_mm256_and_ps(
        _mm256_cmp_ps(apart_x * apart_x + apart_y * apart_y, reach * reach, _CMP_LT_OQ),
        _mm256_cmp_ps(closest, _mm256_set1_ps(times.earliest), _CMP_GT_OQ)));
}

__attribute__((target("avx2"))) static size_t pick_avx2(const struct sieve *sieve,
                                                        struct times times,
                                                        const struct sieve_run *runs,
                                                        size_t run_count, struct pair *found)
{
    size_t count = 0;
    for (size_t i = 0; i < run_count; i++) {
        const uint32_t probe = runs[i].probe, end = runs[i].end;
        uint32_t row = runs[i].begin;
        /* Most runs have under eight rows and under two picks, and then take no branch. */
        do {
            const uint32_t lanes = end - row < SIEVE_LANES ? end - row : SIEVE_LANES;
            unsigned picked = try_eight(sieve, times, probe, row) & ((1U << lanes) - 1);
            do {
                const uint32_t lane = (uint32_t)__builtin_ctz(picked | 1U << SIEVE_LANES);
                found[count] = (struct pair){sieve->body[probe], sieve->body[row + lane]};
                count += picked != 0;
                picked &= picked - 1;
            } while (picked != 0);
            row += SIEVE_LANES;
        } while (row < end);
    }
    return count;
}

#else

bool sieve_has_vectors(void)
{
    return false;
}

#endif

size_t sieve_pick(const struct sieve *sieve, const struct sieve_query *query,
                  const struct sieve_run *runs, size_t run_count, struct pair *found)
{
    const struct times times = {(float)query->from, (float)query->until,
                                query->wants_parting ? -HUGE_VALF : (float)query->from};
#ifdef SIEVE_AVX2
    if (sieve->use_vectors)
        return pick_avx2(sieve, times, runs, run_count, found);
#endif
    return pick_scalar(sieve, times, runs, run_count, found);
}

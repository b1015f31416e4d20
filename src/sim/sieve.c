#include "sim/sieve.h"

#include "base/memory.h"

#include <float.h>
#include <stdlib.h>

#if defined(__x86_64__) && defined(__GNUC__)
#define SIEVE_AVX2
#include <immintrin.h>
#endif

enum { LANES = 8, FLOAT_COLUMNS = 5 };

struct probe {
    float x, y, dx, dy, reach;
    float from, until;
};

void sieve_resize(struct sieve *sieve, size_t rows)
{
    const size_t padded = rows + LANES; /* the last load of a run reads past its end */
    sieve_free(sieve);
    sieve->x = memory_zeroed(FLOAT_COLUMNS * padded, sizeof *sieve->x);
    sieve->y = sieve->x + padded;
    sieve->dx = sieve->y + padded;
    sieve->dy = sieve->dx + padded;
    sieve->reach = sieve->dy + padded;
    sieve->body = memory_zeroed(rows, sizeof *sieve->body);
}

void sieve_free(struct sieve *sieve)
{
    free(sieve->x);
    free(sieve->body);
}

/* Measures each distance at the time of closest approach. */
static size_t pick_scalar(const struct sieve *sieve, const struct probe *probe,
                          const struct sieve_run *runs, size_t run_count, uint32_t *found)
{
    size_t count = 0;
    for (const struct sieve_run *run = runs; run < runs + run_count; run++) {
        for (uint32_t row = run->begin; row < run->end; row++) {
            const float x = sieve->x[row] - probe->x, y = sieve->y[row] - probe->y;
            const float dx = probe->dx - sieve->dx[row], dy = probe->dy - sieve->dy[row];
            float time = (x * dx + y * dy) / (dx * dx + dy * dy + FLT_MIN);
            time = time > probe->from ? time : probe->from;
            time = time < probe->until ? time : probe->until;
            const float apart_x = x - dx * time, apart_y = y - dy * time;
            const float reach = sieve->reach[row] + probe->reach;
            found[count] = sieve->body[row];
            count += apart_x * apart_x + apart_y * apart_y < reach * reach;
        }
    }
    return count;
}

#ifdef SIEVE_AVX2

bool sieve_has_vectors(void)
{
    return __builtin_cpu_supports("avx2");
}

/* The operations of pick_scalar(), in the same order. */
__attribute__((target("avx2"))) static size_t pick_avx2(const struct sieve *sieve,
                                                        const struct probe *probe,
                                                        const struct sieve_run *runs,
                                                        size_t run_count, uint32_t *found)
{
    const __m256 from = _mm256_set1_ps(probe->from), until = _mm256_set1_ps(probe->until);
    size_t count = 0;
    for (const struct sieve_run *run = runs; run < runs + run_count; run++) {
        for (uint32_t row = run->begin; row < run->end; row += LANES) {
            const __m256 x = _mm256_loadu_ps(&sieve->x[row]) - probe->x;
            const __m256 y = _mm256_loadu_ps(&sieve->y[row]) - probe->y;
            const __m256 dx = probe->dx - _mm256_loadu_ps(&sieve->dx[row]);
            const __m256 dy = probe->dy - _mm256_loadu_ps(&sieve->dy[row]);
            __m256 time = (x * dx + y * dy) / (dx * dx + dy * dy + FLT_MIN);
            time = _mm256_min_ps(_mm256_max_ps(time, from), until);
            const __m256 apart_x = x - dx * time, apart_y = y - dy * time;
            const __m256 reach = _mm256_loadu_ps(&sieve->reach[row]) + probe->reach;
            const __m256 near =
                _mm256_cmp_ps(apart_x * apart_x + apart_y * apart_y, reach * reach, _CMP_LT_OQ);

            const uint32_t lanes = run->end - row < LANES ? run->end - row : LANES;
            unsigned picked = (unsigned)_mm256_movemask_ps(near) & ((1U << lanes) - 1);
            for (; picked != 0; picked &= picked - 1)
                found[count++] = sieve->body[row + (uint32_t)__builtin_ctz(picked)];
        }
    }
    return count;
}

#else

bool sieve_has_vectors(void)
{
    return false;
}

#endif

size_t sieve_pick(const struct sieve *sieve, const struct body *probe, double from, double until,
                  const struct sieve_run *runs, size_t run_count, uint32_t *found)
{
    const struct probe rounded = {
        .x = (float)probe->origin.x,
        .y = (float)probe->origin.y,
        .dx = (float)probe->path.x,
        .dy = (float)probe->path.y,
        .reach = sieve_reach(probe),
        .from = (float)from,
        .until = (float)until,
    };
#ifdef SIEVE_AVX2
    if (sieve->use_vectors)
        return pick_avx2(sieve, &rounded, runs, run_count, found);
#endif
    return pick_scalar(sieve, &rounded, runs, run_count, found);
}

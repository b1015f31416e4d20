/*
 * The hottest loops have a twin for AVX2, chosen as the program runs. A twin does the operations of
 * the scalar code in the same order, so the two give the same bits.
 */
#ifndef SIM_SIMD_H
#define SIM_SIMD_H

#include <stdbool.h>

#if defined(__x86_64__) && defined(__GNUC__)
#define SIMD_AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt")))
#endif

/* For the steps of a hot loop that the compiler would call, and keep their state in memory. */
#define ALWAYS_INLINE static inline __attribute__((always_inline))

static inline bool simd_is_available(void)
{
#ifdef SIMD_AVX2
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
#else
    return false;
#endif
}

#endif

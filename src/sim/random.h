/* Seeded random numbers that are the same on every machine: Steele, Lea and Flood's SplitMix64. */
#ifndef SIM_RANDOM_H
#define SIM_RANDOM_H

#include "sim/vector.h"

#include <stdint.h>

/* Any value will do as the first state. */
static inline uint64_t random_next(uint64_t *state)
{
    *state += UINT64_C(0x9e3779b97f4a7c15);
    uint64_t bits = *state;
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94d049bb133111eb);
    return bits ^ (bits >> 31);
}

static inline double random_between(uint64_t *state, double low, double high)
{
    return low + (high - low) * ((double)(random_next(state) >> 11) * 0x1p-53);
}

/* A unit vector that depends on the seed alone. */
static inline struct vector random_direction(uint64_t seed)
{
    const double half_tangent = random_between(&seed, -1, 1), square = half_tangent * half_tangent;
    const double scale = (random_next(&seed) % 2 == 0 ? 1 : -1) / (1 + square);
    return (struct vector){(1 - square) * scale, 2 * half_tangent * scale};
}

#endif

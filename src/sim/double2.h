/*
 * A vector in one register, for the loops that visit every ball. Arithmetic operators work on both
 * lanes, and each result has the bits that vector.h gives.
 */
#ifndef SIM_DOUBLE2_H
#define SIM_DOUBLE2_H

#include "sim/vector.h"

#include <stdint.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

typedef double double2 __attribute__((vector_size(2 * sizeof(double))));
typedef float float2 __attribute__((vector_size(2 * sizeof(float))));
typedef float float4 __attribute__((vector_size(4 * sizeof(float))));
typedef int32_t int4 __attribute__((vector_size(4 * sizeof(int32_t))));

static inline float2 double2_rounded(double2 a)
{
    return __builtin_convertvector(a, float2);
}

static inline double2 double2_of(struct vector a)
{
    return (double2){a.x, a.y};
}

static inline struct vector double2_vector(double2 a)
{
    return (struct vector){a[0], a[1]};
}

#ifdef __SSE2__

static inline double2 double2_widened(float2 a)
{
    return _mm_cvtps_pd(_mm_castpd_ps(_mm_set_sd(((union {
                                                     float2 pair;
                                                     double bits;
                                                 }){a})
                                                     .bits)));
}

static inline double2 double2_min(double2 a, double2 b)
{
    return _mm_min_pd(a, b);
}

static inline double2 double2_max(double2 a, double2 b)
{
    return _mm_max_pd(a, b);
}

static inline double2 double2_abs(double2 a)
{
    return _mm_andnot_pd(_mm_set1_pd(-0.0), a);
}

static inline float4 double2_rounded_pair(double2 a, double2 b)
{
    return _mm_movelh_ps(_mm_cvtpd_ps(a), _mm_cvtpd_ps(b));
}

#else

static inline double2 double2_widened(float2 a)
{
    return __builtin_convertvector(a, double2);
}

static inline double2 double2_min(double2 a, double2 b)
{
    return (double2){min(a[0], b[0]), min(a[1], b[1])};
}

static inline double2 double2_max(double2 a, double2 b)
{
    return (double2){max(a[0], b[0]), max(a[1], b[1])};
}

static inline double2 double2_abs(double2 a)
{
    return (double2){fabs(a[0]), fabs(a[1])};
}

static inline float4 double2_rounded_pair(double2 a, double2 b)
{
    return (float4){(float)a[0], (float)a[1], (float)b[0], (float)b[1]};
}

#endif

/* Each lane that is smaller in size than `least` becomes 0. */
static inline float4 float4_flushed(float4 a, float least)
{
    const float4 sizes = (float4)((int4)a & INT32_MAX);
    return (float4)((int4)a & (sizes >= least));
}

static inline double double2_dot(double2 a, double2 b)
{
    const double2 products = a * b;
    return products[0] + products[1];
}

static inline double double2_smaller(double2 a)
{
    return min(a[0], a[1]);
}

static inline double double2_larger(double2 a)
{
    return max(a[0], a[1]);
}

static inline double double2_extent(double2 a)
{
    return double2_larger(double2_abs(a));
}

#endif

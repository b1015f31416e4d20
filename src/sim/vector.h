/* Plane vectors in double precision, in which a tick is worked out before it is rounded. */
#ifndef SIM_VECTOR_H
#define SIM_VECTOR_H

#include <math.h>

struct vector {
    double x, y;
};

/* Unlike fmin() and fmax(), these compile to one instruction. */
static inline double lesser(double a, double b)
{
    return a < b ? a : b;
}

static inline double greater(double a, double b)
{
    return a > b ? a : b;
}

static inline struct vector vector_of(float x, float y)
{
    return (struct vector){(double)x, (double)y};
}

static inline struct vector vector_minus(struct vector a, struct vector b)
{
    return (struct vector){a.x - b.x, a.y - b.y};
}

static inline struct vector vector_scaled(struct vector a, double scale)
{
    return (struct vector){a.x * scale, a.y * scale};
}

static inline struct vector vector_plus_scaled(struct vector a, struct vector b, double scale)
{
    return (struct vector){a.x + b.x * scale, a.y + b.y * scale};
}

static inline struct vector vector_least(struct vector a, struct vector b)
{
    return (struct vector){lesser(a.x, b.x), lesser(a.y, b.y)};
}

static inline struct vector vector_greatest(struct vector a, struct vector b)
{
    return (struct vector){greater(a.x, b.x), greater(a.y, b.y)};
}

static inline double vector_dot(struct vector a, struct vector b)
{
    return a.x * b.x + a.y * b.y;
}

static inline double vector_length(struct vector a)
{
    return sqrt(vector_dot(a, a));
}

/* The larger component: a cheap measure of size. */
static inline double vector_extent(struct vector a)
{
    return greater(fabs(a.x), fabs(a.y));
}

#endif

// Polynomials of Z_q[X] / (X^256 + 1), and the bounds that the functions on them promise.
#pragma once

#include "../simd.h"

enum { Q = 8380417, N = 256, VECTORS = N / 4 };

// The bound of a "reduced" polynomial: 1.25 q.
enum { REDUCED = Q / 4 * 5 };

typedef struct {
  i32x4 v[VECTORS];
} poly;

#define EACH_VECTOR(i) UNROLLED for (int i = 0; i < VECTORS; i++)

// The test build checks every stated bound on every call.
#ifdef CHECK_BOUNDS
void check_bounds(const poly *a, int64_t low, int64_t high, const char *file, int line);
#define BOUNDS(a, low, high) check_bounds(a, low, high, __FILE__, __LINE__)
#else
#define BOUNDS(a, low, high) ((void)0)
#endif
#define MAGNITUDE(a, bound) BOUNDS(a, -(int64_t)(bound), bound)

// In: |a| < q. Out: the same residue in [0, q).
INLINE i32x4 canonical(i32x4 a, i32x4 q) { return a + (q & (a >> 31)); }

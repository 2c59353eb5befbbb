#pragma once

#include "poly.h"

// Must run once before the rest.
void ntt_initialize(void);

// FIPS 204, Algorithm 41. In: |in| <= 2^20. Out: reduced. `out` may be `in`.
void ntt(poly *out, const poly *in);

// The inverse NTT (Algorithm 42) of the sum of a[j] * b[j], for j below `count`.
// In: count <= 8, and all are reduced. Out: |out| <= 0.76 q, so a result within 0.24 q of zero is exact.
void multiply_and_invert(poly *restrict out, const poly *a, const poly *b, int count);

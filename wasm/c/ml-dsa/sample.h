#pragma once

#include "params.h"

// Must run once before the rest.
void sample_initialize(void);

// FIPS 204, Algorithm 32. Out: in [0, q), in the first l columns. All of it is public.
void expand_matrix(poly matrix[][MAX_L + 1], const uint8_t rho[32], const params *p);

// Algorithm 33: s1, then s2. Out: |s| <= eta. If l + k is odd, one more polynomial is written.
void expand_secrets(poly *s, const uint8_t seed[64], const params *p);

// Algorithm 34, for the two polynomials `nonce` and `nonce + 1`. Out: -gamma1 < y <= gamma1.
void expand_masks(poly y[2], const uint8_t seed[64], uint16_t nonce, const params *p);

// Algorithm 29. Out: tau coefficients are 1 or -1, the rest 0.
void sample_challenge(poly *c, const uint8_t *seed, const params *p);

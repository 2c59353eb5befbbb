#pragma once

#include "params.h"
#include "shake-x8.h"

// Must run once before the rest.
void sample_initialize(void);

// FIPS 204, Algorithm 32. Out: in [0, q), in the first l columns. All of it is public.
void expand_matrix(poly matrix[][MAX_L + 1], const uint8_t rho[32], const params *p);

// Algorithm 33: s1, then s2. Out: |s| <= eta.
void expand_secrets(poly *s, const uint8_t seed[64], const params *p);

// Five blocks hold a mask's 576 or 640 bytes, and the slack for unpacking them.
enum { MASK_BLOCKS = 5 };

// Masks are squeezed eight at a time, so those that one attempt leaves over serve the next. `nonce` starts at 0.
typedef struct {
  uint8_t seed[64], bytes[STREAMS][MASK_BLOCKS * SHAKE256_RATE + 8];
  int nonce;
} masks;

// The next polynomial of Algorithm 34. Out: -gamma1 < y <= gamma1.
void next_mask(poly *y, masks *source, const params *p);

// Algorithm 29. Out: tau coefficients are 1 or -1, the rest 0.
void sample_challenge(poly *c, const uint8_t *seed, const params *p);

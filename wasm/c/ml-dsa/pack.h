#pragma once

#include "params.h"

// How far past its input `unpack` and its kin may read. What they read there has no effect.
enum { SLACK = 16 };

// In all four, `bits` is at most 13, or even and at most 20, and the result points just past the packed bytes.

// FIPS 204, Algorithm 16. In: 0 <= a < 2^bits.
uint8_t *pack(uint8_t *out, const poly *a, int bits);
// Algorithm 17: packs top - a. In: 0 <= top - a < 2^bits.
uint8_t *pack_below(uint8_t *out, const poly *a, int bits, int32_t top);
// Algorithm 18. Out: 0 <= a < 2^bits.
const uint8_t *unpack(poly *a, const uint8_t *in, int bits);
// Algorithm 19. Out: top - 2^bits < a <= top.
const uint8_t *unpack_below(poly *a, const uint8_t *in, int bits, int32_t top);

// Algorithm 20. In: at most omega nonzero coefficients, which are public.
void pack_hints(uint8_t *out, const poly *hints, const params *p);
// The checks of Algorithm 21: only one encoding of a hint is accepted.
int hints_are_well_formed(const uint8_t *in, const params *p);

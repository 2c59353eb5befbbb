#pragma once

#include "params.h"

// How far past its input unpacking may read. What they read there has no effect.
enum { SLACK = 16 };

// All four return the address just past the packed bytes.

// FIPS 204, Algorithm 16. In: `bits` is 4, 6 or 10, and 0 <= a < 2^bits.
uint8_t *pack(uint8_t *out, const poly *a, int bits);
// Algorithm 17: packs top - a. In: `bits` is 3, 4, 13, 18 or 20, and 0 <= top - a < 2^bits.
uint8_t *pack_below(uint8_t *out, const poly *a, int bits, int32_t top);
// Algorithm 18. Out: 0 <= a < 2^10.
const uint8_t *unpack_t1(poly *a, const uint8_t *in);
// Algorithm 19, for the widths of `pack_below`. Out: top - 2^bits < a <= top.
const uint8_t *unpack_below(poly *a, const uint8_t *in, int bits, int32_t top);

// Algorithm 20. In: at most omega nonzero coefficients, which are public.
void pack_hints(uint8_t *out, const poly *hints, const params *p);
// The checks of Algorithm 21: only one encoding of a hint is accepted.
int hints_are_well_formed(const uint8_t *in, const params *p);

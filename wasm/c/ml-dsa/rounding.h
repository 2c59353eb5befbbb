#pragma once

#include "params.h"

// FIPS 204, Algorithm 35, of t + addend. In: |t + addend| < q. Out: 0 <= t < 2^10, -2^12 < low <= 2^12.
void power2round(poly *t, poly *low, const poly *addend);

// Algorithm 36. In: |w| < q. Out: 0 <= high < (q - 1) / (2 gamma2), and the low part in w, |w| <= gamma2.
void decompose(poly *high, poly *w, const params *p);

// Algorithm 40, at `count` positions, on the output of `decompose`. Public data only.
void use_hints(poly *high, const poly *low, const uint8_t *positions, int count, const params *p);

// Algorithm 39, from the parts of w: a hint is needed where the low part, moved by -c s2 + c t0, leaves its range.
// In: `low` is w0 - c s2. Out: `low` holds the hints as masks. Returns their number.
int make_hints(poly *low, const poly *ct0, const poly *high, const params *p);

// Whether some |coefficient| >= bound. It reads them all. In: |a| < 2^31.
int exceeds(const poly *a, int32_t bound);

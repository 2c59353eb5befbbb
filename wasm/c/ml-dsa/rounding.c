#include "rounding.h"

void power2round(poly *t, poly *low, const poly *addend) {
  i32x4 q = splat(Q), half = splat((1 << (D - 1)) - 1);
  EACH_VECTOR(i) {
    i32x4 r = canonical(t->v[i] + addend->v[i], q);
    t->v[i] = (r + half) >> D;
    low->v[i] = r - (t->v[i] << D);
  }
  BOUNDS(t, 0, (1 << T1_BITS) - 1);
}

// high = floor((r + gamma2 - 1) / (2 gamma2)). 2 gamma2 is 2^9 d, with d = 372 or 1023. For n < 17000, n / d is
// n * ceil(2^25 / d) >> 25 exactly, since n d < 2^25; and that product is below 2^31.
void decompose(poly *high, poly *w, const params *p) {
  MAGNITUDE(w, Q - 1);
  int32_t d = 2 * p->gamma2 >> 9;
  i32x4 q = splat(Q), half = splat(p->gamma2 - 1), step = splat(2 * p->gamma2);
  i32x4 reciprocal = splat(((1 << 25) + d - 1) / d), steps = splat((Q - 1) / (2 * p->gamma2));
  EACH_VECTOR(i) {
    i32x4 r = canonical(w->v[i], q);
    i32x4 quotient = ((r + half) >> 9) * reciprocal >> 25;
    i32x4 wraps = quotient == steps;
    high->v[i] = quotient & ~wraps;
    w->v[i] = r - quotient * step + wraps;
  }
  MAGNITUDE(w, p->gamma2);
}

void use_hints(poly *high, const poly *low, const uint8_t *positions, int count, const params *p) {
  int32_t steps = (Q - 1) / (2 * p->gamma2);
  for (int i = 0; i < count; i++) {
    int vector = positions[i] / 4, lane = positions[i] % 4;
    int32_t moved = high->v[vector][lane] + (low->v[vector][lane] > 0 ? 1 : -1);
    high->v[vector][lane] = moved < 0 ? steps - 1 : moved == steps ? 0 : moved;
  }
}

// The range is (-gamma2, gamma2], and includes -gamma2 where the high part is 0.
int make_hints(poly *low, const poly *ct0, const poly *high, const params *p) {
  i32x4 top = splat(p->gamma2), zero = splat(0), bottom = splat(1 - p->gamma2), count = zero;
  EACH_VECTOR(i) {
    i32x4 moved = low->v[i] + ct0->v[i];
    low->v[i] = (moved > top) | (moved < bottom + (high->v[i] == zero));
    count -= low->v[i];
  }
  return count[0] + count[1] + count[2] + count[3];
}

int exceeds(const poly *a, int32_t bound) {
  i32x4 largest = {0};
  EACH_VECTOR(i) largest = larger(largest, absolute(a->v[i]));
  return any(largest > splat(bound - 1));
}

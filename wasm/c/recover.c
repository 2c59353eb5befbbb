// The curve arithmetic of ECDSA's key recovery (SEC 1, 4.1.6), as a second opinion on libsecp256k1's signatures. It
// shares no code, formula or number format with that library. It sees public data only, and is not constant-time.
#include <stdint.h>

#include "export.h"

enum { LIMBS = 9, BITS = 29, MASK = (1 << BITS) - 1 };

#define UNROLLED _Pragma("GCC unroll 18")
#define INLINE static inline __attribute__((always_inline))

// The sum of limb[i] 2^(29 i), modulo p = 2^256 - 2^32 - 977. Every |limb| is below 2^29 + 2^23.
typedef struct {
  int32_t limb[LIMBS];
} element;

// Projective coordinates. Infinity is (0 : 1 : 0).
typedef struct {
  element x, y, z;
} point;

// Adds top 2^261, which is top (2^37 + 31264). In: |t[i]| < 2^62 and |top| < 2^42.
INLINE void carry(element *out, int64_t t[LIMBS], int64_t top) {
  UNROLLED for (int i = 0; i < LIMBS - 1; i++) t[i + 1] += t[i] >> BITS, t[i] &= MASK;
  top += t[LIMBS - 1] >> BITS, t[LIMBS - 1] &= MASK;
  t[0] += top * 31264, t[1] += top * 256;
  UNROLLED for (int i = 0; i < 2; i++) t[i + 1] += t[i] >> BITS, t[i] &= MASK;
  UNROLLED for (int i = 0; i < LIMBS; i++) out->limb[i] = (int32_t)t[i];
}

// j a + k b, for small j and k.
static void mix(element *out, int j, const element *a, int k, const element *b) {
  int64_t t[LIMBS];
  UNROLLED for (int i = 0; i < LIMBS; i++) t[i] = (int64_t)j * a->limb[i] + (int64_t)k * b->limb[i];
  carry(out, t, 0);
}

__attribute__((noinline)) static void multiply(element *out, const element *a, const element *b) {
  int64_t t[2 * LIMBS + 1] = {0};
  UNROLLED for (int i = 0; i < LIMBS; i++)
    UNROLLED for (int j = 0; j < LIMBS; j++) t[i + j] += (int64_t)a->limb[i] * b->limb[j];
  UNROLLED for (int i = LIMBS; i < 2 * LIMBS - 1; i++) t[i + 1] += t[i] >> BITS, t[i] &= MASK;
  int64_t top = t[2 * LIMBS - 1] * 256;
  UNROLLED for (int i = 0; i < LIMBS; i++) t[i] += t[LIMBS + i] * 31264 + (i ? t[LIMBS + i - 1] * 256 : 0);
  carry(out, t, top);
}

// a1 b2 + a2 b1 in one product, given a1 a2 and b1 b2.
static void cross(element *out, const element *const pairs[4], const element *aa, const element *bb) {
  element sum;
  mix(out, 1, pairs[0], 1, pairs[1]);
  mix(&sum, 1, pairs[2], 1, pairs[3]);
  multiply(out, out, &sum);
  mix(&sum, 1, aa, 1, bb);
  mix(out, 1, out, -1, &sum);
}

// a b + k c d
static void products(element *out, const element *a, const element *b, int k, const element *c, const element *d) {
  element first, second;
  multiply(&first, a, b);
  multiply(&second, c, d);
  mix(out, 1, &first, k, &second);
}

// This and `twice` are the formulas of Renes, Costello and Batina (2016) for y^2 = x^3 + 7. They have no special case.
static void add(point *out, const point *p, const point *q) {
  element xx, yy, zz, xy, yz, xz, less, more;
  multiply(&xx, &p->x, &q->x);
  multiply(&yy, &p->y, &q->y);
  multiply(&zz, &p->z, &q->z);
  cross(&xy, (const element *[]){&p->x, &p->y, &q->x, &q->y}, &xx, &yy);
  cross(&yz, (const element *[]){&p->y, &p->z, &q->y, &q->z}, &yy, &zz);
  cross(&xz, (const element *[]){&p->x, &p->z, &q->x, &q->z}, &xx, &zz);
  mix(&less, 1, &yy, -21, &zz);
  mix(&more, 1, &yy, 21, &zz);
  products(&out->x, &xy, &less, -21, &yz, &xz);
  products(&out->y, &more, &less, 63, &xx, &xz);
  products(&out->z, &yz, &more, 3, &xx, &xy);
}

static void twice(point *p) {
  element yy, zz, xy, yz, less, more;
  multiply(&yy, &p->y, &p->y);
  multiply(&zz, &p->z, &p->z);
  multiply(&xy, &p->x, &p->y);
  multiply(&yz, &p->y, &p->z);
  mix(&less, 1, &yy, -63, &zz);
  mix(&more, 1, &yy, 21, &zz);
  products(&p->y, &less, &more, 168, &yy, &zz);
  multiply(&xy, &xy, &less);
  mix(&p->x, 1, &xy, 1, &xy);
  mix(&yy, 8, &yy, 0, &yy);
  multiply(&p->z, &yy, &yz);
}

// Scalars are big-endian.
static struct {
  point points[2];
  uint8_t scalars[2][32];
} io;

EXPORT(points) void *points_address(void) { return io.points; }
EXPORT(scalars) void *scalars_address(void) { return io.scalars; }

static int digit(const uint8_t scalar[32], int i) { return scalar[i / 2] >> (i % 2 ? 0 : 4) & 15; }

// Raises the first coordinate of the first point to the first scalar.
EXPORT(power) void power(void) {
  element *result = &io.points[0].x, table[16] = {{{1}}};
  for (int i = 1; i < 16; i++) multiply(&table[i], &table[i - 1], result);
  *result = table[0];
  for (int i = 0; i < 64; i++) {
    for (int bit = 0; bit < 4; bit++) multiply(result, result, result);
    multiply(result, result, &table[digit(io.scalars[0], i)]);
  }
}

// Replaces the first point with the sum of each point times its scalar.
EXPORT(combine) void combine(void) {
  point sum = {.y = {{1}}}, tables[2][16];
  for (int k = 0; k < 2; k++) {
    tables[k][0] = sum;
    for (int i = 1; i < 16; i++) add(&tables[k][i], &tables[k][i - 1], &io.points[k]);
  }
  for (int i = 0; i < 64; i++) {
    for (int bit = 0; bit < 4; bit++) twice(&sum);
    for (int k = 0; k < 2; k++) add(&sum, &sum, &tables[k][digit(io.scalars[k], i)]);
  }
  io.points[0] = sum;
}

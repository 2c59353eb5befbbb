// WebAssembly has no high half of a 32-bit product, so quotients are estimated in f32x4. A product a * b - k * q is
// then exact in wrapping arithmetic whatever k is, as long as it fits in 32 bits. An inexact k only loosens the bound.
// No float here is subnormal, infinite or NaN, so none takes a slow path.
#include "ntt.h"

// A factor |z| <= q / 2, and z / q.
typedef struct {
  u32x4 z;
  f32x4 ratio;
} twiddle;

// The factors of two layers: one for a block, and one for each of its halves.
typedef struct {
  twiddle whole, low, high;
} node;

// The transform is four passes of two layers. Their nodes start at these indices.
enum { PASS_1 = 0, PASS_2 = 1, PASS_3 = 5, PASS_4 = 21, NODES = 37 };
static node forward_nodes[NODES], inverse_nodes[NODES];

// Adding 1.5 * 2^(23 + s) to a float |x| <= 2^(22 + s) rounds it to a multiple k of 2^s, and leaves k / 2^s, plus a
// constant, in the bits of the sum. That is cheaper than converting back to an integer.
typedef struct {
  f32x4 magic;
  u32x4 scaled_q, offset;
} rounding;

INLINE rounding rounding_to(int s) {
  uint32_t bits = (127u + 23 + s) << 23 | 1 << 22, scaled_q = (uint32_t)Q << s;
  return (rounding){(f32x4)splat(bits), (u32x4)splat(scaled_q), (u32x4)splat(bits * scaled_q)};
}

INLINE i32x4 subtract_quotient(u32x4 product, f32x4 quotient, rounding r) {
  return (i32x4)(product + r.offset - (u32x4)(quotient + r.magic) * r.scaled_q);
}

// In: |a| <= 2^s q. Out: a * z mod q, at most 0.625 |a| + 2^(s - 1) q in magnitude. The 0.625 is q times the error of
// the estimate: |a| / 2^25 each from converting a and from the product, and |a| / 2^26 from the ratio.
INLINE i32x4 times(i32x4 a, const twiddle *t, rounding r) {
  return subtract_quotient((u32x4)a * t->z, to_float(a) * t->ratio, r);
}

// In: |a| <= 255 q. Out: the same residue, at most 0.501 q + |a| / 1024 in magnitude.
INLINE i32x4 reduce(i32x4 a, i32x4 q, i32x4 half) { return a - ((a + half) >> 23) * q; }

// 1 / 256 = -32736 mod q. In: |a| <= 33 q. Out: a / 256 mod q, at most 0.63 q in magnitude.
INLINE i32x4 divide_by_256(i32x4 a, i32x4 factor) {
  i32x4 low = (i32x4)((u32x4)a << 24) >> 24;
  return ((a - low) >> 8) - low * factor;
}

INLINE void transpose(i32x4 x[4]) {
  u64x2 a = (u64x2)SHUFFLE(x[0], x[1], 0, 4, 1, 5), b = (u64x2)SHUFFLE(x[2], x[3], 0, 4, 1, 5);
  u64x2 c = (u64x2)SHUFFLE(x[0], x[1], 2, 6, 3, 7), d = (u64x2)SHUFFLE(x[2], x[3], 2, 6, 3, 7);
  x[0] = (i32x4)SHUFFLE(a, b, 0, 2), x[1] = (i32x4)SHUFFLE(a, b, 1, 3);
  x[2] = (i32x4)SHUFFLE(c, d, 0, 2), x[3] = (i32x4)SHUFFLE(c, d, 1, 3);
}

INLINE void butterfly(i32x4 *a, i32x4 *b, const twiddle *t, rounding r) {
  i32x4 product = times(*b, t, r);
  *b = *a - product;
  *a += product;
}

INLINE void inverse_butterfly(i32x4 *a, i32x4 *b, const twiddle *t, rounding r) {
  i32x4 difference = *a - *b;
  *a += *b;
  *b = times(difference, t, r);
}

// Two layers on groups of four vectors, `stride` apart, rounded to 2^s1 and 2^s2. The last pass works within vectors,
// by transposing each group, and reduces. A layer takes the bound B to 1.625 B + 2^(s - 1) q, and needs B <= 2^s q.
INLINE void forward_pass(poly *out, const poly *in, int pass, int stride, int s1, int s2) {
  rounding first = rounding_to(s1), second = rounding_to(s2);
  i32x4 q = splat(Q), half = splat(1 << 22), x[4];
  _Pragma("GCC unroll 1") for (int group = 0; group < 16; group++) {
    const node *n = &forward_nodes[pass + group / stride];
    int start = group / stride * 4 * stride + group % stride;
    UNROLLED for (int i = 0; i < 4; i++) x[i] = (in->v + start)[i * stride];
    if (pass == PASS_4) transpose(x);
    butterfly(&x[0], &x[2], &n->whole, first);
    butterfly(&x[1], &x[3], &n->whole, first);
    butterfly(&x[0], &x[1], &n->low, second);
    butterfly(&x[2], &x[3], &n->high, second);
    if (pass == PASS_4) {
      UNROLLED for (int i = 0; i < 4; i++) x[i] = reduce(x[i], q, half);
      transpose(x);
    }
    UNROLLED for (int i = 0; i < 4; i++) (out->v + start)[i * stride] = x[i];
  }
}

void ntt(poly *out, const poly *in) {
  MAGNITUDE(in, 1 << 20);
  forward_pass(out, in, PASS_1, 16, 0, 0);  // 0.126 q -> 0.705 q -> 1.65 q
  MAGNITUDE(out, 1.65 * Q);
  forward_pass(out, out, PASS_2, 4, 1, 2);  // -> 3.69 q -> 7.99 q
  MAGNITUDE(out, 7.99 * Q);
  forward_pass(out, out, PASS_3, 1, 3, 5);  // -> 17 q -> 43.7 q
  MAGNITUDE(out, 43.7 * Q);
  forward_pass(out, out, PASS_4, 1, 6, 7);  // -> 103.1 q -> 232 q, where 2^31 is 256 q; reduced to 0.73 q
  MAGNITUDE(out, REDUCED);
}

// Undoes a forward pass, times 4. A layer takes the bound B to 1.25 B + 2^(s - 1) q, and needs 2 B <= 2^s q; the sums,
// at most 2 B, stay below that. Pass 3 ends by reducing, and pass 1 by dividing by 256.
INLINE void inverse_pass(poly *a, int pass, int stride, int s1, int s2) {
  rounding first = rounding_to(s1), second = rounding_to(s2);
  i32x4 q = splat(Q), half = splat(1 << 22), factor = splat((Q - 1) / 256), x[4];
  _Pragma("GCC unroll 1") for (int group = 0; group < 16; group++) {
    const node *n = &inverse_nodes[pass + group / stride];
    i32x4 *v = a->v + group / stride * 4 * stride + group % stride;
    UNROLLED for (int i = 0; i < 4; i++) x[i] = v[i * stride];
    if (pass == PASS_4) transpose(x);
    inverse_butterfly(&x[0], &x[1], &n->low, first);
    inverse_butterfly(&x[2], &x[3], &n->high, first);
    inverse_butterfly(&x[0], &x[2], &n->whole, second);
    inverse_butterfly(&x[1], &x[3], &n->whole, second);
    if (pass == PASS_4) transpose(x);
    UNROLLED for (int i = 0; i < 4; i++) {
      if (pass == PASS_3) x[i] = reduce(x[i], q, half);
      if (pass == PASS_1) x[i] = divide_by_256(x[i], factor);
      v[i * stride] = x[i];
    }
  }
}

// The quotient is at most 8 * 0.76 q < 2^26, and its estimate, after ten roundings, is off by at most 31. With 8 more
// from rounding to 2^4, the sum is at most 39 q before it is reduced. Out: at most 0.54 q.
INLINE void dot_product(poly *restrict out, const poly *a, const poly *b, int count) {
  rounding r = rounding_to(4);
  i32x4 q = splat(Q), half = splat(1 << 22);
  f32x4 inverse_q = splat_float(1.0f / Q);
  for (int start = 0; start < VECTORS; start += 4) {
    const i32x4 *x = a->v + start, *y = b->v + start;
    u32x4 exact[4];
    f32x4 rough[4];
    UNROLLED for (int i = 0; i < 4; i++) {
      exact[i] = (u32x4)x[i] * (u32x4)y[i];
      rough[i] = to_float(x[i]) * to_float(y[i]);
    }
    _Pragma("GCC unroll 1") for (int j = 1; j < count; j++) {
      x = a[j].v + start, y = b[j].v + start;
      UNROLLED for (int i = 0; i < 4; i++) {
        exact[i] += (u32x4)x[i] * (u32x4)y[i];
        rough[i] += to_float(x[i]) * to_float(y[i]);
      }
    }
    UNROLLED for (int i = 0; i < 4; i++)
      (out->v + start)[i] = reduce(subtract_quotient(exact[i], rough[i] * inverse_q, r), q, half);
  }
}

void multiply_and_invert(poly *restrict out, const poly *a, const poly *b, int count) {
  for (int j = 0; j < count; j++) MAGNITUDE(&a[j], Q - 1), MAGNITUDE(&b[j], REDUCED);
  dot_product(out, a, b, count);
  MAGNITUDE(out, 0.54 * Q);
  inverse_pass(out, PASS_4, 1, 1, 2);  // 0.54 q -> 1.68 q -> 4.1 q
  MAGNITUDE(out, 4.1 * Q);
  inverse_pass(out, PASS_3, 1, 4, 5);  // -> 13.2 q -> 32.5 q; reduced to 0.54 q
  MAGNITUDE(out, 0.54 * Q);
  inverse_pass(out, PASS_2, 4, 1, 2);  // As before.
  MAGNITUDE(out, 4.1 * Q);
  inverse_pass(out, PASS_1, 16, 4, 5);
  MAGNITUDE(out, 0.63 * Q);
}

// Sets a lane to root^BitRev8(k), which is zetas[k] of FIPS 204, Appendix B, or its inverse.
static void set_lane(twiddle *t, int lane, int64_t root, int k) {
  int64_t z = 1;
  for (int bit = 7; bit >= 0; bit--, root = root * root % Q)
    if (k >> bit & 1) z = z * root % Q;
  if (z > Q / 2) z -= Q;
  t->z[lane] = (uint32_t)z;
  t->ratio[lane] = (float)z / Q;
}

static void fill_nodes(node *nodes, int64_t root) {
  for (int i = 0; i < NODES; i++) {
    for (int lane = 0; lane < 4; lane++) {
      int k = i >= PASS_4   ? 64 + 4 * (i - PASS_4) + lane
              : i >= PASS_3 ? 16 + i - PASS_3
              : i >= PASS_2 ? 4 + i - PASS_2
                            : 1;
      set_lane(&nodes[i].whole, lane, root, k);
      set_lane(&nodes[i].low, lane, root, 2 * k);
      set_lane(&nodes[i].high, lane, root, 2 * k + 1);
    }
  }
}

void ntt_initialize(void) {
  enum { ROOT = 1753, INVERSE_ROOT = 731434 };
  _Static_assert((int64_t)ROOT * INVERSE_ROOT % Q == 1, "not the inverse");
  fill_nodes(forward_nodes, ROOT);
  fill_nodes(inverse_nodes, INVERSE_ROOT);
}

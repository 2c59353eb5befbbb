// WebAssembly has no high half of a 32-bit product, so quotients are estimated in f32x4. A product a * b - k * q is
// then exact in wrapping arithmetic whatever k is, as long as it fits in 32 bits. An inexact k only loosens the bound.
// No float here is subnormal, infinite or NaN, so none takes a slow path.
#include "ntt.h"

// Adding k / 2^24 to the float whose bits are MAGIC rounds k, and gives the bits MAGIC + k, if |k| <= 0.48 q. That is
// cheaper than converting back to an integer. A larger quotient is first divided by 2^s, and then multiplies 2^s q.
//
// MAGIC is not even subtracted again: MAGIC * q wraps around to BIAS, so each product is just 2^s BIAS too small. All
// else is linear, so these errors add up to one fixed polynomial for each transform. `ntt_initialize` finds it by
// transforming zero, and the last step of the transform cancels it.
enum { MAGIC = 0x3f424212, BIAS = 530 };
_Static_assert((uint32_t)MAGIC * Q == BIAS, "not the bias");
static poly forward_correction, inverse_correction;

// The s of each layer, in the order in which they run. The bounds that these allow stand beside the transforms.
static const int FORWARD_SCALES[8] = {0, 0, 1, 2, 4, 5, 6, 7}, INVERSE_SCALES[4] = {2, 3, 5, 6};

// A factor |z| <= q / 2, and z / (2^(24 + s) q).
typedef struct {
  u32x4 z;
  f32x4 ratio;
} twiddle;

// The factors of two layers: one for a block, and one for each of its halves.
typedef struct {
  twiddle whole, low, high;
} node;

// A transform is four passes of two layers. Pass p has 4^p nodes, but for the last, which has four in each vector.
static const int FIRST_NODE[5] = {0, 1, 5, 21, 37};
static node forward_nodes[37], inverse_nodes[37];

typedef struct {
  f32x4 magic;
  u32x4 scaled_q;
} rounding;

INLINE rounding rounding_to(int s, f32x4 magic) { return (rounding){magic, (u32x4)splat(Q << s)}; }

INLINE i32x4 subtract_quotient(u32x4 product, f32x4 quotient, rounding r) {
  return (i32x4)(product - (u32x4)(quotient + r.magic) * r.scaled_q);
}

// In: |a| <= 0.96 * 2^s q. Out: a * z - 2^s BIAS mod q, at most 0.625 |a| + 0.5001 * 2^s q in magnitude. The 0.625 is q
// times the error of the estimate: |a| / 2^25 each from converting a and from the product, and |a| / 2^26 from the ratio.
INLINE i32x4 times(i32x4 a, const twiddle *t, rounding r) {
  return subtract_quotient((u32x4)a * t->z, to_float(a) * t->ratio, r);
}

// Out: the same residue, at most 1.002 q + |a| / 1024 in magnitude.
INLINE i32x4 reduce(i32x4 a, i32x4 q) { return a - (a >> 23) * q; }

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

INLINE int stride_of(int pass) { return pass < 2 ? 16 >> 2 * pass : 1; }

// Two layers on groups of four vectors. The last pass works within vectors, by transposing each group, and reduces.
// A layer takes the bound B to 1.625 B + 0.5001 * 2^s q, and needs B <= 0.96 * 2^s q.
INLINE void forward_pass(poly *out, const poly *in, int pass) {
  f32x4 magic = (f32x4)splat(MAGIC);
  rounding first = rounding_to(FORWARD_SCALES[2 * pass], magic), second = rounding_to(FORWARD_SCALES[2 * pass + 1], magic);
  i32x4 q = splat(Q), x[4];
  int stride = stride_of(pass);
  for (int block = 0; block < 16 / stride; block++) {
    node n = forward_nodes[FIRST_NODE[pass] + block];
    UNROLLED for (int group = 0; group < stride; group++) {
      int start = 4 * stride * block + group;
      UNROLLED for (int i = 0; i < 4; i++) x[i] = in->v[start + i * stride];
      if (pass == 3) transpose(x);
      butterfly(&x[0], &x[2], &n.whole, first);
      butterfly(&x[1], &x[3], &n.whole, first);
      butterfly(&x[0], &x[1], &n.low, second);
      butterfly(&x[2], &x[3], &n.high, second);
      if (pass == 3) transpose(x);
      UNROLLED for (int i = 0; i < 4; i++) {
        if (pass == 3) x[i] = reduce(x[i] + forward_correction.v[start + i], q);
        out->v[start + i * stride] = x[i];
      }
    }
  }
}

__attribute__((noinline)) void ntt(poly *out, const poly *in) {
  MAGNITUDE(in, 1 << 20);
  forward_pass(out, in, 0);  // 0.126 q -> 0.705 q -> 1.65 q
  MAGNITUDE(out, 1.65 * Q);
  forward_pass(out, out, 1);  // -> 3.69 q -> 8 q
  MAGNITUDE(out, 8.0 * Q);
  forward_pass(out, out, 2);  // -> 21.1 q -> 50.3 q
  MAGNITUDE(out, 50.3 * Q);
  forward_pass(out, out, 3);  // -> 113.8 q -> 249 q; corrected, 250 q, where 2^31 is 256 q; reduced to 1.25 q
  MAGNITUDE(out, REDUCED);
}

// Undoes a forward pass, times 4. A layer takes the bound B to 1.25 B + 0.5001 * 2^s q, and needs 2 B <= 0.96 * 2^s q;
// the sums, at most 2 B, stay below that. Pass 2 ends by reducing. Pass 0 ends by dividing by 256, which is -32736
// mod q, and centres the result, by a constant that the correction also cancels.
INLINE void inverse_pass(poly *a, int pass) {
  const int *scales = INVERSE_SCALES + (pass % 2 ? 0 : 2);
  f32x4 magic = (f32x4)splat(MAGIC);
  rounding first = rounding_to(scales[0], magic), second = rounding_to(scales[1], magic);
  i32x4 q = splat(Q), low_byte = splat(255), centre = splat(Q / 2), x[4];
  u16x8 factor = (u16x8)splat((Q - 1) / 256);
  int stride = stride_of(pass);
  for (int block = 0; block < 16 / stride; block++) {
    node n = inverse_nodes[FIRST_NODE[pass] + block];
    UNROLLED for (int group = 0; group < stride; group++) {
      int start = 4 * stride * block + group;
      UNROLLED for (int i = 0; i < 4; i++) x[i] = a->v[start + i * stride];
      if (pass == 3) transpose(x);
      inverse_butterfly(&x[0], &x[1], &n.low, first);
      inverse_butterfly(&x[2], &x[3], &n.high, first);
      inverse_butterfly(&x[0], &x[2], &n.whole, second);
      inverse_butterfly(&x[1], &x[3], &n.whole, second);
      if (pass == 3) transpose(x);
      UNROLLED for (int i = 0; i < 4; i++) {
        if (pass == 2) x[i] = reduce(x[i], q);
        if (pass == 0) {
          x[i] += inverse_correction.v[start + i * stride];
          x[i] = (x[i] >> 8) + centre - dot((u16x8)(x[i] & low_byte), factor);
        }
        a->v[start + i * stride] = x[i];
      }
    }
  }
}

// The quotient is at most 8 * 1.25^2 q < 2^5 * 0.48 q, and its estimate, after ten roundings, is off by at most 63.
// With 16 more from rounding to 2^5, the sum is at most 80 q before it is reduced. Out: at most 1.09 q.
INLINE void dot_product(poly *restrict out, const poly *a, const poly *b, int count) {
  rounding r = rounding_to(5, (f32x4)splat(MAGIC));
  i32x4 q = splat(Q);
  f32x4 ratio = splat_float(0x1p-29f / Q);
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
    UNROLLED for (int i = 0; i < 4; i++) (out->v + start)[i] = reduce(subtract_quotient(exact[i], rough[i] * ratio, r), q);
  }
}

__attribute__((noinline)) void multiply_and_invert(poly *restrict out, const poly *a, const poly *b, int count) {
  for (int j = 0; j < count; j++) MAGNITUDE(&a[j], REDUCED), MAGNITUDE(&b[j], REDUCED);
  dot_product(out, a, b, count);
  MAGNITUDE(out, 1.09 * Q);
  inverse_pass(out, 3);  // 1.09 q -> 3.37 q -> 8.22 q
  MAGNITUDE(out, 8.22 * Q);
  inverse_pass(out, 2);  // -> 26.3 q -> 64.9 q; reduced to 1.07 q
  MAGNITUDE(out, 1.07 * Q);
  inverse_pass(out, 1);  // As before.
  MAGNITUDE(out, 8.22 * Q);
  inverse_pass(out, 0);  // -> 64.9 q; corrected, 65.9 q; divided, 0.76 q
  MAGNITUDE(out, 0.76 * Q);
}

// Sets a lane to root^BitRev8(k), which is zetas[k] of FIPS 204, Appendix B, or its inverse.
static void set_lane(twiddle *t, int lane, int64_t root, int k, int s) {
  int64_t z = 1;
  for (int bit = 7; bit >= 0; bit--, root = root * root % Q)
    if (k >> bit & 1) z = z * root % Q;
  if (z > Q / 2) z -= Q;
  t->z[lane] = (uint32_t)z;
  t->ratio[lane] = (float)z / Q * 0x1p-24f / (1 << s);
}

static void fill_nodes(node *nodes, int64_t root, int pass, int whole_scale, int half_scale) {
  for (int i = 0; i < FIRST_NODE[pass + 1] - FIRST_NODE[pass]; i++) {
    node *n = &nodes[FIRST_NODE[pass] + i];
    for (int lane = 0; lane < 4; lane++) {
      int k = (1 << 2 * pass) + (pass == 3 ? 4 * i + lane : i);
      set_lane(&n->whole, lane, root, k, whole_scale);
      set_lane(&n->low, lane, root, 2 * k, half_scale);
      set_lane(&n->high, lane, root, 2 * k + 1, half_scale);
    }
  }
}

void ntt_initialize(void) {
  enum { ROOT = 1753, INVERSE_ROOT = 731434 };
  _Static_assert((int64_t)ROOT * INVERSE_ROOT % Q == 1, "not the inverse");
  for (int pass = 0; pass < 4; pass++) {
    const int *scales = INVERSE_SCALES + (pass % 2 ? 0 : 2);
    fill_nodes(forward_nodes, ROOT, pass, FORWARD_SCALES[2 * pass], FORWARD_SCALES[2 * pass + 1]);
    fill_nodes(inverse_nodes, INVERSE_ROOT, pass, scales[1], scales[0]);
  }

  poly zero = {0}, error;
  ntt(&error, &zero);
  EACH_VECTOR(i) forward_correction.v[i] = -error.v[i] % Q;
  multiply_and_invert(&error, &zero, &zero, 1);
  EACH_VECTOR(i) inverse_correction.v[i] = -256 * error.v[i] % Q;
}

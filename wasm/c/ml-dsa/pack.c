// Shifts by a constant are far cheaper than others, so each width gets code of its own.
#include "pack.h"

// Each 64-bit lane holds two fields in its halves, and gets them side by side.
INLINE u64x2 join(i32x4 v, int bits, u64x2 low_half) { return ((u64x2)v & low_half) | (u64x2)v >> 32 << bits; }

// Writes two fields of `bits` < 64 bits side by side, in 8 or 16 bytes.
INLINE void put(uint8_t *out, u64x2 fields, int bits) {
  uint64_t low = fields[0] | fields[1] << bits, high = fields[1] >> (64 - bits);
  memcpy(out, &low, 8);
  if (bits > 32) memcpy(out + 8, &high, 8);
}

// Eight coefficients make `bits` bytes.
INLINE uint8_t *pack_any(uint8_t *out, const poly *a, int bits, int negate, int32_t top) {
  uint8_t padded[N / 8 * 20 + 16], *at = padded;
  i32x4 tops = splat(top);
  u64x2 low_half = (u64x2)opaque((u32x4){~0u, 0, ~0u, 0});
  u16x8 weights = (u16x8)splat(bits <= 13 ? 1 | 1 << (16 + bits) : 0);
  UNROLLED for (int i = 0; i < VECTORS; i += 2, at += bits) {
    i32x4 x = negate ? tops - a->v[i] : a->v[i], y = negate ? tops - a->v[i + 1] : a->v[i + 1];
    if (bits <= 13) {
      put(at, join(dot(narrow_words(x, y), weights), 2 * bits, low_half), 4 * bits);
    } else {
      put(at, join(x, bits, low_half), 2 * bits);
      put(at + bits / 2, join(y, bits, low_half), 2 * bits);
    }
  }
  memcpy(out, padded, packed_size(bits));
  return out + packed_size(bits);
}

INLINE uint8_t *pack_nibbles(uint8_t *out, const poly *a, int negate, int32_t top) {
  i32x4 tops = splat(top);
  u16x8 weights = (u16x8)splat(1 | 16 << 16);
  for (const i32x4 *v = a->v; v < a->v + VECTORS; v += 8, out += 16) {
    i32x4 bytes[4];
    UNROLLED for (int i = 0; i < 4; i++) {
      i32x4 x = v[2 * i], y = v[2 * i + 1];
      bytes[i] = dot(negate ? narrow_words(tops - x, tops - y) : narrow_words(x, y), weights);
    }
    u8x16 packed = narrow_halves(narrow_words(bytes[0], bytes[1]), narrow_words(bytes[2], bytes[3]));
    memcpy(out, &packed, 16);
  }
  return out;
}

uint8_t *pack(uint8_t *out, const poly *a, int bits) {
  BOUNDS(a, 0, (1 << bits) - 1);
  switch (bits) {
    case 4: return pack_nibbles(out, a, 0, 0);
    case 6: return pack_any(out, a, 6, 0, 0);
    default: return pack_any(out, a, T1_BITS, 0, 0);
  }
}

uint8_t *pack_below(uint8_t *out, const poly *a, int bits, int32_t top) {
  BOUNDS(a, top - (1 << bits) + 1, top);
  switch (bits) {
    case 3: return pack_any(out, a, 3, 1, top);
    case 4: return pack_nibbles(out, a, 1, top);
    case D: return pack_any(out, a, D, 1, top);
    case 18: return pack_any(out, a, 18, 1, top);
    default: return pack_any(out, a, 20, 1, top);
  }
}

// Each lane gathers the four bytes in which its field starts. A product moves the field to the top of the lane, since
// lanes cannot be shifted by different counts.
INLINE const uint8_t *unpack_any(poly *a, const uint8_t *in, int bits, int negate, int32_t top) {
  u32x4 bytes[2], factors[2];
  i32x4 tops = splat(top);
  UNROLLED for (int half = 0; half < 2; half++) {
    u32x4 offsets = ((u32x4){0, 1, 2, 3} + 4 * half) * bits;
    bytes[half] = opaque(((offsets >> 3) - half * (bits / 2)) * 0x01010101 + 0x03020100);
    factors[half] = opaque((u32x4){1, 1, 1, 1} << (32 - bits - (offsets & 7)));
  }
  UNROLLED for (int i = 0; i < VECTORS; i += 2, in += bits) {
    UNROLLED for (int half = 0; half < 2; half++) {
      u32x4 words = (u32x4)swizzle(load(in + half * (bits / 2)), (u8x16)bytes[half]);
      i32x4 fields = (i32x4)(words * factors[half] >> (32 - bits));
      a->v[i + half] = negate ? tops - fields : fields;
    }
  }
  return in;
}

const uint8_t *unpack_t1(poly *a, const uint8_t *in) { return unpack_any(a, in, T1_BITS, 0, 0); }

const uint8_t *unpack_below(poly *a, const uint8_t *in, int bits, int32_t top) {
  switch (bits) {
    case 3: return unpack_any(a, in, 3, 1, top);
    case 4: return unpack_any(a, in, 4, 1, top);
    case D: return unpack_any(a, in, D, 1, top);
    case 18: return unpack_any(a, in, 18, 1, top);
    default: return unpack_any(a, in, 20, 1, top);
  }
}

VARIABLE_TIME void pack_hints(uint8_t *out, const poly *hints, const params *p) {
  int count = 0;
  memset(out, 0, p->omega);
  for (int row = 0; row < p->k; row++) {
    for (int i = 0; i < VECTORS; i++) {
      if (!any(hints[row].v[i])) continue;
      for (int lane = 0; lane < 4; lane++)
        if (hints[row].v[i][lane]) out[count++] = 4 * i + lane;
    }
    out[p->omega + row] = count;
  }
}

int hints_are_well_formed(const uint8_t *in, const params *p) {
  int start = 0;
  for (int row = 0; row < p->k; row++) {
    int end = in[p->omega + row];
    if (end < start || end > p->omega) return 0;
    for (int i = start + 1; i < end; i++)
      if (in[i - 1] >= in[i]) return 0;
    start = end;
  }
  for (int i = start; i < p->omega; i++)
    if (in[i] != 0) return 0;
  return 1;
}

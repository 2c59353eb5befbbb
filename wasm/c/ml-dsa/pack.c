#include "pack.h"

// Each 64-bit lane holds two fields in its halves, and gets them side by side.
INLINE u64x2 join(i32x4 v, int bits, u64x2 low_half) { return ((u64x2)v & low_half) | (u64x2)v >> 32 << bits; }

// Writes two fields of `bits` < 64 bits side by side, as 16 bytes.
INLINE void put(uint8_t *out, u64x2 fields, int bits) {
  uint64_t low = fields[0] | fields[1] << bits, high = fields[1] >> (64 - bits);
  memcpy(out, &low, 8);
  memcpy(out + 8, &high, 8);
}

// Eight coefficients make `bits` bytes.
INLINE uint8_t *pack_any(uint8_t *out, const poly *a, int bits, int negate, int32_t top) {
  uint8_t padded[N / 8 * 20 + 16], *at = padded;
  i32x4 tops = splat(top);
  u64x2 low_half = (u64x2)opaque((u32x4){~0u, 0, ~0u, 0});
  for (int i = 0; i < VECTORS; i += 2, at += bits) {
    u64x2 x = join(negate ? tops - a->v[i] : a->v[i], bits, low_half);
    u64x2 y = join(negate ? tops - a->v[i + 1] : a->v[i + 1], bits, low_half);
    if (bits <= 13) {
      put(at, SHUFFLE(x, y, 0, 2) | SHUFFLE(x, y, 1, 3) << 2 * bits, 4 * bits);
    } else {
      put(at, x, 2 * bits);
      put(at + bits / 2, y, 2 * bits);
    }
  }
  memcpy(out, padded, packed_size(bits));
  return out + packed_size(bits);
}

uint8_t *pack(uint8_t *out, const poly *a, int bits) {
  BOUNDS(a, 0, (1 << bits) - 1);
  return pack_any(out, a, bits, 0, 0);
}

uint8_t *pack_below(uint8_t *out, const poly *a, int bits, int32_t top) {
  BOUNDS(a, top - (1 << bits) + 1, top);
  return pack_any(out, a, bits, 1, top);
}

// Each lane gathers the four bytes in which its field starts. A product moves the field to the top of the lane, since
// lanes cannot be shifted by different counts.
INLINE const uint8_t *unpack_any(poly *a, const uint8_t *in, int bits, int negate, int32_t top) {
  u32x4 bytes[2], factors[2];
  i32x4 tops = splat(top);
  for (int half = 0; half < 2; half++) {
    u32x4 offsets = ((u32x4){0, 1, 2, 3} + 4 * half) * bits;
    bytes[half] = ((offsets >> 3) - half * (bits / 2)) * 0x01010101 + 0x03020100;
    factors[half] = (u32x4){1, 1, 1, 1} << (32 - bits - (offsets & 7));
  }
  for (int i = 0; i < VECTORS; i += 2, in += bits) {
    UNROLLED for (int half = 0; half < 2; half++) {
      u32x4 words = (u32x4)swizzle(load(in + half * (bits / 2)), (u8x16)bytes[half]);
      i32x4 fields = (i32x4)(words * factors[half] >> (32 - bits));
      a->v[i + half] = negate ? tops - fields : fields;
    }
  }
  return in;
}

const uint8_t *unpack(poly *a, const uint8_t *in, int bits) { return unpack_any(a, in, bits, 0, 0); }

const uint8_t *unpack_below(poly *a, const uint8_t *in, int bits, int32_t top) {
  return unpack_any(a, in, bits, 1, top);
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

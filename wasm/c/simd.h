// 128-bit vectors, in the notation that clang and gcc share, so that the same C also runs natively under sanitizers.
// A comparison gives -1 in the lanes where it holds. Signed arithmetic must not overflow; unsigned may wrap.
#pragma once

#include <stdint.h>
#include <string.h>

#ifdef __wasm_simd128__
#include <wasm_simd128.h>
#endif

typedef int8_t i8x16 __attribute__((vector_size(16)));
typedef uint8_t u8x16 __attribute__((vector_size(16)));
typedef uint16_t u16x8 __attribute__((vector_size(16)));
typedef int32_t i32x4 __attribute__((vector_size(16)));
typedef uint32_t u32x4 __attribute__((vector_size(16)));
typedef uint64_t u64x2 __attribute__((vector_size(16)));
typedef float f32x4 __attribute__((vector_size(16)));

#define INLINE static inline __attribute__((always_inline))
// Marks a function whose branches and addresses may depend on its data. Kept apart so that a test can tell.
#define VARIABLE_TIME __attribute__((noinline))
#define UNROLLED _Pragma("GCC unroll 4")
#define SHUFFLE __builtin_shufflevector

// Hides a value from the compiler. It then cannot turn a mask into a branch, nor repeat a constant at each use,
// where V8 would rebuild it from scalars every time.
INLINE u32x4 opaque(u32x4 v) {
#ifdef __wasm_simd128__
  __asm__("" : "+r"(v));
#endif
  return v;
}

// Makes the compiler finish `v` here. It would otherwise put work off until its result is used, and V8, which keeps
// that order, would run out of registers.
#ifdef __wasm_simd128__
#define PIN(v) __asm__ volatile("" : "+r"(v))
#else
#define PIN(v) ((void)0)
#endif

INLINE i32x4 splat(int32_t x) { return (i32x4)opaque((u32x4){x, x, x, x}); }
INLINE f32x4 splat_float(float x) { return (f32x4)opaque((u32x4)(f32x4){x, x, x, x}); }
INLINE u8x16 splat_byte(uint8_t x) { return (u8x16)opaque((u32x4)((u8x16){0} + x)); }
INLINE f32x4 to_float(i32x4 v) { return __builtin_convertvector(v, f32x4); }

INLINE u8x16 load(const uint8_t *from) {
  u8x16 v;
  memcpy(&v, from, 16);
  return v;
}

#ifdef __wasm_simd128__

// Byte i is v[indices[i]], or 0 for an index above 15.
INLINE u8x16 swizzle(u8x16 v, u8x16 indices) { return (u8x16)wasm_i8x16_swizzle((v128_t)v, (v128_t)indices); }
// Bit i is the top bit of byte i.
INLINE unsigned top_bits(i8x16 v) { return wasm_i8x16_bitmask((v128_t)v); }
INLINE int any(i32x4 v) { return wasm_v128_any_true((v128_t)v); }
INLINE i32x4 absolute(i32x4 v) { return (i32x4)wasm_i32x4_abs((v128_t)v); }
// Four signed bytes, one to a lane.
INLINE i32x4 load_widened(const void *from) {
  return (i32x4)wasm_i32x4_extend_low_i16x8(wasm_i16x8_extend_low_i8x16(wasm_v128_load32_zero(from)));
}
// The lanes of both, at half the width. In: they fit.
INLINE u16x8 narrow_words(i32x4 a, i32x4 b) { return (u16x8)wasm_u16x8_narrow_i32x4((v128_t)a, (v128_t)b); }
INLINE u8x16 narrow_halves(u16x8 a, u16x8 b) { return (u8x16)wasm_u8x16_narrow_i16x8((v128_t)a, (v128_t)b); }
// The sums of neighbouring products. In: all lanes are below 2^15.
INLINE i32x4 dot(u16x8 a, u16x8 b) { return (i32x4)wasm_i32x4_dot_i16x8((v128_t)a, (v128_t)b); }
INLINE i32x4 larger(i32x4 a, i32x4 b) { return (i32x4)wasm_i32x4_max((v128_t)a, (v128_t)b); }

// Moves byte i to i + n, modulo 16. In: n is a constant from 0 to 16, so that one instruction remains.
INLINE u8x16 rotate_bytes(u8x16 v, int n) {
#define FOUR_FROM(i) (i) & 15, (i + 1) & 15, (i + 2) & 15, (i + 3) & 15
#define BY(n) \
  case n: return SHUFFLE(v, v, FOUR_FROM(16 - n), FOUR_FROM(20 - n), FOUR_FROM(24 - n), FOUR_FROM(28 - n));
  switch (n) { BY(1) BY(2) BY(3) BY(4) BY(5) BY(6) BY(7) BY(8) BY(9) BY(10) BY(11) BY(12) BY(13) BY(14) BY(15) }
  return v;
#undef BY
#undef FOUR_FROM
}

#else

INLINE u8x16 swizzle(u8x16 v, u8x16 indices) {
  u8x16 out = {0};
  for (int i = 0; i < 16; i++) out[i] = indices[i] < 16 ? v[indices[i]] : 0;
  return out;
}
INLINE unsigned top_bits(i8x16 v) {
  unsigned bits = 0;
  for (int i = 0; i < 16; i++) bits |= (unsigned)(v[i] < 0) << i;
  return bits;
}
INLINE int any(i32x4 v) { return (v[0] | v[1] | v[2] | v[3]) != 0; }
INLINE i32x4 absolute(i32x4 v) { return (v ^ (v >> 31)) - (v >> 31); }
INLINE i32x4 load_widened(const void *from) {
  const int8_t *bytes = from;
  return (i32x4){bytes[0], bytes[1], bytes[2], bytes[3]};
}
INLINE u16x8 narrow_words(i32x4 a, i32x4 b) { return SHUFFLE((u16x8)a, (u16x8)b, 0, 2, 4, 6, 8, 10, 12, 14); }
INLINE u8x16 narrow_halves(u16x8 a, u16x8 b) {
  return SHUFFLE((u8x16)a, (u8x16)b, 0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30);
}
INLINE i32x4 dot(u16x8 a, u16x8 b) {
  return ((i32x4)a & 0xffff) * ((i32x4)b & 0xffff) + ((i32x4)a >> 16) * ((i32x4)b >> 16);
}
INLINE i32x4 larger(i32x4 a, i32x4 b) { return a ^ ((a ^ b) & (b > a)); }
INLINE u8x16 rotate_bytes(u8x16 v, int n) {
  unsigned __int128 whole = (unsigned __int128)v;
  return (u8x16)(whole << (8 * n & 127) | whole >> (-8 * n & 127));
}

#endif

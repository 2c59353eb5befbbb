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

#endif

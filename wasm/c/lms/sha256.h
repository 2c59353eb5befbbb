// SHA-256 (FIPS 180-4), cut to 192 bits. The macros serve both single words and vectors of four messages.
// The vectors use the notation that clang and gcc share, so that the same C also runs natively under sanitizers.
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef uint32_t u32x4 __attribute__((vector_size(16)));

#define INLINE static inline __attribute__((always_inline))
// An engine swaps in optimised code only between calls, so the inner work must stay a function of its own.
#define HOT __attribute__((noinline))
#define UNROLLED _Pragma("GCC unroll 64")

#define ROTATE(x, n) ((x) >> (n) | (x) << (32 - (n)))
#define SMALL_SIGMA0(x) (ROTATE(x, 7) ^ ROTATE(x, 18) ^ (x) >> 3)
#define SMALL_SIGMA1(x) (ROTATE(x, 17) ^ ROTATE(x, 19) ^ (x) >> 10)
#define BIG_SIGMA0(x) (ROTATE(x, 2) ^ ROTATE(x, 13) ^ ROTATE(x, 22))
#define BIG_SIGMA1(x) (ROTATE(x, 6) ^ ROTATE(x, 11) ^ ROTATE(x, 25))

// Word t of the schedule replaces word t - 16, in a ring of 16.
#define EXPAND(w, t) \
  (w[(t) & 15] += SMALL_SIGMA1(w[((t) - 2) & 15]) + w[((t) - 7) & 15] + SMALL_SIGMA0(w[((t) - 15) & 15]))

// Round t. The variables a to h stay in place and their names move, so after 8 rounds s[0] is a again.
// `input` is the round's constant plus its word of the schedule.
#define ROUND(s, t, input)                                                                             \
  do {                                                                                                 \
    __typeof__(s[0]) a = s[(64 - (t)) & 7], b = s[(65 - (t)) & 7], c = s[(66 - (t)) & 7];              \
    __typeof__(s[0]) e = s[(68 - (t)) & 7], f = s[(69 - (t)) & 7], g = s[(70 - (t)) & 7];              \
    __typeof__(s[0]) sum = s[(71 - (t)) & 7] + (input) + (((f ^ g) & e) ^ g) + BIG_SIGMA1(e);          \
    s[(67 - (t)) & 7] += sum;                                                                          \
    s[(71 - (t)) & 7] = sum + BIG_SIGMA0(a) + (((a ^ b) & (b ^ c)) ^ b);                               \
  } while (0)

INLINE u32x4 splat(uint32_t x) { return (u32x4){x, x, x, x}; }

INLINE uint32_t load_be(const uint8_t *p) { return (uint32_t)p[0] << 24 | p[1] << 16 | p[2] << 8 | p[3]; }

INLINE void store_be(uint8_t *p, uint32_t x) {
  for (int i = 0; i < 4; i++) p[i] = (uint8_t)(x >> (24 - 8 * i));
}

// The length of a message with its padding.
INLINE size_t sha256_padded(size_t length) { return (length + 72) / 64 * 64; }

// For messages below 2^29 bytes.
typedef struct {
  uint32_t state[8], length;
  uint8_t block[64];
} sha256;

extern const uint32_t sha256_initial[8], sha256_constants[64];
// Filled at run time: V8 would rebuild a constant vector from scalars at each use.
extern u32x4 sha256_constants_x4[64];

// Must run once before any vector code.
void sha256_initialize(void);
void sha256_start(sha256 *hash);
void sha256_absorb(sha256 *hash, const uint8_t *bytes, size_t length);
void sha256_finish(sha256 *hash, uint8_t out[24]);
// The `input` of each round, for a block that many messages share.
void sha256_schedule(uint32_t out[64], const uint8_t block[64]);
// The variables, in every lane, after the first `rounds` <= 16 words of a first block.
void sha256_first_rounds(u32x4 out[8], const uint8_t *block, int rounds);

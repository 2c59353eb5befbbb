#include "keccak.h"

#include <string.h>

static const uint64_t ROUND_CONSTANTS[24] = {
    0x0000000000000001, 0x0000000000008082, 0x800000000000808a, 0x8000000080008000, 0x000000000000808b,
    0x0000000080000001, 0x8000000080008081, 0x8000000000008009, 0x000000000000008a, 0x0000000000000088,
    0x0000000080008009, 0x000000008000000a, 0x000000008000808b, 0x800000000000008b, 0x8000000000008089,
    0x8000000000008003, 0x8000000000008002, 0x8000000000000080, 0x000000000000800a, 0x800000008000000a,
    0x8000000080008081, 0x8000000000008080, 0x0000000080000001, 0x8000000080008008};

// FIPS 202, Table 2, at index x + 5y.
static const int RHO[25] = {0,  1,  62, 28, 27, 36, 44, 6,  55, 20, 3,  10, 43,
                            25, 39, 41, 45, 15, 21, 8,  18, 2,  61, 56, 14};

#define ROTATE(v, n) ((v) << (n) | (v) >> (-(n) & 63))
#define EACH(i) _Pragma("GCC unroll 5") for (int i = 0; i < 5; i++)

#define ROUND(T, from, to, constant)                                                   \
  do {                                                                                 \
    T c[5], d[5], b[5];                                                                \
    EACH(x) c[x] = from[x] ^ from[x + 5] ^ from[x + 10] ^ from[x + 15] ^ from[x + 20]; \
    EACH(x) d[x] = c[(x + 4) % 5] ^ ROTATE(c[(x + 1) % 5], 1);                         \
    EACH(y) {                                                                          \
      EACH(x) {                                                                        \
        int column = (x + 3 * y) % 5;                                                  \
        b[x] = from[column + 5 * x] ^ d[column];                                       \
        b[x] = ROTATE(b[x], RHO[column + 5 * x]);                                      \
      }                                                                                \
      EACH(x) to[x + 5 * y] = b[x] ^ (~b[(x + 1) % 5] & b[(x + 2) % 5]);               \
    }                                                                                  \
    to[0] ^= (constant);                                                               \
  } while (0)

void keccak(uint64_t state[25]) {
  uint64_t other[25];
  for (int round = 0; round < 24; round += 2) {
    ROUND(uint64_t, state, other, ROUND_CONSTANTS[round]);
    ROUND(uint64_t, other, state, ROUND_CONSTANTS[round + 1]);
  }
}

void shake256_absorb(shake256 *sponge, const uint8_t *in, size_t length) {
  while (length > 0) {
    size_t step = sponge->position % 8 == 0 && length >= 8 ? 8 : 1;
    uint64_t word = *in;
    if (step == 8) memcpy(&word, in, 8);
    sponge->lanes[sponge->position / 8] ^= word << 8 * (sponge->position % 8);
    in += step, length -= step, sponge->position += step;
    if (sponge->position == SHAKE256_RATE) keccak(sponge->lanes), sponge->position = 0;
  }
}

void shake256_finish(shake256 *sponge) {
  uint8_t *bytes = (uint8_t *)sponge->lanes;
  bytes[sponge->position] ^= 0x1f;
  bytes[SHAKE256_RATE - 1] ^= 0x80;
  sponge->position = SHAKE256_RATE;
}

void shake256_squeeze(shake256 *sponge, uint8_t *out, size_t length) {
  while (length > 0) {
    if (sponge->position == SHAKE256_RATE) keccak(sponge->lanes), sponge->position = 0;
    size_t step = SHAKE256_RATE - sponge->position;
    if (step > length) step = length;
    memcpy(out, (uint8_t *)sponge->lanes + sponge->position, step);
    out += step, length -= step, sponge->position += step;
  }
}

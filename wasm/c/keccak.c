#include "keccak.h"

#include <string.h>

// The same lane of two independent states.
typedef uint64_t u64x2 __attribute__((vector_size(16)));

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

// One round, a plane at a time. `parity` holds the column sums of `from` before, and of `to` after.
#define ROUND(T, from, to, constant)                                           \
  do {                                                                         \
    T theta[5], plane[5];                                                      \
    EACH(x) theta[x] = parity[(x + 4) % 5] ^ ROTATE(parity[(x + 1) % 5], 1);   \
    EACH(y) {                                                                  \
      EACH(x) {                                                                \
        int column = (x + 3 * y) % 5;                                          \
        T lane = from[column + 5 * x] ^ theta[column];                         \
        plane[x] = ROTATE(lane, RHO[column + 5 * x]);                          \
      }                                                                        \
      EACH(x) {                                                                \
        T lane = plane[x] ^ (~plane[(x + 1) % 5] & plane[(x + 2) % 5]);        \
        if (x == 0 && y == 0) lane ^= (constant);                              \
        to[x + 5 * y] = lane;                                                  \
        parity[x] = y == 0 ? lane : parity[x] ^ lane;                          \
      }                                                                        \
    }                                                                          \
  } while (0)

// Volatile keeps the lanes in memory: as 50 locals they would be spilled, less well, by the engine.
#define PERMUTE(T, sponge)                                                     \
  do {                                                                         \
    volatile T *a = sponge.lanes, *b = sponge.spare;                           \
    T parity[5];                                                               \
    EACH(x) parity[x] = a[x] ^ a[x + 5] ^ a[x + 10] ^ a[x + 15] ^ a[x + 20];   \
    _Pragma("GCC unroll 1") for (int round = 0; round < 24; round += 2) {      \
      ROUND(T, a, b, ROUND_CONSTANTS[round]);                                  \
      ROUND(T, b, a, ROUND_CONSTANTS[round + 1]);                              \
    }                                                                          \
  } while (0)

static struct {
  uint64_t lanes[25], spare[25];
  size_t position;  // At most the rate.
} single;

static struct {
  u64x2 lanes[25], spare[25];
} pair;

__attribute__((noinline)) static void permute_single(void) {
  PERMUTE(uint64_t, single);
  single.position = 0;
}

__attribute__((noinline)) static void permute_pair(void) { PERMUTE(u64x2, pair); }

void shake256_start(void) {
  memset(single.lanes, 0, sizeof single.lanes);
  single.position = 0;
}

void shake256_absorb(const uint8_t *in, size_t length) {
  uint8_t *bytes = (uint8_t *)single.lanes;
  while (length > 0) {
    size_t step = SHAKE256_RATE - single.position, i = 0;
    if (step > length) step = length;
    for (uint64_t word, lane; i + 8 <= step; i += 8) {
      memcpy(&word, in + i, 8);
      memcpy(&lane, bytes + single.position + i, 8);
      lane ^= word;
      memcpy(bytes + single.position + i, &lane, 8);
    }
    for (; i < step; i++) bytes[single.position + i] ^= in[i];
    in += step, length -= step, single.position += step;
    if (single.position == SHAKE256_RATE) permute_single();
  }
}

void shake256_finish(void) {
  uint8_t *bytes = (uint8_t *)single.lanes;
  bytes[single.position] ^= 0x1f;
  bytes[SHAKE256_RATE - 1] ^= 0x80;
  single.position = SHAKE256_RATE;
}

void shake256_squeeze(uint8_t *out, size_t length) {
  while (length > 0) {
    if (single.position == SHAKE256_RATE) permute_single();
    size_t step = SHAKE256_RATE - single.position;
    if (step > length) step = length;
    memcpy(out, (uint8_t *)single.lanes + single.position, step);
    out += step, length -= step, single.position += step;
  }
}

void shake_x2_start(size_t rate, const uint8_t *seed, size_t seed_length, uint16_t nonce0, uint16_t nonce1) {
  memset(pair.lanes, 0, sizeof pair.lanes);
  for (size_t i = 0; i < seed_length / 8; i++) {
    uint64_t word;
    memcpy(&word, seed + 8 * i, 8);
    pair.lanes[i] = (u64x2){word, word};
  }
  pair.lanes[seed_length / 8] = (u64x2){nonce0 | 0x1f0000, nonce1 | 0x1f0000};
  pair.lanes[rate / 8 - 1] = (u64x2){0x80ull << 56, 0x80ull << 56};
}

// Both rates are an odd number of lanes.
__attribute__((noinline)) void shake_x2_block(size_t rate, uint8_t *out0, uint8_t *out1) {
  permute_pair();
  size_t last = rate / 8 - 1;
  for (size_t i = 0; i < last; i += 2) {
    u64x2 first = __builtin_shufflevector(pair.lanes[i], pair.lanes[i + 1], 0, 2);
    u64x2 second = __builtin_shufflevector(pair.lanes[i], pair.lanes[i + 1], 1, 3);
    memcpy(out0 + 8 * i, &first, 16);
    memcpy(out1 + 8 * i, &second, 16);
  }
  memcpy(out0 + 8 * last, (uint8_t *)&pair.lanes[last], 8);
  memcpy(out1 + 8 * last, (uint8_t *)&pair.lanes[last] + 8, 8);
}

void shake_wipe(void) {
  memset(&single, 0, sizeof single);
  memset(&pair, 0, sizeof pair);
}

#include "keccak.h"

#include "keccak-f.h"

static struct {
  uint64_t lanes[25], spare[25];
  size_t position;  // At most the rate.
} sponge;

INLINE uint64_t rotate(uint64_t v, int n) { return v << n | v >> (-n & 63); }

// V8 has no scalar and-not. So the rounds keep six lanes inverted, which lets the compiler drop four in five of chi's
// negations. This is the Keccak team's "lane complementing transform". Each of these gives 0 or all ones.
INLINE uint64_t inversion(int i) { return -(uint64_t)(i == 1 || i == 2 || i == 8 || i == 12 || i == 17 || i == 20); }
INLINE uint64_t column_inversion(int x) { return -(uint64_t)(x % 5 != 4); }
INLINE uint64_t inversion_after_theta(int i) {
  return inversion(i) ^ column_inversion(i + 4) ^ column_inversion(i + 1);
}

// There are registers to sum this many columns while their lanes are made. The others are summed from memory.
enum { CARRIED = 2 };

// Volatile keeps the lanes in memory: as 50 locals they would be spilled, less well, by the engine.
INLINE void sum_columns(uint64_t parity[5], const volatile uint64_t *lanes, int first, int end) {
  EACH(x) {
    if (x < first || x >= end) continue;
    EACH(y) {
      parity[x] = lanes[x + 5 * y] ^ (y ? parity[x] : 0);
      PIN(parity[x]);
    }
  }
}

// One round, a plane at a time. `parity` holds the carried sums of `from` before, and of `to` after.
INLINE void apply_round(volatile uint64_t *to, const volatile uint64_t *from, uint64_t parity[5], int round) {
  uint64_t theta[5], plane[5];
  sum_columns(parity, from, CARRIED, 5);
  EACH(x) {
    theta[x] = parity[(x + 4) % 5] ^ rotate(parity[(x + 1) % 5], 1);
    PIN(theta[x]);
  }
  EACH(y) {
    EACH(x) {
      int i = source_of(x, y);
      plane[x] = rotate(from[i] ^ theta[i % 5], RHO[i]);
      PIN(plane[x]);
    }
    EACH(x) {
      int x1 = (x + 1) % 5, x2 = (x + 2) % 5;
      uint64_t left = plane[x1] ^ ~inversion_after_theta(source_of(x1, y));
      uint64_t right = plane[x2] ^ inversion_after_theta(source_of(x2, y));
      uint64_t flip = inversion_after_theta(source_of(x, y)) ^ inversion(x + 5 * y);
      uint64_t lane = plane[x] ^ (flip ? ~left | ~right : left & right);
      if (x == 0 && y == 0) lane ^= ROUND_CONSTANTS[round];
      to[x + 5 * y] = lane;
      if (x >= CARRIED) continue;
      parity[x] = lane ^ (y ? parity[x] : 0);
      PIN(parity[x]);
    }
  }
}

INLINE void invert_lanes(void) { EACH(y) EACH(x) sponge.lanes[x + 5 * y] ^= inversion(x + 5 * y); }

__attribute__((noinline)) static void permute(void) {
  uint64_t parity[5];
  invert_lanes();
  sum_columns(parity, sponge.lanes, 0, CARRIED);
  _Pragma("GCC unroll 1") for (int round = 0; round < 24; round += 2) {
    apply_round(sponge.spare, sponge.lanes, parity, round);
    apply_round(sponge.lanes, sponge.spare, parity, round + 1);
  }
  invert_lanes();
  sponge.position = 0;
}

void shake256_start(void) {
  memset(sponge.lanes, 0, sizeof sponge.lanes);
  sponge.position = 0;
}

INLINE void add_word(uint8_t *to, const uint8_t *from) {
  uint64_t word, sum;
  memcpy(&word, from, 8);
  memcpy(&sum, to, 8);
  sum ^= word;
  memcpy(to, &sum, 8);
}

void shake256_absorb(const uint8_t *in, size_t length) {
  uint8_t *bytes = (uint8_t *)sponge.lanes;
  while (length > 0) {
    size_t step = SHAKE256_RATE - sponge.position, i = 0;
    if (step > length) step = length;
    if (step == SHAKE256_RATE) _Pragma("GCC unroll 17") for (; i < SHAKE256_RATE; i += 8) add_word(bytes + i, in + i);
    for (; i + 8 <= step; i += 8) add_word(bytes + sponge.position + i, in + i);
    for (; i < step; i++) bytes[sponge.position + i] ^= in[i];
    in += step, length -= step, sponge.position += step;
    if (sponge.position == SHAKE256_RATE) permute();
  }
}

void shake256_finish(void) {
  uint8_t *bytes = (uint8_t *)sponge.lanes;
  bytes[sponge.position] ^= 0x1f;
  bytes[SHAKE256_RATE - 1] ^= 0x80;
  sponge.position = SHAKE256_RATE;
}

void shake256_squeeze(uint8_t *out, size_t length) {
  while (length > 0) {
    if (sponge.position == SHAKE256_RATE) permute();
    size_t step = SHAKE256_RATE - sponge.position;
    if (step > length) step = length;
    memcpy(out, (uint8_t *)sponge.lanes + sponge.position, step);
    out += step, length -= step, sponge.position += step;
  }
}

void shake256_wipe(void) { memset(&sponge, 0, sizeof sponge); }

// Of a secret stream, only which candidates were rejected reaches a branch or an address. That says nothing about the
// accepted ones.
#include "sample.h"

#include "../keccak.h"
#include "pack.h"

enum { UNIFORM_PER_BLOCK = SHAKE128_RATE / 3 };

// Algorithm 30 on one block. Returns the new count. One candidate in a thousand is rejected, so all are stored, and
// closed up only if need be.
VARIABLE_TIME static int accept_uniform(int32_t *out, int count, const uint8_t *block) {
  u8x16 triples = (u8x16)opaque((u32x4){0x80020100, 0x80050403, 0x80080706, 0x800b0a09});
  i32x4 mask = splat((1 << 23) - 1), largest = splat(Q - 1), rejected = {0};
  _Pragma("GCC unroll 14") for (int i = 0; i < UNIFORM_PER_BLOCK / 4; i++) {
    i32x4 candidates = (i32x4)swizzle(load(block + 12 * i), triples) & mask;
    rejected |= candidates > largest;
    memcpy(out + count + 4 * i, &candidates, 16);
  }
  int end = count + UNIFORM_PER_BLOCK;
  if (!any(rejected)) return end;
  for (int i = count; i < end; i++) {
    out[count] = out[i];
    count += out[i] < Q;
  }
  return count;
}

// k is even, so rows go in pairs.
VARIABLE_TIME void expand_matrix(poly matrix[][MAX_L + 1], const uint8_t rho[32], const params *p) {
  uint8_t blocks[2][SHAKE128_RATE + SLACK];
  int32_t accepted[2][N + UNIFORM_PER_BLOCK];
  for (int row = 0; row < p->k; row += 2) {
    for (int column = 0; column < p->l; column++) {
      shake_x2_start(SHAKE128_RATE, rho, 32, row << 8 | column, (row + 1) << 8 | column);
      for (int counts[2] = {0, 0}; counts[0] < N || counts[1] < N;) {
        shake_x2_block(SHAKE128_RATE, blocks[0], blocks[1]);
        for (int i = 0; i < 2; i++)
          if (counts[i] < N) counts[i] = accept_uniform(accepted[i], counts[i], blocks[i]);
      }
      for (int i = 0; i < 2; i++) memcpy(&matrix[row + i][column], accepted[i], sizeof(poly));
    }
  }
}

// For each set of accepted bytes among eight, their indices.
static uint64_t accepted_indices[256];

void sample_initialize(void) {
  for (int set = 0; set < 256; set++)
    for (int i = 7; i >= 0; i--)
      if (set >> i & 1) accepted_indices[set] = accepted_indices[set] << 8 | i;
}

// Algorithms 31 and 15 on one block. Returns the new count, which may pass N by up to 15; so may the writes.
VARIABLE_TIME static int accept_small(int8_t *out, int count, const uint8_t *block, int eta) {
  u8x16 values = eta == 2 ? (u8x16)(i8x16){2, 1, 0, -1, -2, 2, 1, 0, -1, -2, 2, 1, 0, -1, -2}
                          : (u8x16)(i8x16){4, 3, 2, 1, 0, -1, -2, -3, -4};
  u8x16 limit = splat_byte(eta == 2 ? 15 : 9), low_nibble = splat_byte(15), upper_half = splat_byte(8);
  for (int i = 0; i < SHAKE256_RATE && count < N; i += 8) {
    u8x16 bytes = load(block + i), high = (u8x16)((u32x4)bytes >> 4);
    u8x16 nibbles = SHUFFLE(bytes, high, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23) & low_nibble;
    unsigned set = top_bits((i8x16)nibbles < (i8x16)limit);
    u8x16 candidates = swizzle(values, nibbles);
    UNROLLED for (int half = 0; half < 2; half++, set >>= 8) {
      u8x16 indices = (u8x16)(u64x2){accepted_indices[set & 255], 0};
      u8x16 kept = swizzle(candidates, half ? indices | upper_half : indices);
      memcpy(out + count, &kept, 8);
      count += __builtin_popcount(set & 255);
    }
  }
  return count;
}

static void widen(poly *out, const int8_t in[N]) { EACH_VECTOR(i) out->v[i] = load_widened(in + 4 * i); }

VARIABLE_TIME static void draw_small_pair(int8_t accepted[2][N + 16], int eta) {
  uint8_t blocks[2][SHAKE256_RATE + SLACK];
  for (int counts[2] = {0, 0}; counts[0] < N || counts[1] < N;) {
    shake_x2_block(SHAKE256_RATE, blocks[0], blocks[1]);
    for (int i = 0; i < 2; i++) counts[i] = accept_small(accepted[i], counts[i], blocks[i], eta);
  }
}

void expand_secrets(poly *s, const uint8_t seed[64], const params *p) {
  int8_t accepted[2][N + 16];
  for (int nonce = 0; nonce < p->l + p->k; nonce += 2) {
    shake_x2_start(SHAKE256_RATE, seed, 64, nonce, nonce + 1);
    draw_small_pair(accepted, p->eta);
    for (int i = 0; i < 2; i++) widen(&s[nonce + i], accepted[i]), MAGNITUDE(&s[nonce + i], p->eta);
  }
}

// Five blocks hold the 576 or 640 bytes, and the slack.
void expand_masks(poly y[2], const uint8_t seed[64], uint16_t nonce, const params *p) {
  uint8_t bytes[2][5 * SHAKE256_RATE];
  shake_x2_start(SHAKE256_RATE, seed, 64, nonce, nonce + 1);
  for (int at = 0; at < 5 * SHAKE256_RATE; at += SHAKE256_RATE)
    shake_x2_block(SHAKE256_RATE, bytes[0] + at, bytes[1] + at);
  for (int i = 0; i < 2; i++) unpack_below(&y[i], bytes[i], p->z_bits, p->gamma1);
}

// The bytes j of Algorithm 29. `block` is the first of the stream.
VARIABLE_TIME static void draw_places(uint8_t *places, uint8_t block[SHAKE256_RATE], int tau) {
  for (int t = 0, at = 8; t < tau; at++) {
    if (at == SHAKE256_RATE) shake256_squeeze(block, SHAKE256_RATE), at = 0;
    places[t] = block[at];
    t += block[at] <= N - tau + t;
  }
}

// The challenge of a rejected attempt is never published, so it does not index memory. Step t of the shuffle puts its
// sign at place j, and moves an earlier sign from j to i. So each step compares j with all earlier places, and c is
// built at the end by comparing each place with all positions.
void sample_challenge(poly *c, const uint8_t *seed, const params *p) {
  uint64_t signs;
  uint8_t block[SHAKE256_RATE], drawn[64] = {0};
  shake256_start();
  shake256_absorb(seed, p->challenge_bytes);
  shake256_finish();
  shake256_squeeze(block, sizeof block);
  memcpy(&signs, block, 8);
  draw_places(drawn, block, p->tau);

  uint8_t places[64];
  u8x16 lanes = (u8x16)opaque((u32x4){0x03020100, 0x07060504, 0x0b0a0908, 0x0f0e0d0c}), sixteen = splat_byte(16);
  for (int first = 0; first < p->tau; first += 16) {
    u8x16 group = load(drawn + first);
    for (int t = first + 1; t < p->tau; t++) {
      u8x16 j = splat_byte(drawn[t]), earlier = (u8x16)((i8x16)lanes < (i8x16)splat_byte(t - first));
      group ^= (j ^ splat_byte(N - p->tau + t)) & earlier & (u8x16)(group == j);
    }
    memcpy(places + first, &group, 16);
  }

  u8x16 dense[N / 16];
  for (int half = 0; half < 2; half++) {
    u8x16 sums[8] = {0}, positions = lanes + splat_byte(128 * half);
    for (int t = 0; t < p->tau; t++) {
      u8x16 place = splat_byte(places[t]), sign = splat_byte(1 - 2 * (signs >> t & 1));
      _Pragma("GCC unroll 8") for (int v = 0; v < 8; v++, place -= sixteen)
        sums[v] |= sign & (u8x16)(place == positions);
    }
    _Pragma("GCC unroll 8") for (int v = 0; v < 8; v++) dense[8 * half + v] = sums[v];
  }
  widen(c, (const int8_t *)dense);
}

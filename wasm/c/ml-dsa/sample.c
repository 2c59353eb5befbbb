// Of a secret stream, only which candidates were rejected reaches a branch or an address. That says nothing about the
// accepted ones.
#include "sample.h"

#include "pack.h"

enum { UNIFORM_PER_BLOCK = SHAKE128_RATE / 3 };

static int smaller(int a, int b) { return a < b ? a : b; }

// Algorithm 30 on one block. Returns the new count. One candidate in a thousand is rejected, so all that fit are
// stored at once, and the block is read again only if need be.
VARIABLE_TIME static int accept_uniform(poly *a, int count, const uint8_t *block) {
  int32_t *out = (int32_t *)a;
  u8x16 triples = (u8x16)opaque((u32x4){0x80020100, 0x80050403, 0x80080706, 0x800b0a09});
  i32x4 mask = splat((1 << 23) - 1), largest = {0};
  int fitting = smaller(UNIFORM_PER_BLOCK, N - count) / 4;
  _Pragma("GCC unroll 14") for (int i = 0; i < UNIFORM_PER_BLOCK / 4; i++) {
    if (i == fitting) break;
    i32x4 candidates = (i32x4)swizzle(load(block + 12 * i), triples) & mask;
    largest = larger(largest, candidates);
    memcpy(out + count + 4 * i, &candidates, 16);
  }
  int next = any(largest >= splat(Q)) ? 0 : 4 * fitting;
  for (count += next; next < UNIFORM_PER_BLOCK && count < N; next++) {
    uint32_t word;
    memcpy(&word, block + 3 * next, 4);
    out[count] = word & ((1 << 23) - 1);
    count += out[count] < Q;
  }
  return count;
}

VARIABLE_TIME void expand_matrix(poly matrix[][MAX_L + 1], const uint8_t rho[32], const params *p) {
  uint8_t blocks[STREAMS][SHAKE128_RATE + 8];
  for (int first = 0; first < p->k * p->l; first += STREAMS) {
    uint16_t nonces[STREAMS];
    int counts[STREAMS] = {0}, wanted = smaller(STREAMS, p->k * p->l - first);
    for (int s = 0; s < STREAMS; s++) nonces[s] = (first + s) / p->l << 8 | (first + s) % p->l;
    shake_x8_start(SHAKE128_RATE, rho, 32, nonces);
    for (int least = 0; least < N;) {
      shake_x8_block(SHAKE128_RATE, (uint8_t *)blocks, sizeof blocks[0]);
      least = N;
      for (int s = 0; s < wanted; s++) {
        counts[s] = accept_uniform(&matrix[nonces[s] >> 8][nonces[s] & 255], counts[s], blocks[s]);
        least = smaller(least, counts[s]);
      }
    }
  }
}

// For each set of accepted bytes among eight, their indices.
static uint64_t accepted_indices[256];

void sample_initialize(void) {
  shake_x8_initialize();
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

static void start_secret_streams(const uint8_t seed[64], int first_nonce) {
  uint16_t nonces[STREAMS];
  for (int s = 0; s < STREAMS; s++) nonces[s] = first_nonce + s;
  shake_x8_start(SHAKE256_RATE, seed, 64, nonces);
}

VARIABLE_TIME static void draw_small(int8_t accepted[][N + 16], int wanted, int eta) {
  uint8_t blocks[STREAMS][SHAKE256_RATE + 8];
  for (int counts[STREAMS] = {0}, least = 0; least < N;) {
    shake_x8_block(SHAKE256_RATE, (uint8_t *)blocks, sizeof blocks[0]);
    least = N;
    for (int s = 0; s < wanted; s++) {
      counts[s] = accept_small(accepted[s], counts[s], blocks[s], eta);
      least = smaller(least, counts[s]);
    }
  }
}

void expand_secrets(poly *s, const uint8_t seed[64], const params *p) {
  int8_t accepted[STREAMS][N + 16];
  for (int first = 0; first < p->l + p->k; first += STREAMS) {
    int wanted = smaller(STREAMS, p->l + p->k - first);
    start_secret_streams(seed, first);
    draw_small(accepted, wanted, p->eta);
    for (int i = 0; i < wanted; i++) widen(&s[first + i], accepted[i]), MAGNITUDE(&s[first + i], p->eta);
  }
}

void next_mask(poly *y, masks *source, const params *p) {
  int stream = source->nonce % STREAMS;
  if (stream == 0) {
    start_secret_streams(source->seed, source->nonce);
    for (int block = 0; block < MASK_BLOCKS; block++)
      shake_x8_block(SHAKE256_RATE, (uint8_t *)source->bytes + block * SHAKE256_RATE, sizeof source->bytes[0]);
  }
  unpack_below(y, source->bytes[stream], p->z_bits, p->gamma1);
  source->nonce++;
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

// WebAssembly cannot rotate the lanes of a vector, and three instructions stand in for each rotation. So the eight
// states are sliced by bits: a lane is four vectors, and bit s of byte j of vector i is bit 4j + i of that lane in state
// s. To rotate the lane is then to take its vectors in another order and to rotate their bytes, which is one instruction.
#include "shake-x8.h"

#include "../keccak-f.h"

#define EACH_SLICE(i) UNROLLED for (int i = 0; i < 4; i++)
#define EACH_STREAM(s) _Pragma("GCC unroll 8") for (int s = 0; s < STREAMS; s++)

typedef u8x16 sliced[4];

// `theta` is what that step is about to add to each column.
typedef struct {
  sliced lanes[25], theta[5];
} states;

static states current, spare;
static sliced round_constants[24];

// Adds `word` to a lane, in the states whose bits are set in `streams`.
INLINE void add_word(sliced lane, uint64_t word, uint8_t streams) {
  u8x16 low = (u8x16)(u64x2){word, 0}, high = (u8x16)(u64x2){word >> 4, 0};
  u8x16 nibbles = SHUFFLE(low, high, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
  EACH_SLICE(i) lane[i] ^= (u8x16)((i8x16)((u16x8)nibbles << (7 - i)) < 0) & streams;
}

void shake_x8_initialize(void) {
  for (int round = 0; round < 24; round++) add_word(round_constants[round], ROUND_CONSTANTS[round], 0xff);
}

void shake_x8_start(size_t rate, const uint8_t *seed, size_t seed_length, const uint16_t nonces[STREAMS]) {
  size_t words = seed_length / 8;
  memset(current.lanes, 0, sizeof current.lanes);
  for (size_t i = 0; i < words; i++) {
    uint64_t word;
    memcpy(&word, seed + 8 * i, 8);
    add_word(current.lanes[i], word, 0xff);
  }
  for (int s = 0; s < STREAMS; s++) add_word(current.lanes[words], nonces[s] | 0x1f0000, 1 << s);
  add_word(current.lanes[rate / 8 - 1], 0x80ull << 56, 0xff);

  sliced parity[5] = {0};
  EACH(x) EACH_SLICE(i) EACH(y) parity[x][i] ^= current.lanes[x + 5 * y][i];
  EACH(x) EACH_SLICE(i) {
    current.theta[x][i] = parity[(x + 4) % 5][i] ^ rotate_bytes(parity[(x + 1) % 5][(i + 3) % 4], i == 0);
  }
}

// One round, a vector of each lane at a time. Volatile keeps the lanes in memory, as in keccak.c.
INLINE void apply_round(volatile states *to, const volatile states *from, const volatile sliced constant) {
  u8x16 parity[4][5], plane[5];
  EACH_SLICE(i) {
    EACH(y) {
      EACH(x) {
        int source = source_of(x, y), slice = (i - RHO[source]) & 3;
        u8x16 lane = from->lanes[source][slice] ^ from->theta[source % 5][slice];
        plane[x] = rotate_bytes(lane, (RHO[source] + slice) / 4);
        PIN(plane[x]);
      }
      EACH(x) {
        u8x16 lane = plane[x] ^ (~plane[(x + 1) % 5] & plane[(x + 2) % 5]);
        if (x == 0 && y == 0) lane ^= constant[i];
        to->lanes[x + 5 * y][i] = lane;
        parity[i][x] = y == 0 ? lane : parity[i][x] ^ lane;
        PIN(parity[i][x]);
      }
    }
    if (i > 0) EACH(x) to->theta[x][i] = parity[i][(x + 4) % 5] ^ parity[i - 1][(x + 1) % 5];
  }
  EACH(x) to->theta[x][0] = parity[0][(x + 4) % 5] ^ rotate_bytes(parity[3][(x + 1) % 5], 1);
}

// One round to a turn: two no longer fit the processor's cache of decoded instructions, and take a third longer.
__attribute__((noinline)) static void permute_x8(void) {
  states *from = &current, *to = &spare;
  _Pragma("GCC unroll 1") for (int round = 0; round < 24; round++) {
    apply_round(to, from, round_constants[round]);
    states *done = to;
    to = from, from = done;
  }
}

// One of the three steps that transpose the 8 by 8 bits at each byte of `rows`.
INLINE void swap_bits(u16x8 rows[STREAMS], int distance, u16x8 mask) {
  EACH_STREAM(s) {
    if (s & distance) continue;
    u16x8 difference = (rows[s] >> distance ^ rows[s + distance]) & mask;
    rows[s + distance] ^= difference;
    rows[s] ^= difference << distance;
    PIN(rows[s]);
    PIN(rows[s + distance]);
  }
}

// Two lanes at a time give 16 bytes of each stream. Both rates are an odd number of lanes.
__attribute__((noinline)) void shake_x8_block(size_t rate, uint8_t *out, size_t stride) {
  permute_x8();
  u16x8 even = (u16x8)splat(0x00ff00ff), rows[STREAMS];
  u16x8 ones = (u16x8)splat_byte(0x55), twos = (u16x8)splat_byte(0x33), fours = (u16x8)splat_byte(0x0f);
  for (size_t lane = 0; lane < rate / 8; lane += 2, out += 16) {
    EACH_SLICE(i) {
      u16x8 first = (u16x8)current.lanes[lane][i], second = (u16x8)current.lanes[lane + 1][i];
      rows[i] = (u16x8)narrow_halves(first & even, second & even);
      rows[4 + i] = (u16x8)narrow_halves(first >> 8, second >> 8);
    }
    swap_bits(rows, 4, fours);
    swap_bits(rows, 2, twos);
    swap_bits(rows, 1, ones);
    EACH_STREAM(s) memcpy(out + s * stride, &rows[s], 16);
  }
}

void shake_x8_wipe(void) {
  memset(&current, 0, sizeof current);
  memset(&spare, 0, sizeof spare);
}

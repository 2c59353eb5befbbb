// The hash chains of one leaf, four at a time. Nearly all the work of making a key is here.
#include "lms.h"

// What all hashes of a leaf share: I and q fill the first five words, and so the first five rounds.
typedef struct {
  u32x4 words[5], state[8];
} leaf_start;

static void start_leaf(leaf_start *start, const uint8_t id[ID], uint32_t leaf) {
  uint8_t prefix[PREFIX];
  write_prefix(prefix, id, leaf, 0);
  for (int i = 0; i < 5; i++) start->words[i] = splat(load_be(prefix + 4 * i));
  sha256_first_rounds(start->state, prefix, 5);
}

// value = H(I || q || i || j || value) in the lanes of `active`. `position` is i << 16 | j << 8. The 47 bytes fit one block.
HOT static void step(u32x4 value[6], const leaf_start *start, u32x4 position, u32x4 active) {
  u32x4 s[8], w[16] = {0};
  UNROLLED for (int i = 0; i < 8; i++) s[i] = start->state[i];
  UNROLLED for (int i = 0; i < 5; i++) w[i] = start->words[i];
  w[5] = position | value[0] >> 24;
  UNROLLED for (int i = 0; i < 5; i++) w[6 + i] = value[i] << 8 | value[i + 1] >> 24;
  w[11] = value[5] << 8 | 0x80;
  w[15] = splat(8 * (PREFIX + 1 + N));
  UNROLLED for (int t = 5; t < 64; t++) {
    if (t >= 16) EXPAND(w, t);
    ROUND(s, t, sha256_constants_x4[t] + w[t & 15]);
  }
  UNROLLED for (int i = 0; i < 6; i++) value[i] ^= (value[i] ^ (s[i] + sha256_initial[i])) & active;
}

static void store_lane(node out, const u32x4 value[6], int lane) {
  for (int i = 0; i < 6; i++) store_be(out + 4 * i, value[i][lane]);
}

void chains_derive(node values[CHAINS], const uint8_t id[ID], uint32_t leaf, const node seed) {
  leaf_start start;
  start_leaf(&start, id, leaf);
  for (uint32_t first = 0; first < CHAINS; first += 4) {
    u32x4 value[6];
    for (int i = 0; i < 6; i++) value[i] = splat(load_be(seed + 4 * i));
    step(value, &start, ((u32x4){0, 1, 2, 3} + first) << 16 | 0xff00, splat(UINT32_MAX));
    for (int lane = 0; lane < 4 && first + lane < CHAINS; lane++) store_lane(values[first + lane], value, lane);
  }
}

void chains_advance(node values[CHAINS], const uint8_t id[ID], uint32_t leaf, const uint8_t *from, const uint8_t *to) {
  leaf_start start;
  start_leaf(&start, id, leaf);
  // Longest first, so that the four chains of a group end at nearly the same step.
  uint8_t order[CHAINS];
  int count = 0;
  for (int length = CHAIN_END; length > 0 && count < CHAINS; length--)
    for (int chain = 0; chain < CHAINS; chain++)
      if (to[chain] - from[chain] == length) order[count++] = (uint8_t)chain;

  for (int first = 0; first < count; first += 4) {
    const uint8_t *group = order + first;
    int lanes = count - first < 4 ? count - first : 4;
    u32x4 value[6] = {0}, position = {0}, end = {0};
    for (int lane = 0; lane < lanes; lane++) {
      int chain = group[lane];
      for (int i = 0; i < 6; i++) value[i][lane] = load_be(values[chain] + 4 * i);
      position[lane] = chain << 16 | from[chain] << 8;
      end[lane] = chain << 16 | to[chain] << 8;
    }
    for (; position[0] < end[0]; position += 1 << 8) step(value, &start, position, (u32x4)(position < end));
    for (int lane = 0; lane < lanes; lane++) store_lane(values[group[lane]], value, lane);
  }
}

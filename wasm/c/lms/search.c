// The search for the randomiser C that leaves a verifier the fewest chain steps. It never touches a one-time key.
// The candidates share 20 random bytes and count up from a random number in the other four, bytes 18 to 21.
#include "../export.h"
#include "lms.h"

enum {
  // The last word of the first block that lies wholly in C, so that the most rounds come before it.
  COUNTER_WORD = 10,
  HEAD = PREFIX + N,
  MAX_BLOCKS = (HEAD + CHUNK + 72) / 64,
};

typedef struct {
  u32x4 words[16], state[8];
  size_t later_blocks;
  uint32_t later_inputs[MAX_BLOCKS - 1][64];
} shared_work;

// Too large for the stack, which is wiped whole after each call.
static shared_work shared;

static void prepare(size_t length) {
  uint8_t input[64 * MAX_BLOCKS];
  size_t padded = sha256_padded(HEAD + length);
  memset(input, 0, padded);
  write_prefix(input, lms.secret_key.id, load_be(lms.signature.leaf), D_MESG);
  memcpy(input + PREFIX, lms.signature.randomiser, N);
  memcpy(input + HEAD, lms.chunk, length);
  input[HEAD + length] = 0x80;
  store_be(input + padded - 4, (uint32_t)(8 * (HEAD + length)));

  for (int i = 0; i < 16; i++) shared.words[i] = splat(load_be(input + 4 * i));
  sha256_first_rounds(shared.state, input, COUNTER_WORD);
  shared.later_blocks = padded / 64 - 1;
  for (size_t i = 0; i < shared.later_blocks; i++) sha256_schedule(shared.later_inputs[i], input + 64 * (i + 1));
}

HOT static void first_block(u32x4 state[8], u32x4 counters) {
  u32x4 s[8], w[16];
  UNROLLED for (int i = 0; i < 8; i++) s[i] = shared.state[i];
  UNROLLED for (int i = 0; i < 16; i++) w[i] = i == COUNTER_WORD ? counters : shared.words[i];
  UNROLLED for (int t = COUNTER_WORD; t < 64; t++) {
    if (t >= 16) EXPAND(w, t);
    ROUND(s, t, sha256_constants_x4[t] + w[t & 15]);
  }
  UNROLLED for (int i = 0; i < 8; i++) state[i] = s[i] + sha256_initial[i];
}

HOT static void later_block(u32x4 state[8], const uint32_t inputs[64]) {
  u32x4 s[8];
  UNROLLED for (int i = 0; i < 8; i++) s[i] = state[i];
  UNROLLED for (int t = 0; t < 64; t++) ROUND(s, t, inputs[t]);
  UNROLLED for (int i = 0; i < 8; i++) state[i] += s[i];
}

// The steps from the 48 digits of each hash, and from the three of its checksum, to the ends of their chains.
HOT static u32x4 steps_left(u32x4 counters) {
  u32x4 state[8], sums = {0};
  first_block(state, counters);
  for (size_t i = 0; i < shared.later_blocks; i++) later_block(state, shared.later_inputs[i]);
  // Each byte adds up 12 digits, so it stays at or below 180.
  for (int i = 0; i < 6; i++) sums += (state[i] & 0x0f0f0f0f) + (state[i] >> 4 & 0x0f0f0f0f);
  sums = (sums & 0x00ff00ff) + (sums >> 8 & 0x00ff00ff);
  u32x4 checksum = 2 * N * CHAIN_END - ((sums & 0xffff) + (sums >> 16));
  return checksum + 3 * CHAIN_END - (checksum >> 8) - (checksum >> 4 & 15) - (checksum & 15);
}

EXPORT(search) void lms_search(size_t length, uint32_t tries) {
  prepare(length);
  uint8_t *counter = lms.signature.randomiser + 4 * COUNTER_WORD - PREFIX;
  uint32_t first = load_be(counter), fewest = UINT32_MAX;
  for (uint64_t done = 0; done < tries; done += 4) {
    u32x4 counters = (u32x4){0, 1, 2, 3} + (uint32_t)(first + done), steps = steps_left(counters);
    for (int lane = 0; lane < 4; lane++)
      if (steps[lane] < fewest && done + lane < tries) {
        fewest = steps[lane];
        store_be(counter, counters[lane]);
      }
  }
  memset(&shared, 0, sizeof shared);
}

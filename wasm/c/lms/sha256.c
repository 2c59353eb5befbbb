// SHA-256 of one message at a time.
#include "sha256.h"

const uint32_t sha256_initial[8] = {
  0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a, 0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19,
};

const uint32_t sha256_constants[64] = {
  0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4, 0xab1c5ed5,
  0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe, 0x9bdc06a7, 0xc19bf174,
  0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f, 0x4a7484aa, 0x5cb0a9dc, 0x76f988da,
  0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7, 0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967,
  0x27b70a85, 0x2e1b2138, 0x4d2c6dfc, 0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85,
  0xa2bfe8a1, 0xa81a664b, 0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070,
  0x19a4c116, 0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
  0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7, 0xc67178f2,
};

u32x4 sha256_constants_x4[64];

void sha256_initialize(void) {
  for (int t = 0; t < 64; t++) sha256_constants_x4[t] = splat(sha256_constants[t]);
}

void sha256_schedule(uint32_t out[64], const uint8_t block[64]) {
  for (int t = 0; t < 16; t++) out[t] = load_be(block + 4 * t);
  for (int t = 16; t < 64; t++) out[t] = SMALL_SIGMA1(out[t - 2]) + out[t - 7] + SMALL_SIGMA0(out[t - 15]) + out[t - 16];
  for (int t = 0; t < 64; t++) out[t] += sha256_constants[t];
}

void sha256_first_rounds(u32x4 out[8], const uint8_t *block, int rounds) {
  uint32_t s[8];
  memcpy(s, sha256_initial, sizeof s);
  for (int t = 0; t < rounds; t++) ROUND(s, t, sha256_constants[t] + load_be(block + 4 * t));
  for (int i = 0; i < 8; i++) out[i] = splat(s[i]);
}

HOT static void compress(uint32_t state[8], const uint8_t block[64]) {
  uint32_t s[8], w[16];
  UNROLLED for (int i = 0; i < 8; i++) s[i] = state[i];
  UNROLLED for (int t = 0; t < 64; t++) {
    if (t < 16) w[t] = load_be(block + 4 * t);
    else EXPAND(w, t);
    ROUND(s, t, sha256_constants[t] + w[t & 15]);
  }
  UNROLLED for (int i = 0; i < 8; i++) state[i] += s[i];
}

void sha256_start(sha256 *hash) {
  memcpy(hash->state, sha256_initial, sizeof hash->state);
  hash->length = 0;
}

void sha256_absorb(sha256 *hash, const uint8_t *bytes, size_t length) {
  while (length) {
    size_t used = hash->length % 64, taken = length < 64 - used ? length : 64 - used;
    if (taken == 64) compress(hash->state, bytes);
    else {
      memcpy(hash->block + used, bytes, taken);
      if (used + taken == 64) compress(hash->state, hash->block);
    }
    hash->length += taken;
    bytes += taken;
    length -= taken;
  }
}

void sha256_finish(sha256 *hash, uint8_t out[24]) {
  uint8_t padding[72] = {0x80};
  size_t length = sha256_padded(hash->length) - hash->length;
  store_be(padding + length - 4, 8 * hash->length);
  sha256_absorb(hash, padding, length);
  for (int i = 0; i < 6; i++) store_be(out + 4 * i, hash->state[i]);
}

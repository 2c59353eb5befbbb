// FIPS 204, Tables 1 and 2.
#pragma once

#include "poly.h"

enum { D = 13, T1_BITS = 10, MAX_K = 8, MAX_L = 7, MAX_CHALLENGE = 64, MAX_PACKED_W1 = 1024 };
enum { MAX_PUBLIC_KEY = 2592, MAX_SECRET_KEY = 4896, MAX_SIGNATURE = 4627 };

typedef struct {
  int k, l, eta, tau, gamma1, gamma2, omega;
  int challenge_bytes;
  // The widths in which s1 and s2, z, and w1 are packed.
  int s_bits, z_bits, w1_bits;
} params;

// In: `level` is 2, 3 or 5.
static inline const params *params_of(int level) {
  static const params sets[] = {
      {4, 4, 2, 39, 1 << 17, (Q - 1) / 88, 80, 32, 3, 18, 6},
      {6, 5, 4, 49, 1 << 19, (Q - 1) / 32, 55, 48, 4, 20, 4},
      {8, 7, 2, 60, 1 << 19, (Q - 1) / 32, 75, 64, 3, 20, 4},
  };
  return &sets[level == 2 ? 0 : level == 3 ? 1 : 2];
}

static inline int packed_size(int bits) { return N / 8 * bits; }

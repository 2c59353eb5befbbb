// ML-DSA (FIPS 204), from the message representative mu on. `level` is 2, 3 or 5, for ML-DSA-44, -65 and -87.
// Hazards: nothing here checks a length or wipes. The caller fills `io` with inputs of the right lengths, and after a
// secret was used it calls `ml_dsa_wipe` and wipes the whole stack.
#pragma once

#include "pack.h"

typedef struct {
  struct {
    // xi for key generation, rnd for signing.
    uint8_t seed[32];
    uint8_t key[MAX_SECRET_KEY + SLACK];
  } secret;
  uint8_t mu[64];
  uint8_t public_key[MAX_PUBLIC_KEY + SLACK];
  uint8_t signature[MAX_SIGNATURE + SLACK];
} ml_dsa_io;

// A public key, ready to verify with. Key generation overwrites it, and so does the public part of a secret key.
typedef struct {
  uint8_t tr[64];
  // Row i is row i of A, then the NTT of t1[i].
  poly matrix[MAX_K][MAX_L + 1];
} ml_dsa_expanded_key;

// The secret part of a key, ready to sign with. The polynomials are in the NTT domain, s1 and s2 in pairs (see sign.c).
typedef struct {
  uint8_t private_seed[32];
  poly s1[(MAX_L + 1) / 2], s2[MAX_K / 2], t0[MAX_K];
} ml_dsa_expanded_secret;

extern ml_dsa_io io;
extern ml_dsa_expanded_key expanded;
extern ml_dsa_expanded_secret expanded_secret;

// Must run once before the rest.
void ml_dsa_initialize(void);
// Algorithm 6.
void ml_dsa_keygen(int level);
// The part of Algorithm 7 that depends on the secret key alone. It fills `expanded_secret`, and `expanded` but for t1.
void ml_dsa_expand_secret(int level);
// The rest of Algorithm 7. Returns 0 if the 16-bit nonce ran out, which takes a key that key generation did not make.
int ml_dsa_sign(int level);
// The part of Algorithm 8 that depends on the public key alone.
void ml_dsa_expand(int level);
// The rest of Algorithm 8, under `expanded`. Returns 1 if the signature is valid.
int ml_dsa_verify(int level);
// Wipes every secret outside the stack.
void ml_dsa_wipe(void);

// The commitment hash of Algorithms 7 and 8.
void hash_commitment(uint8_t *out, const uint8_t *packed_w1, const params *p);

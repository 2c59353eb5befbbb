#include <stddef.h>

#include "../export.h"
#include "../keccak.h"
#include "ml-dsa.h"
#include "ntt.h"
#include "rounding.h"
#include "sample.h"

ml_dsa_io io;
ml_dsa_expanded_key expanded;
ml_dsa_expanded_secret expanded_secret;

EXPORT(seed) void *seed_address(void) { return io.secret.seed; }
EXPORT(secret_key) void *secret_key_address(void) { return io.secret.key; }
EXPORT(mu) void *mu_address(void) { return io.mu; }
EXPORT(public_key) void *public_key_address(void) { return io.public_key; }
EXPORT(signature) void *signature_address(void) { return io.signature; }
EXPORT(expanded) void *expanded_address(void) { return &expanded; }
EXPORT(expanded_secret) void *expanded_secret_address(void) { return &expanded_secret; }

EXPORT(expanded_size) size_t expanded_size(int level) {
  return offsetof(ml_dsa_expanded_key, matrix) + params_of(level)->k * sizeof expanded.matrix[0];
}

EXPORT(expanded_secret_size) size_t expanded_secret_size(int level) {
  return offsetof(ml_dsa_expanded_secret, t0) + params_of(level)->k * sizeof(poly);
}

EXPORT(wipe) void ml_dsa_wipe(void) {
  memset(&io.secret, 0, sizeof io.secret);
  memset(&expanded_secret, 0, sizeof expanded_secret);
  shake256_wipe();
  shake_x8_wipe();
}

EXPORT(initialize) void ml_dsa_initialize(void) {
  ntt_initialize();
  sample_initialize();
}

static void hash_public_key(uint8_t tr[64], const params *p) {
  shake256_start();
  shake256_absorb(io.public_key, 32 + p->k * packed_size(T1_BITS));
  shake256_finish();
  shake256_squeeze(tr, 64);
}

EXPORT(keygen) void ml_dsa_keygen(int level) {
  const params *p = params_of(level);
  uint8_t dimensions[2] = {p->k, p->l}, rho_prime[64];
  uint8_t *rho = io.secret.key, *key = rho + 32, *tr = key + 32, *secret_out = tr + 64;
  shake256_start();
  shake256_absorb(io.secret.seed, 32);
  shake256_absorb(dimensions, 2);
  shake256_finish();
  shake256_squeeze(rho, 32);
  shake256_squeeze(rho_prime, 64);
  shake256_squeeze(key, 32);

  poly s[MAX_L + MAX_K], t, t0;
  expand_matrix(expanded.matrix, rho, p);
  expand_secrets(s, rho_prime, p);
  for (int i = 0; i < p->l + p->k; i++) secret_out = pack_below(secret_out, &s[i], p->s_bits, p->eta);
  for (int i = 0; i < p->l; i++) ntt(&s[i], &s[i]);

  memcpy(io.public_key, rho, 32);
  uint8_t *public_out = io.public_key + 32;
  for (int row = 0; row < p->k; row++) {
    multiply_and_invert(&t, expanded.matrix[row], s, p->l);
    power2round(&t, &t0, &s[p->l + row]);
    public_out = pack(public_out, &t, T1_BITS);
    secret_out = pack_below(secret_out, &t0, D, 1 << (D - 1));
  }
  hash_public_key(tr, p);
}

EXPORT(expand) void ml_dsa_expand(int level) {
  const params *p = params_of(level);
  hash_public_key(expanded.tr, p);
  expand_matrix(expanded.matrix, io.public_key, p);
  const uint8_t *in = io.public_key + 32;
  for (int row = 0; row < p->k; row++) {
    poly *t1 = &expanded.matrix[row][p->l];
    in = unpack_t1(t1, in);
    ntt(t1, t1);
  }
}

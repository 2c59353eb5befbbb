#include "../export.h"
#include "../keccak.h"
#include "ml-dsa.h"
#include "ntt.h"
#include "rounding.h"
#include "sample.h"

void hash_commitment(uint8_t *out, const uint8_t *packed_w1, const params *p) {
  shake256_start();
  shake256_absorb(io.mu, 64);
  shake256_absorb(packed_w1, p->k * packed_size(p->w1_bits));
  shake256_finish();
  shake256_squeeze(out, p->challenge_bytes);
}

// A z - c t1 2^d is one product: each row of (A, t1) with the vector (z, -2^d c).
EXPORT(verify) int ml_dsa_verify(int level) {
  const params *p = params_of(level);
  const uint8_t *in = io.signature + p->challenge_bytes, *hints = in + p->l * packed_size(p->z_bits);
  if (!hints_are_well_formed(hints, p)) return 0;

  poly vector[MAX_L + 1], *c = &vector[p->l], w, w1;
  for (int i = 0; i < p->l; i++) {
    in = unpack_below(&vector[i], in, p->z_bits, p->gamma1);
    if (exceeds(&vector[i], p->gamma1 - p->tau * p->eta)) return 0;
    ntt(&vector[i], &vector[i]);
  }
  sample_challenge(c, io.signature, p);
  EACH_VECTOR(i) c->v[i] *= -(1 << D);
  ntt(c, c);

  uint8_t packed_w1[MAX_PACKED_W1], *out = packed_w1, challenge[MAX_CHALLENGE];
  for (int row = 0, start = 0; row < p->k; row++) {
    int end = hints[p->omega + row];
    multiply_and_invert(&w, expanded.matrix[row], vector, p->l + 1);
    decompose(&w1, &w, p);
    use_hints(&w1, &w, hints + start, end - start, p);
    out = pack(out, &w1, p->w1_bits);
    start = end;
  }
  hash_commitment(challenge, packed_w1, p);
  return memcmp(challenge, io.signature, p->challenge_bytes) == 0;
}

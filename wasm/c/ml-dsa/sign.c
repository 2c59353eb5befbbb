// The only branches on secrets are the rejections of FIPS 204. Like its reference code, they reveal which test and
// which polynomial ended an attempt; the chance of that is the same for every key, to the standard's own accuracy.
#include "../export.h"
#include "../keccak.h"
#include "ml-dsa.h"
#include "ntt.h"
#include "rounding.h"
#include "sample.h"

// Two small polynomials travel through the NTT as one, a + 2^11 b. Whatever bytes the key holds, |c a| and |c b| are
// at most 49 * 11 < 2^10, so the product is below 0.14 q, hence exact, and comes apart again.
enum { PAIR_SHIFT = 11 };

static const uint8_t *unpack_pairs(poly *pairs, const uint8_t *in, int count, const params *p) {
  poly second;
  for (int i = 0; i < count; i += 2, pairs++) {
    in = unpack_below(pairs, in, p->s_bits, p->eta);
    if (i + 1 < count) {
      in = unpack_below(&second, in, p->s_bits, p->eta);
      EACH_VECTOR(v) pairs->v[v] += second.v[v] * (1 << PAIR_SHIFT);
    }
    ntt(pairs, pairs);
  }
  return in;
}

// FIPS 204, Algorithm 25, and lines 2 to 5 of Algorithm 7.
EXPORT(expand_secret) void ml_dsa_expand_secret(int level) {
  const params *p = params_of(level);
  const uint8_t *rho = io.secret.key, *in = rho + 128;
  expand_matrix(expanded.matrix, rho, p);
  memcpy(expanded.tr, rho + 64, 64);
  memcpy(expanded_secret.private_seed, rho + 32, 32);
  in = unpack_pairs(expanded_secret.s1, in, p->l, p);
  in = unpack_pairs(expanded_secret.s2, in, p->k, p);
  for (poly *t0 = expanded_secret.t0; t0 < expanded_secret.t0 + p->k; t0++) {
    in = unpack_below(t0, in, D, 1 << (D - 1));
    ntt(t0, t0);
  }
}

// Adds c s to each of `count` polynomials. Returns 0 as soon as one of them reaches `bound`.
static int add_within(poly *sums, const poly *c, const poly *pairs, int count, int32_t bound) {
  poly product;
  i32x4 half = splat(1 << (PAIR_SHIFT - 1));
  for (int i = 0; i < count; i += 2) {
    multiply_and_invert(&product, c, &pairs[i / 2], 1);
    MAGNITUDE(&product, 0.14 * Q);
    if (i + 1 < count) {
      EACH_VECTOR(v) {
        i32x4 second = (product.v[v] + half) >> PAIR_SHIFT;
        sums[i + 1].v[v] += second;
        product.v[v] -= (i32x4)((u32x4)second << PAIR_SHIFT);
      }
      if (exceeds(&sums[i + 1], bound)) return 0;
    }
    EACH_VECTOR(v) sums[i].v[v] += product.v[v];
    if (exceeds(&sums[i], bound)) return 0;
  }
  return 1;
}

// One turn of Algorithm 7's loop, with the mask y, which becomes z. Writes the signature only if it is accepted.
static int attempt(poly *y, const params *p) {
  poly y_hat[MAX_L], w0[MAX_K], w1[MAX_K], c, minus_c, ct0;
  uint8_t packed_w1[MAX_PACKED_W1], *out = packed_w1, challenge[MAX_CHALLENGE];
  for (int i = 0; i < p->l; i++) ntt(&y_hat[i], &y[i]);
  for (int row = 0; row < p->k; row++) {
    multiply_and_invert(&w0[row], expanded.matrix[row], y_hat, p->l);
    decompose(&w1[row], &w0[row], p);
    out = pack(out, &w1[row], p->w1_bits);
  }
  hash_commitment(challenge, packed_w1, p);
  sample_challenge(&c, challenge, p);
  ntt(&c, &c);
  EACH_VECTOR(v) minus_c.v[v] = -c.v[v];

  // The likelier rejection goes first. Bounding w0 - c s2 is the same test as bounding LowBits(w - c s2).
  int32_t beta = p->tau * p->eta;
  if (!add_within(w0, &minus_c, expanded_secret.s2, p->k, p->gamma2 - beta)) return 0;
  if (!add_within(y, &c, expanded_secret.s1, p->l, p->gamma1 - beta)) return 0;

  // |c t0| <= 60 * 2^12, so it is exact. Hints are only counted here: their places stay secret until accepted.
  int hints = 0, too_large = 0;
  for (int row = 0; row < p->k; row++) {
    multiply_and_invert(&ct0, &c, &expanded_secret.t0[row], 1);
    too_large |= exceeds(&ct0, p->gamma2);
    hints += make_hints(&w0[row], &ct0, &w1[row], p);
  }
  if (too_large | (hints > p->omega)) return 0;

  memcpy(io.signature, challenge, p->challenge_bytes);
  out = io.signature + p->challenge_bytes;
  for (int i = 0; i < p->l; i++) out = pack_below(out, &y[i], p->z_bits, p->gamma1);
  pack_hints(out, w0, p);
  return 1;
}

EXPORT(sign) int ml_dsa_sign(int level) {
  const params *p = params_of(level);
  masks source;
  source.nonce = 0;
  shake256_start();
  shake256_absorb(expanded_secret.private_seed, 32);
  shake256_absorb(io.secret.seed, 32);
  shake256_absorb(io.mu, 64);
  shake256_finish();
  shake256_squeeze(source.seed, 64);

  poly y[MAX_L];
  while (source.nonce + p->l < 1 << 16) {
    for (int i = 0; i < p->l; i++) next_mask(&y[i], &source, p);
    if (attempt(y, p)) return 1;
  }
  return 0;
}

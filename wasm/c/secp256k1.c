// Ethereum's ECDSA over libsecp256k1, whose names the crate prefixes. Arguments and results are in `io`.
#include <secp256k1_preallocated.h>
#include <secp256k1_recovery.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "export.h"

#define SECP(name) rustsecp256k1_v0_14_##name

static struct {
  uint8_t secret_key[32], hash[32], public_key[65], signature[65], entropy[32];
} io;

static SECP(context) *context;

EXPORT(io) void *io_address(void) { return &io; }

// Reached only through misuse of the library, never through the content of a key or a signature.
void SECP(default_illegal_callback_fn)(const char *text, void *data) { (void)text, (void)data, abort(); }
void SECP(default_error_callback_fn)(const char *text, void *data) { (void)text, (void)data, abort(); }

// Must run first. `io.secret_key` holds random bytes, which blind every later multiplication by a secret.
EXPORT(blind) int blind(void) {
  static _Alignas(16) uint8_t storage[512];
  if (SECP(context_preallocated_size)(SECP256K1_CONTEXT_NONE) > sizeof storage) abort();
  context = SECP(context_preallocated_create)(storage, SECP256K1_CONTEXT_NONE);
  return SECP(context_randomize)(context, io.secret_key);
}

static int serialize(uint8_t out[65], const SECP(pubkey) *point) {
  size_t length = 65;
  return SECP(ec_pubkey_serialize)(context, out, &length, point, SECP256K1_EC_UNCOMPRESSED);
}

EXPORT(derive_public_key) int derive_public_key(void) {
  SECP(pubkey) point;
  return SECP(ec_pubkey_create)(context, &point, io.secret_key) && serialize(io.public_key, &point);
}

// The nonce is RFC 6979's, with `io.entropy` as its additional data (section 3.6) if `hedged`. libsecp256k1 always
// gives the low s.
EXPORT(sign) int sign(int hedged) {
  SECP(ecdsa_recoverable_signature) signature;
  int recovery;
  const uint8_t *entropy = hedged ? io.entropy : NULL;
  if (!SECP(ecdsa_sign_recoverable)(context, &signature, io.hash, io.secret_key, NULL, entropy)) return 0;
  SECP(ecdsa_recoverable_signature_serialize_compact)(context, io.signature, &recovery, &signature);
  io.signature[64] = 27 + recovery;
  return 1;
}

// Recovers the key, as the chain does: plain verification would not notice a wrong v.
EXPORT(verify) int verify(void) {
  SECP(ecdsa_recoverable_signature) signature;
  SECP(ecdsa_signature) plain;
  SECP(pubkey) point;
  uint8_t recovered[65], v = io.signature[64];
  if (v != 27 && v != 28) return 0;
  if (!SECP(ecdsa_recoverable_signature_parse_compact)(context, &signature, io.signature, v - 27)) return 0;
  SECP(ecdsa_recoverable_signature_convert)(context, &plain, &signature);
  int high_s = SECP(ecdsa_signature_normalize)(context, NULL, &plain);
  return !high_s && SECP(ecdsa_recover)(context, &point, &signature, io.hash) && serialize(recovered, &point) &&
         memcmp(recovered, io.public_key, 65) == 0;
}

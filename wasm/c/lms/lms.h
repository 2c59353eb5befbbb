// LMS (RFC 8554) with RFC 9858's LMS_SHA256_M24_H10 and LMOTS_SHA256_N24_W4.
// Hazards: nothing here keeps count of leaves, checks a length or wipes. The caller fills `lms`, never signs twice with
// one leaf, and after a secret was used it wipes `lms` and the whole stack.
#pragma once

#include "sha256.h"

enum {
  N = 24,
  ID = 16,
  HEIGHT = 10,
  LEAVES = 1 << HEIGHT,
  CHAINS = 51,
  CHAIN_END = 15,
  LMS_TYPE = 11,
  OTS_TYPE = 7,
  // A secret key keeps the roots of the subtrees of this height, so that signing rebuilds only one of them.
  SUBTREE_HEIGHT = 4,
  SUBTREES = LEAVES >> SUBTREE_HEIGHT,
  // I, a 32-bit number and a 16-bit tag start every hash.
  PREFIX = ID + 6,
  CHUNK = 4096,
};

enum { D_PBLC = 0x8080, D_MESG = 0x8181, D_LEAF = 0x8282, D_INTR = 0x8383 };

typedef uint8_t node[N];

typedef struct {
  struct {
    uint8_t id[ID];
    node seed, root, subtrees[SUBTREES];
  } secret_key;
  struct {
    uint8_t lms_type[4], ots_type[4], id[ID];
    node root;
  } public_key;
  struct {
    uint8_t leaf[4], ots_type[4];
    node randomiser, chains[CHAINS];
    uint8_t lms_type[4];
    node path[HEIGHT];
  } signature;
  // The message passes through here.
  uint8_t chunk[CHUNK];
  sha256 message;
} lms_io;

extern lms_io lms;

INLINE void write_prefix(uint8_t out[PREFIX], const uint8_t id[ID], uint32_t number, uint16_t tag) {
  memcpy(out, id, ID);
  store_be(out + ID, number);
  out[ID + 4] = (uint8_t)(tag >> 8);
  out[ID + 5] = (uint8_t)tag;
}

// In: the secret key's I and SEED. Out: the rest of it, and the public key.
void lms_keygen(void);
// In: the secret key's I, the signature's leaf, a random randomiser, and the whole message in `chunk`.
// Out: the best of `tries` >= 1 randomisers. It reads no secret of the key.
void lms_search(size_t length, uint32_t tries);
// Starts the message's hash from `id` and the signature's leaf and randomiser.
void lms_start(const uint8_t id[ID]);
// Adds the first `length` bytes of `chunk` to the message.
void lms_absorb(size_t length);
// Completes the signature of the message. Returns 0, and signs nothing, for a damaged key or a leaf out of range.
int lms_sign(void);
// Returns 1 if the signature of the message is valid.
int lms_verify(void);

// Appendix A: the secret start of each chain of a leaf.
void chains_derive(node values[CHAINS], const uint8_t id[ID], uint32_t leaf, const node seed);
// Takes chain i from position from[i] to position to[i], where from[i] <= to[i] <= 15. The positions are public.
void chains_advance(node values[CHAINS], const uint8_t id[ID], uint32_t leaf, const uint8_t *from, const uint8_t *to);

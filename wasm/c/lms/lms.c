// Keys, signatures and their check: RFC 8554, sections 4 and 5. Node 1 is the root, and node r has children 2r and 2r + 1.
#include "lms.h"

#include "../export.h"

lms_io lms;

static const uint8_t chain_starts[CHAINS];

static void hash(node out, const uint8_t id[ID], uint32_t number, uint16_t tag, const void *bytes, size_t length) {
  uint8_t prefix[PREFIX];
  sha256 state;
  write_prefix(prefix, id, number, tag);
  sha256_start(&state);
  sha256_absorb(&state, prefix, PREFIX);
  sha256_absorb(&state, bytes, length);
  sha256_finish(&state, out);
}

// Runs the chains from `positions` to their ends, and hashes those into the leaf's node.
static void finish_leaf(node out, const uint8_t id[ID], uint32_t leaf, node values[CHAINS], const uint8_t *positions) {
  uint8_t ends[CHAINS];
  memset(ends, CHAIN_END, CHAINS);
  chains_advance(values, id, leaf, positions, ends);
  hash(out, id, leaf, D_PBLC, values, CHAINS * N);
  hash(out, id, LEAVES + leaf, D_LEAF, out, N);
}

// In: the 2^height nodes from node `first` on. Out: their root in nodes[0], and the path of nodes[index] if asked for.
static void fold(node *nodes, uint32_t first, int height, uint32_t index, node *path) {
  for (int level = 0; level < height; level++) {
    if (path) memcpy(path[level], nodes[(index >> level) ^ 1], N);
    first /= 2;
    for (int i = 0; i < 1 << (height - level - 1); i++)
      hash(nodes[i], lms.secret_key.id, first + i, D_INTR, nodes + 2 * i, 2 * N);
  }
}

// The root of the subtree that holds `leaf`, and the leaf's path up to it if asked for.
static void build_subtree(node root, uint32_t leaf, node *path) {
  enum { SIZE = 1 << SUBTREE_HEIGHT };
  uint32_t first = leaf - leaf % SIZE;
  node nodes[SIZE], values[CHAINS];
  for (int i = 0; i < SIZE; i++) {
    chains_derive(values, lms.secret_key.id, first + i, lms.secret_key.seed);
    finish_leaf(nodes[i], lms.secret_key.id, first + i, values, chain_starts);
  }
  fold(nodes, LEAVES + first, SUBTREE_HEIGHT, leaf % SIZE, path);
  memcpy(root, nodes[0], N);
}

// The root above the secret key's subtrees, and the path of one of them if asked for.
static void build_top(node root, uint32_t subtree, node *path) {
  node nodes[SUBTREES];
  memcpy(nodes, lms.secret_key.subtrees, sizeof nodes);
  fold(nodes, SUBTREES, HEIGHT - SUBTREE_HEIGHT, subtree, path);
  memcpy(root, nodes[0], N);
}

// Section 4.4: the digits of the message's hash, then those of their checksum.
static void finish_message(uint8_t digits[CHAINS]) {
  node digest;
  sha256_finish(&lms.message, digest);
  int checksum = 0;
  for (int i = 0; i < 2 * N; i++) {
    digits[i] = i % 2 ? digest[i / 2] & 15 : digest[i / 2] >> 4;
    checksum += CHAIN_END - digits[i];
  }
  for (int i = 0; i < 3; i++) digits[2 * N + i] = checksum >> (8 - 4 * i) & 15;
}

EXPORT(keygen) void lms_keygen(void) {
  for (int i = 0; i < SUBTREES; i++) build_subtree(lms.secret_key.subtrees[i], i << SUBTREE_HEIGHT, NULL);
  build_top(lms.secret_key.root, 0, NULL);
  store_be(lms.public_key.lms_type, LMS_TYPE);
  store_be(lms.public_key.ots_type, OTS_TYPE);
  memcpy(lms.public_key.id, lms.secret_key.id, ID);
  memcpy(lms.public_key.root, lms.secret_key.root, N);
}

EXPORT(start) void lms_start(const uint8_t id[ID]) {
  uint8_t prefix[PREFIX];
  write_prefix(prefix, id, load_be(lms.signature.leaf), D_MESG);
  sha256_start(&lms.message);
  sha256_absorb(&lms.message, prefix, PREFIX);
  sha256_absorb(&lms.message, lms.signature.randomiser, N);
}

EXPORT(absorb) void lms_absorb(size_t length) { sha256_absorb(&lms.message, lms.chunk, length); }

EXPORT(sign) int lms_sign(void) {
  uint32_t leaf = load_be(lms.signature.leaf), subtree = leaf >> SUBTREE_HEIGHT;
  if (leaf >= LEAVES) return 0;
  // Between them, these two comparisons cover every byte of the key.
  node root;
  build_subtree(root, leaf, lms.signature.path);
  if (memcmp(root, lms.secret_key.subtrees[subtree], N)) return 0;
  build_top(root, subtree, lms.signature.path + SUBTREE_HEIGHT);
  if (memcmp(root, lms.secret_key.root, N)) return 0;

  uint8_t digits[CHAINS];
  finish_message(digits);
  chains_derive(lms.signature.chains, lms.secret_key.id, leaf, lms.secret_key.seed);
  chains_advance(lms.signature.chains, lms.secret_key.id, leaf, chain_starts, digits);
  store_be(lms.signature.ots_type, OTS_TYPE);
  store_be(lms.signature.lms_type, LMS_TYPE);
  return 1;
}

EXPORT(verify) int lms_verify(void) {
  uint32_t leaf = load_be(lms.signature.leaf);
  if (load_be(lms.public_key.lms_type) != LMS_TYPE || load_be(lms.signature.lms_type) != LMS_TYPE) return 0;
  if (load_be(lms.public_key.ots_type) != OTS_TYPE || load_be(lms.signature.ots_type) != OTS_TYPE) return 0;
  if (leaf >= LEAVES) return 0;

  uint8_t digits[CHAINS];
  node current, pair[2], values[CHAINS];
  finish_message(digits);
  memcpy(values, lms.signature.chains, sizeof values);
  finish_leaf(current, lms.public_key.id, leaf, values, digits);
  for (uint32_t level = 0, number = LEAVES + leaf; level < HEIGHT; level++, number /= 2) {
    memcpy(pair[number % 2], current, N);
    memcpy(pair[1 - number % 2], lms.signature.path[level], N);
    hash(current, lms.public_key.id, number / 2, D_INTR, pair, sizeof pair);
  }
  return memcmp(current, lms.public_key.root, N) == 0;
}

EXPORT(initialize) void lms_initialize(void) { sha256_initialize(); }
EXPORT(secret_key) void *lms_secret_key(void) { return &lms.secret_key; }
EXPORT(public_key) void *lms_public_key(void) { return &lms.public_key; }
EXPORT(signature) void *lms_signature(void) { return &lms.signature; }
EXPORT(chunk) void *lms_chunk(void) { return lms.chunk; }
EXPORT(chunk_size) size_t lms_chunk_size(void) { return CHUNK; }
EXPORT(wipe) void lms_wipe(void) { memset(&lms, 0, sizeof lms); }

// SHAKE256 for JavaScript, which streams input and output through `chunk`.
#include "export.h"
#include "keccak.h"

static uint8_t chunk[32768];
static shake256 sponge;

EXPORT(chunk) uint8_t *chunk_address(void) { return chunk; }
EXPORT(chunk_size) size_t chunk_size(void) { return sizeof chunk; }
EXPORT(absorb) void absorb(size_t length) { shake256_absorb(&sponge, chunk, length); }
EXPORT(finish) void finish(void) { shake256_finish(&sponge); }
EXPORT(squeeze) void squeeze(size_t length) { shake256_squeeze(&sponge, chunk, length); }
EXPORT(reset) void reset(void) { sponge = (shake256){0}; }

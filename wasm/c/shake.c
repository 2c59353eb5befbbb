// SHAKE256 for JavaScript, which streams input and output through `chunk`.
#include "export.h"
#include "keccak.h"

static uint8_t chunk[32768];

EXPORT(chunk) uint8_t *chunk_address(void) { return chunk; }
EXPORT(chunk_size) size_t chunk_size(void) { return sizeof chunk; }
EXPORT(start) void start(void) { shake256_start(); }
EXPORT(absorb) void absorb(size_t length) { shake256_absorb(chunk, length); }
EXPORT(finish) void finish(void) { shake256_finish(); }
EXPORT(squeeze) void squeeze(size_t length) { shake256_squeeze(chunk, length); }
EXPORT(wipe_sponges) void wipe_sponges(void) { shake256_wipe(); }

// SHAKE (FIPS 202): one SHAKE256 sponge, and a pair of sponges that run side by side in SIMD lanes.
// Their states are global, because V8 compiles fixed addresses into much faster code. Little-endian targets only.
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { SHAKE128_RATE = 168, SHAKE256_RATE = 136 };

// Start, absorb any number of times, finish once, then squeeze any number of times.
void shake256_start(void);
void shake256_absorb(const uint8_t *in, size_t length);
void shake256_finish(void);
void shake256_squeeze(uint8_t *out, size_t length);

// Starts two streams, on seed ‖ nonce with a 16-bit nonce. In: `seed_length` is a multiple of 8, at most 64.
void shake_x2_start(size_t rate, const uint8_t *seed, size_t seed_length, uint16_t nonce0, uint16_t nonce1);
// Writes the next `rate` bytes of each stream.
void shake_x2_block(size_t rate, uint8_t *out0, uint8_t *out1);

void shake_wipe(void);

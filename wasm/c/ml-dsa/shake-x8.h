// Eight SHAKE streams that run side by side, on one seed with eight nonces.
#pragma once

#include "../keccak.h"

enum { STREAMS = 8 };

// Must run once before the rest.
void shake_x8_initialize(void);

// Starts the streams on seed ‖ nonce. In: `seed_length` is a multiple of 8, at most 64.
void shake_x8_start(size_t rate, const uint8_t *seed, size_t seed_length, const uint16_t nonces[STREAMS]);

// Writes the next `rate` bytes of stream s at out + s * stride, and after them 8 bytes that are no part of it.
void shake_x8_block(size_t rate, uint8_t *out, size_t stride);

void shake_x8_wipe(void);

// One SHAKE256 sponge (FIPS 202). Its state is global, because V8 compiles fixed addresses into much faster code.
// Little-endian targets only.
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { SHAKE128_RATE = 168, SHAKE256_RATE = 136 };

// Start, absorb any number of times, finish once, then squeeze any number of times.
void shake256_start(void);
void shake256_absorb(const uint8_t *in, size_t length);
void shake256_finish(void);
void shake256_squeeze(uint8_t *out, size_t length);

void shake256_wipe(void);

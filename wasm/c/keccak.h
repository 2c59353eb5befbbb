// Keccak-f[1600] and SHAKE (FIPS 202). Little-endian targets only: lanes are read and written as bytes.
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { SHAKE128_RATE = 168, SHAKE256_RATE = 136 };

// The same lane of two independent states.
typedef uint64_t u64x2 __attribute__((vector_size(16)));

void keccak(uint64_t state[25]);
void keccak_x2(u64x2 state[25]);

// SHAKE256. Start from all zeros, absorb, finish once, then squeeze. `position` is at most the rate.
typedef struct {
  uint64_t lanes[25];
  size_t position;
} shake256;

void shake256_absorb(shake256 *sponge, const uint8_t *in, size_t length);
void shake256_finish(shake256 *sponge);
void shake256_squeeze(shake256 *sponge, uint8_t *out, size_t length);

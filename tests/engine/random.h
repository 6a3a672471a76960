// Seeded random numbers for the C tests.
#pragma once
#include <stdint.h>

static uint64_t random_state = 1;

static inline uint32_t random_bits(void) {
    random_state = random_state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(random_state >> 32);
}

static inline double random_between(double low, double high) { return low + (high - low) * random_bits() / 0x1p32; }

// Unpacks a module. The build has checked each stream, so this trusts its input.
#include "base/api.h"
#include "unpack/model.h"

static uint8_t space[MAX_BYTES];
static uint32_t read;
static uint32_t state;

uint32_t clt_choose_nibble(const uint32_t *shares) {
    while (state < LEAST_STATE) state = state << 8 | space[read++];
    uint32_t nibble = 0;
    uint32_t rest = state % (1 << SHARE_BITS);
    while (rest >= shares[nibble]) rest -= shares[nibble++];
    state = shares[nibble] * (state >> SHARE_BITS) + rest;
    return nibble;
}

/// The module comes out at its start, and the stream goes in after the module's place.
CLT_API uint8_t *clt_space(void) { return space; }

/// `size` is that of the module, in bytes.
CLT_API void clt_unpack(uint32_t size) {
    read = size;
    for (uint32_t at = 0; at < size; at++) space[at] = (uint8_t)clt_model_next_byte();
}

// The packing of the wasm modules that the JavaScript builds embed.
//
// A model predicts each nibble from the instructions before it, and learns as it goes. The packer and the unpacker are
// wasm modules of their own that run the same model, each once, and turn its odds into bytes and back with rANS.
#pragma once
#include <stdint.h>

enum {
    NIBBLES = 16,
    SHARE_BITS = 16,       // the shares of the nibbles add up to at most 2 to this power
    LEAST_STATE = 1 << 24, // of the rANS coder, which moves a byte at a time to stay within 32 bits
    MAX_BYTES = 1 << 19,   // in a module and its stream together
};

/// Returns the next byte of the module, for which it calls clt_choose_nibble twice.
uint32_t clt_model_next_byte(void);

/// Returns the next nibble, high before low, given each one's share of the odds. The packer and the unpacker each
/// define it.
uint32_t clt_choose_nibble(const uint32_t *shares);

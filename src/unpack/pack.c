// Packs a module, for the build.
#include "base/api.h"
#include "unpack/model.h"

/// A nibble's part of the odds.
typedef struct interval {
    uint16_t start, share;
} interval;

static uint8_t space[MAX_BYTES];
static interval intervals[2 * MAX_BYTES];
static uint32_t count;

uint32_t clt_choose_nibble(const uint32_t *shares) {
    const uint32_t nibble = space[count / 2] >> (count % 2 ? 0 : 4) & 15;
    uint32_t start = 0;
    for (uint32_t i = 0; i < nibble; i++) start += shares[i];
    intervals[count++] = (interval){(uint16_t)start, (uint16_t)shares[nibble]};
    return nibble;
}

/// The module goes in here, and the stream comes out in its place, backwards.
CLT_API uint8_t *clt_space(void) { return space; }

/// Takes the module's size, and returns the stream's.
CLT_API uint32_t clt_pack(uint32_t size) {
    for (uint32_t at = 0; at < size; at++) clt_model_next_byte();
    // rANS is a stack: the nibble that goes in last comes out first.
    uint32_t length = 0;
    uint32_t state = LEAST_STATE;
    while (count > 0) {
        const interval next = intervals[--count];
        for (; state >> SHARE_BITS >= next.share; state >>= 8) space[length++] = (uint8_t)state;
        state = (state / next.share << SHARE_BITS) + state % next.share + next.start;
    }
    for (; state > 0; state >>= 8) space[length++] = (uint8_t)state;
    return length;
}

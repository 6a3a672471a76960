// A wasm module of its own, which unpacks the modules that the JavaScript builds embed.
//
// They are LZMA streams without a header, at the usual settings (lc 3, lp 0, pb 2). The build has checked each one, so
// this trusts its input, and is a fraction of the size of a general decoder. It is C because JavaScript that has not
// warmed up takes ten times as long. An instance unpacks once.
#include <stdbool.h>
#include <stdint.h>

#include "base/api.h"

enum {
    STATES = 12,     // what the last few symbols were
    AFTER_MATCH = 7, // states below this one follow a literal
    PHASES = 4,      // of the position in the output
    EVEN = 1024,     // a chance of one half
};

/// How far the chance of a 0 is above EVEN, so that zeroed memory is the starting model.
typedef int16_t chance;

typedef struct length_model {
    chance choice[2], small[PHASES][8], medium[PHASES][8], large[256];
} length_model;

static struct {
    chance is_match[STATES][PHASES], is_long_repeat[STATES][PHASES], is_repeat[STATES], is_older[3][STATES];
    chance distance_slot[4][64], near_distance[128], far_distance[16], literal[8][3][256];
    length_model match_length, repeat_length;
} model;

static uint8_t space[1 << 20];
static const uint8_t *input;
static uint32_t range;
static uint32_t code;

/// Reads whether the code lies above `bound` in the range, and leaves the caller to narrow the range.
static uint32_t above(uint32_t bound) {
    bool bit = code >= bound;
    if (bit) code -= bound;
    return bit;
}

static void narrow(uint32_t next) {
    range = next;
    if (range >> 24) return;
    range <<= 8;
    code = code << 8 | *input++;
}

static uint32_t read_bit(chance *odds) {
    int zero = EVEN + *odds;
    uint32_t bound = (range >> 11) * zero;
    uint32_t bit = above(bound);
    *odds += bit ? -(zero >> 5) : (2 * EVEN - zero) >> 5;
    narrow(bit ? range - bound : bound);
    return bit;
}

/// Reads a number in which each bit's odds depend on the bits before it.
static uint32_t read_tree(chance *tree, uint32_t bits, bool low_first) {
    uint32_t value = 0;
    for (uint32_t node = 1, i = 0; i < bits; i++) {
        uint32_t bit = read_bit(tree + node);
        node += node + bit;
        value |= bit << (low_first ? i : bits - 1 - i);
    }
    return value;
}

/// `expected` is the byte that the last match would have gone on with, or -1.
static uint8_t read_literal(chance (*trees)[256], int expected) {
    uint32_t node = 1;
    for (int shift = 7; shift >= 0; shift--) {
        uint32_t tree = expected < 0 ? 0 : 1 + (expected >> shift & 1);
        uint32_t bit = read_bit(&trees[tree][node]);
        if (1 + bit != tree) expected = -1;
        node += node + bit;
    }
    return (uint8_t)node;
}

static uint32_t read_length(length_model *lengths, uint32_t phase) {
    if (!read_bit(&lengths->choice[0])) return 2 + read_tree(lengths->small[phase], 3, false);
    if (!read_bit(&lengths->choice[1])) return 10 + read_tree(lengths->medium[phase], 3, false);
    return 18 + read_tree(lengths->large, 8, false);
}

/// The distance back to a match, less one.
static uint32_t read_distance(uint32_t length) {
    uint32_t slot = read_tree(model.distance_slot[length < 5 ? length - 2 : 3], 6, false);
    if (slot < 4) return slot;
    uint32_t bits = slot / 2 - 1;
    uint32_t start = (2 | (slot & 1)) << bits;
    if (slot < 14) return start + read_tree(model.near_distance + start - slot, bits, true);
    while (bits-- > 4) {
        start += above(range / 2) << bits;
        narrow(range / 2);
    }
    return start + read_tree(model.far_distance, 4, true);
}

// Follows the instructions closely enough to know which bytes are the numbers of local variables.
static void put_back_locals(const uint8_t *locals, const uint8_t *rest, uint8_t *out, uint32_t size) {
    for (int operands = 0; size > 0; size--) {
        uint32_t byte = *out++ = operands < 0 ? *locals++ : *rest++;
        if (operands) {
            operands = operands < 0 ? 0 : operands - (byte < 128);
        } else {
            // Loads and stores have two; blocks, branches, calls, integers and the prefix of SIMD have one.
            bool has_one = byte < 17 ? 0x1301c >> byte & 1 : byte == 0x41 || byte == 0xfd;
            operands = byte - 0x20 < 3 ? -1 : byte - 0x28 < 23 ? 2 : has_one;
        }
    }
}

/// 1 MiB. The stream goes in, and the result comes out, `size` bytes after its start.
CLT_API uint8_t *clt_unpack_space(void) { return space; }

/// `size` is that of the result, in bytes. The stream has the numbers of local variables first: `locals` bytes.
CLT_API void clt_unpack(uint32_t size, uint32_t locals) {
    input = space + size;
    range = UINT32_MAX;
    for (int i = 0; i < 5; i++) code = code << 8 | *input++;

    uint32_t recent[4] = {0}; // the distances of the last matches, latest first
    for (uint32_t at = 0, state = 0; at < size;) {
        uint32_t phase = at % PHASES;
        bool after_match = state >= AFTER_MATCH;
        if (!read_bit(&model.is_match[state][phase])) {
            int expected = after_match ? space[at - 1 - recent[0]] : -1;
            space[at] = read_literal(model.literal[at ? space[at - 1] >> 5 : 0], expected);
            at++;
            state = state < 4 ? 0 : state - (state < 10 ? 3 : 6);
            continue;
        }

        uint32_t length = 1;
        uint32_t rank = 0;
        if (read_bit(&model.is_repeat[state])) {
            while (rank < 3 && read_bit(&model.is_older[rank][state])) rank++;
            if (rank || read_bit(&model.is_long_repeat[state][phase]))
                length = read_length(&model.repeat_length, phase);
            state = after_match ? 11 : length > 1 ? 8 : 9;
        } else {
            length = read_length(&model.match_length, phase);
            rank = 3;
            recent[rank] = read_distance(length);
            state = after_match ? 10 : 7;
        }
        uint32_t distance = recent[rank];
        for (; rank > 0; rank--) recent[rank] = recent[rank - 1];
        recent[0] = distance;
        for (; length > 0; length--, at++) space[at] = space[at - 1 - distance];
    }
    put_back_locals(space, space + locals, space + size, size);
}

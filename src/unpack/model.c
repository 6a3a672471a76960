// Each context adds sixteen scores, one for each nibble, and a softmax makes odds of the sums. Scores are logarithms,
// in 1,024ths of a bit, and are learned by gradient descent. They may overflow and share places in the table, which
// only costs compression.
#include "unpack/model.h"

#include "base/lanes.h"
#include "unpack/history.h"

enum {
    SCORE_BITS = 19, // Larger tables pack a little better, and miss the cache more.
    SLOT_BITS = 19,
    CHECK = 0xff80,
    MAX_STREAK = 7,
    MAX_HINTS = CONTEXTS + RECENT_LOCALS,
    SURE_SHARE = 63000, // A nibble that had more than this teaches too little to spend time on.
};

typedef uint32_t u4 __attribute__((vector_size(16), aligned(2), may_alias));
typedef uint16_t u16x8 __attribute__((vector_size(16), aligned(2), may_alias));

/// What followed a context last time: the nibble, three bits for its streak, and the CHECK bits of the context's hash.
/// A streak is 1 after a context's first visit, 2 after a change, and 2 more for each repeat.
typedef uint16_t slot;

/// A nibble that is likely for some reason, and the score that has been learned for that reason.
typedef struct hint {
    int32_t *score; ///< 1,024 times finer than the others.
    uint32_t nibble;
} hint;

// A context's scores are a window of sixteen that may start anywhere. Nibble n is at 2n, or at 2n - 15 from 8 up.
static uint16_t scores[(1 << SCORE_BITS) + NIBBLES * (NIBBLES + 1)];
static slot slots[(1 << SLOT_BITS) + NIBBLES];
static int32_t streak_scores[ROLES][2][CONTEXTS][MAX_STREAK + 1];
static int32_t local_scores[RECENT_LOCALS][16][2];

/// How far a score moves for an error of the whole of the odds.
static const uint16_t LEARNING_RATES[ROLES] = {300, 170, 400};
/// By whether the nibble repeated, and by the streak so far.
static const uint8_t NEXT_STREAK[2][MAX_STREAK + 1] = {{1, 2, 2, 2, 2, 2, 2, 2}, {1, 3, 4, 5, 6, 7, 6, 7}};

/// Turns sixteen scores, each the low half of a word, into shares. None gets less than 1.
CLT_INLINE void soften(u4 *sums) {
    f4 odds[4];
    f4 total = F4_ZERO;
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        // A float's bits are near enough its logarithm.
        odds[i] = (f4)((((sums[i] + 0x8000) & 0xffff) << 13) + 0x30000000);
        total += odds[i];
    }
    total += F4_SHUFFLE(total, total, 2, 3, 0, 1);
    total += F4_SHUFFLE(total, total, 1, 0, 3, 2);
    const f4 scale = ((1 << SHARE_BITS) - 2 * NIBBLES) / total;
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) sums[i] = (u4)(odds[i] * scale + (0x1p23f + 1)) & 0xffff;
}

/// `node` is 0 for a byte's high nibble, and one more than that nibble for its low one.
static CLT_STAGE uint32_t next_nibble(role role, const uint32_t *contexts, uint32_t node) {
    uint32_t sums[NIBBLES];
    u4 *lanes = (u4 *)sums;
    hint hints[MAX_HINTS];
    slot *seen[CONTEXTS];
    u16x8 *windows[CONTEXTS];
    uint32_t lasts[CONTEXTS];
    // These loads miss the cache. In a loop of their own, they wait side by side.
    for (int i = 0; i < CONTEXTS; i++) {
        seen[i] = slots + (contexts[i] >> (32 - SLOT_BITS)) + node;
        windows[i] = (u16x8 *)(scores + (contexts[i] >> (32 - SCORE_BITS)) + NIBBLES * node);
        lasts[i] = *seen[i] ^ (contexts[i] & CHECK);
        (void)*(volatile u16x8 *)windows[i];
    }
    u16x8 first = {0};
    u16x8 second = {0};
    for (int i = 0; i < CONTEXTS; i++) {
        const int32_t known = -!(lasts[i] & CHECK);
        lasts[i] &= known;
        first += windows[i][0] & (u16x8)((i4){0} + known);
        second += windows[i][1] & (u16x8)((i4){0} + known);
        hints[i] = (hint){&streak_scores[role][!node][i][lasts[i] / NIBBLES], lasts[i] % NIBBLES};
    }
    hint *end = hints + CONTEXTS;
    for (int i = 0; role == IN_LOCAL && i < RECENT_LOCALS; i++) {
        const uint32_t local = past.recent[i];
        *end = (hint){&local_scores[i][(local >> 8) * 4 + (past.opcode & 3)][!node], (node ? local : local >> 4) & 15};
        end += !node || node == 1 + (local >> 4 & 15);
    }
    lanes[0] = (u4)first;
    lanes[1] = (u4)second;
    lanes[2] = (u4)first >> 16;
    lanes[3] = (u4)second >> 16;
    for (const hint *at = hints; at < end; at++) sums[at->nibble] += *at->score >> 10;
    soften(lanes);

    const uint32_t nibble = clt_choose_nibble(sums);
    for (int i = 0; i < CONTEXTS; i++) {
        const uint32_t streak = NEXT_STREAK[lasts[i] % NIBBLES == nibble][lasts[i] / NIBBLES];
        *seen[i] = (slot)((contexts[i] & CHECK) + NIBBLES * streak + nibble);
    }
    if (sums[nibble] > SURE_SHARE) return nibble;
    sums[nibble] -= 1 << SHARE_BITS; // which turns the shares into errors
    for (const hint *at = hints; at < end; at++) *at->score -= (int32_t)sums[at->nibble];
    u4 steps[4];
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) steps[i] = (lanes[i] * LEARNING_RATES[role] + 0x8000) >> 16;
    first = (u16x8)(steps[0] | steps[2] << 16);
    second = (u16x8)(steps[1] | steps[3] << 16);
    for (int i = 0; i < CONTEXTS; i++) {
        windows[i][0] -= first;
        windows[i][1] -= second;
    }
    return nibble;
}

CLT_STAGE uint32_t clt_model_next_byte(void) {
    const role role = next_role();
    uint32_t contexts[CONTEXTS];
    find_contexts(role, contexts);
    for (int i = 0; i < CONTEXTS; i++) {
        const uint32_t hash = contexts[i] + i;
        contexts[i] = (hash ^ hash >> 15) * 0x9e3779b1;
    }
    const uint32_t high = next_nibble(role, contexts, 0);
    const uint32_t byte = high << 4 | next_nibble(role, contexts, 1 + high);
    remember(byte);
    return byte;
}

// Follows wasm instructions closely enough to say what the next byte is likely to depend on. A misreading, as of the
// sections that are not code, only costs compression.
#pragma once
#include "base/vec.h"

enum { CONTEXTS = 5, RECENT_LOCALS = 8 };

enum opcode {
    BLOCK = 0x02,
    LOOP,
    IF,
    BRANCH = 0x0c,
    BRANCH_IF,
    CALL = 0x10,
    LOCAL_GET = 0x20,
    LOCAL_SET,
    LOCAL_TEE,
    FIRST_LOAD = 0x28,
    FIRST_STORE = 0x36,
    LAST_STORE = 0x3e,
    I32_CONST = 0x41,
    I64_CONST,
    F32_CONST,
    F64_CONST,
    SIMD_PREFIX = 0xfd,
    SIMD = 0x100, // added to the first byte after the prefix
    SIMD_STORE = SIMD + 11,
    SIMD_CONST,
    SIMD_SHUFFLE,
};

typedef enum role { IN_OPCODE, IN_LOCAL, IN_OPERAND, ROLES } role;

typedef struct local_history {
    uint32_t source; ///< The opcode that made its value.
    uint32_t use;    ///< The hash of the instruction that last followed a read of it.
} local_history;

static struct {
    uint32_t opcode, operands_left;
    uint32_t hash;                  ///< Of the bytes of this instruction so far.
    uint32_t opcodes;               ///< The last four, a byte each, with the latest lowest.
    uint32_t bytes;                 ///< The last four, with the latest lowest.
    uint32_t source;                ///< The last opcode, or the source of the local that it read.
    uint32_t last_hash;             ///< Of the instruction before.
    uint32_t recent[RECENT_LOCALS]; ///< Distinct locals, latest first, each with 256 times its opcode's low bits.
    local_history locals[256];
} past;

CLT_INLINE bool is_between(uint32_t value, uint32_t first, uint32_t last) { return value - first <= last - first; }

CLT_INLINE role next_role(void) {
    if (!past.operands_left || past.opcode == SIMD_PREFIX) return IN_OPCODE;
    return is_between(past.opcode, LOCAL_GET, LOCAL_TEE) ? IN_LOCAL : IN_OPERAND;
}

/// Variable-length numbers count as one each, and the bytes of other constants one by one.
CLT_INLINE uint32_t operands_of(uint32_t opcode) {
    const uint32_t controls = 1 << BLOCK | 1 << LOOP | 1 << IF | 1 << BRANCH | 1 << BRANCH_IF | 1 << CALL;
    if (opcode < LOCAL_GET) return controls >> opcode & 1;
    if (opcode < FIRST_LOAD) return 1;
    if (opcode <= LAST_STORE) return 2;
    if (opcode <= I64_CONST) return 1;
    if (opcode <= F64_CONST) return 4 << (opcode - F32_CONST);
    if (opcode < SIMD) return opcode == SIMD_PREFIX;
    if (opcode <= SIMD_STORE) return 2;
    if (opcode <= SIMD_SHUFFLE) return 16;
    // Those with a lane, and those whose opcode has a second byte.
    return is_between(opcode, SIMD + 21, SIMD + 34) || opcode >= SIMD + 128;
}

CLT_INLINE void end_instruction(uint32_t last_byte) {
    uint32_t source = (uint8_t)(past.opcode + (past.opcode >> 8) * 29);
    const uint8_t before = (uint8_t)past.opcodes;
    if (before == LOCAL_GET || before == LOCAL_TEE) past.locals[(uint8_t)past.recent[0]].use = past.hash;
    past.opcodes = past.opcodes << 8 | source;
    if (is_between(past.opcode, LOCAL_GET, LOCAL_TEE)) {
        local_history *local = past.locals + last_byte;
        if (past.opcode != LOCAL_GET) *local = (local_history){past.source, 0};
        if (past.opcode != LOCAL_SET) source = local->source ^ (past.opcode == LOCAL_GET ? 0x80 : 0);
        uint32_t moving = (past.opcode & 3) << 8 | last_byte;
        for (int i = 0; i < RECENT_LOCALS; i++) {
            const uint32_t displaced = past.recent[i];
            past.recent[i] = moving;
            moving = displaced;
            if ((uint8_t)moving == last_byte) break;
        }
    }
    past.source = source;
    past.last_hash = past.hash;
    past.hash = 0;
}

CLT_INLINE void remember(uint32_t byte) {
    const uint32_t opcode = past.opcode;
    past.bytes = past.bytes << 8 | byte;
    past.hash = (past.hash + byte + 1) * 0x2c9277b5;
    if (next_role() == IN_OPCODE) {
        past.opcode = past.operands_left ? SIMD + byte : byte;
        past.operands_left = operands_of(past.opcode);
    } else {
        past.operands_left -= byte < 128 || opcode >= F32_CONST || opcode < FIRST_LOAD;
    }
    if (!past.operands_left) end_instruction(byte);
}

/// Numbers that each stand for one aspect of the past. They were picked by trial.
CLT_INLINE void find_contexts(role role, uint32_t *contexts) {
    const uint32_t local = past.recent[0];
    contexts[0] = 0;
    contexts[1] = role == IN_OPERAND ? 0 : past.source;
    contexts[2] = past.last_hash + (role == IN_LOCAL ? local : 0);
    contexts[3] = (uint16_t)past.opcodes + past.locals[(uint8_t)local].use * 0x10001;
    contexts[4] = past.opcodes;
    for (int i = 0; i < CONTEXTS; i++) contexts[i] = contexts[i] * 0x632be5ab + past.hash;
    // The lanes of a constant are mostly alike, and a shuffle counts up within each lane.
    if (role == IN_OPERAND && past.opcode == SIMD_CONST) contexts[1] = past.bytes >> 24;
    if (role == IN_OPERAND && past.opcode == SIMD_SHUFFLE) contexts[1] = past.bytes << 24 | past.operands_left % 4 << 8;
}

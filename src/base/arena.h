// Scratch memory, taken and given back like a stack. It grows to its peak, after which it allocates nothing.
#pragma once
#include <stddef.h>

typedef struct clt_overflow clt_overflow;

typedef struct clt_arena {
    char *block;
    /// Bytes. `used` and `peak` count the overflow too. The value of `used` is a mark to give back to.
    size_t capacity, used, peak;
    /// What did not fit in the block, latest first.
    clt_overflow *overflow;
} clt_arena;

/// Room for `count` items that starts on a cache line and is not cleared. Null when memory runs out.
void *clt_arena_take(clt_arena *arena, size_t count, size_t item_size);
/// Gives back all that was taken since `used` was `mark`.
void clt_arena_release(clt_arena *arena, size_t mark);
void clt_arena_destroy(clt_arena *arena);

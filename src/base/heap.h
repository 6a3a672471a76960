// The allocator of the wasm builds, whose memory never shrinks. It takes the lowest hole that fits, and a growing block
// may spread into the holes on both sides of it, so growing arrays leave little waste.
#pragma once
#include <stddef.h>

#include "base/memory.h"
#include "base/vec.h"

typedef struct clt_block clt_block;

typedef struct clt_heap {
    /// In order of address. The last one has no end.
    clt_block *holes;
    /// Makes the memory below `end` usable.
    bool (*reach)(const char *end);
} clt_heap;

/// Two cache lines from `start` must be usable already.
clt_heap clt_heap_make(char *start, bool (*reach)(const char *end));
/// A block of `bytes` that begins with the first `kept` of `old`, which it replaces and which may be null.
/// On failure, gives null and leaves `old` as it was.
void *clt_heap_resize(clt_heap *heap, void *old, size_t kept, size_t bytes);
void clt_heap_release(clt_heap *heap, void *items);

#include "base/heap.h"

/// The header of a block or a hole, which ends where a cache line does.
struct clt_block {
    _Alignas(16) size_t size; ///< With the header.
    clt_block *next;          ///< For a hole.
};

#define ENDLESS (SIZE_MAX / 2)

static clt_block *after(clt_block *block, size_t bytes) { return (clt_block *)((char *)block + bytes); }

clt_heap clt_heap_make(char *start, bool (*reach)(const char *end)) {
    clt_block *all = (clt_block *)(start + -(uintptr_t)start % CLT_LINE + CLT_LINE) - 1;
    *all = (clt_block){ENDLESS, NULL};
    return (clt_heap){all, reach};
}

static void merge_with_next(clt_block *hole) {
    clt_block *next = hole->next;
    if (after(hole, hole->size) == next)
        *hole = (clt_block){next->next ? hole->size + next->size : ENDLESS, next->next};
}

CLT_COLD void clt_heap_release(clt_heap *heap, void *items) {
    if (!items) return;
    clt_block *block = (clt_block *)items - 1;
    clt_block *before = NULL;
    clt_block **link = &heap->holes;
    for (; *link < block; link = &before->next) before = *link;
    block->next = *link;
    *link = block;
    merge_with_next(block);
    if (before) merge_with_next(before);
}

// NOLINTBEGIN(clang-analyzer-core.NullDereference): the list of holes always ends with an endless one.

// Where the first hole of this size would be once `own` was released.
static clt_block *first_fit(clt_block *hole, clt_block *own, size_t size) {
    for (clt_block *start = NULL, *end = NULL;;) {
        clt_block *piece = own && own < hole ? own : hole;
        if (piece != end) start = piece;
        if (piece->size == ENDLESS) return start;
        end = after(piece, piece->size);
        if ((size_t)((char *)end - (char *)start) >= size) return start;
        if (piece == own) own = NULL;
        else hole = hole->next;
    }
}

CLT_COLD void *clt_heap_resize(clt_heap *heap, void *old, size_t kept, size_t bytes) {
    size_t size = (bytes + sizeof(clt_block) + CLT_LINE - 1) / CLT_LINE * CLT_LINE;
    clt_block *block = first_fit(heap->holes, old ? (clt_block *)old - 1 : NULL, size);
    if (!heap->reach((char *)(after(block, size) + 1))) return NULL;
    clt_heap_release(heap, old);
    clt_block **link = &heap->holes;
    while (*link != block) link = &(*link)->next;
    // The header of what is left over may lie in the old block, so it is written last.
    if (old && old != block + 1) __builtin_memmove(block + 1, old, kept);
    *link = block->size > size ? after(block, size) : block->next;
    if (block->size > size) **link = (clt_block){block->next ? block->size - size : ENDLESS, block->next};
    block->size = size;
    return block + 1;
}

// NOLINTEND(clang-analyzer-core.NullDereference)

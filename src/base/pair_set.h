// A hash set of unordered pairs of indices. Nothing may depend on the order of its entries.
#pragma once
#include "base/array.h"

typedef struct clt_pair_entry {
    /// `high` is above `low`, so 0 marks an empty entry.
    int32_t low, high;
} clt_pair_entry;

/// The first entry's `low` counts the pairs, and a table whose size is a power of two follows it. Setting the array's
/// count to 0 empties the set.
typedef CLT_ARRAY(clt_pair_entry) clt_pair_set;

/// Makes room for `pairs` in all.
bool clt_pair_set_reserve(clt_pair_set *set, int32_t pairs);
void clt_pair_set_add(clt_pair_set *set, int32_t a, int32_t b);
/// The pair must be in the set.
void clt_pair_set_remove(clt_pair_set *set, int32_t a, int32_t b);
/// The pair's entry, or the empty one that it would take. Room must have been made.
clt_pair_entry *clt_pair_set_probe(const clt_pair_set *set, int32_t a, int32_t b);

/// Whether the search for a pair is far longer than chance would ever make it: the set was chosen to be slow.
bool clt_pair_set_is_clogged(const clt_pair_set *set, int32_t a, int32_t b);

CLT_INLINE int32_t clt_pair_set_size(const clt_pair_set *set) { return set->count ? set->at->low : 0; }

/// Empties it, and keeps its table.
CLT_INLINE void clt_pair_set_clear(clt_pair_set *set) {
    if (set->count) __builtin_memset(set->at, 0, (size_t)set->count * sizeof *set->at);
}

CLT_INLINE bool clt_pair_set_has(const clt_pair_set *set, int32_t a, int32_t b) {
    return clt_pair_set_size(set) > 0 && clt_pair_set_probe(set, a, b)->high;
}

CLT_INLINE uint32_t clt_pair_hash(int32_t low, int32_t high) {
    uint64_t key = (uint64_t)(uint32_t)low << 32 | (uint32_t)high;
    key *= 0x9e3779b97f4a7c15U;
    return (uint32_t)(((key ^ key >> 32) * 0xd6e8feb86659fd93U) >> 32);
}

// A hash map from an unordered pair of indices to an index. Nothing may depend on the order of its entries.
#pragma once
#include "base/array.h"

typedef struct clt_pair_entry {
    /// `high` is above `low`, so 0 marks an empty entry.
    int32_t low, high;
    int32_t value;
} clt_pair_entry;

/// The count is the table's size: 0 or a power of two.
typedef CLT_ARRAY(clt_pair_entry) clt_pair_map;

/// Makes room for `pairs` entries in all.
bool clt_pair_map_reserve(clt_pair_map *map, int32_t pairs);
void clt_pair_map_put(clt_pair_map *map, int32_t a, int32_t b, int32_t value);
/// The pair must be in the map.
void clt_pair_map_remove(clt_pair_map *map, int32_t a, int32_t b);

CLT_INLINE uint32_t clt_pair_hash(int32_t low, int32_t high) {
    uint64_t key = (uint64_t)(uint32_t)low << 32 | (uint32_t)high;
    key *= 0x9e3779b97f4a7c15U;
    return (uint32_t)(((key ^ key >> 32) * 0xd6e8feb86659fd93U) >> 32);
}

/// The pair's entry, or the empty one that it would take.
CLT_INLINE clt_pair_entry *clt_pair_map_probe(const clt_pair_map *map, int32_t a, int32_t b) {
    int32_t low = a < b ? a : b;
    int32_t high = a < b ? b : a;
    uint32_t mask = (uint32_t)map->count - 1;
    for (uint32_t i = clt_pair_hash(low, high);; i++) {
        clt_pair_entry *entry = &map->at[i & mask];
        if (entry->high == 0 || (entry->low == low && entry->high == high)) return entry;
    }
}

/// The pair's value, or -1.
CLT_INLINE int32_t clt_pair_map_get(const clt_pair_map *map, int32_t a, int32_t b) {
    if (map->count == 0) return -1;
    const clt_pair_entry *entry = clt_pair_map_probe(map, a, b);
    return entry->high ? entry->value : -1;
}

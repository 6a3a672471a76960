#include "base/pair_set.h"

CLT_STAGE clt_pair_entry *clt_pair_set_probe(const clt_pair_set *set, int32_t a, int32_t b) {
    int32_t low = a < b ? a : b;
    int32_t high = a < b ? b : a;
    uint32_t mask = (uint32_t)set->count - 2;
    for (uint32_t i = clt_pair_hash(low, high);; i++) {
        clt_pair_entry *entry = &set->at[1 + (i & mask)];
        if (entry->high == 0 || (entry->low == low && entry->high == high)) return entry;
    }
}

CLT_COLD bool clt_pair_set_is_clogged(const clt_pair_set *set, int32_t a, int32_t b) {
    const uint32_t longest_search = 500;
    if (set->count == 0) return false;
    uint32_t home = a < b ? clt_pair_hash(a, b) : clt_pair_hash(b, a);
    uint32_t place = (uint32_t)(clt_pair_set_probe(set, a, b) - (set->at + 1));
    return ((place - home) & ((uint32_t)set->count - 2)) > longest_search;
}

CLT_COLD void clt_pair_set_add(clt_pair_set *set, int32_t a, int32_t b) {
    clt_pair_entry *entry = clt_pair_set_probe(set, a, b);
    set->at->low += entry->high == 0;
    *entry = (clt_pair_entry){a < b ? a : b, a < b ? b : a};
}

CLT_COLD static bool rehash(clt_pair_set *set, int32_t pairs) {
    int32_t size = 16;
    while (size < 2 * pairs) size *= 2;
    // An empty set keeps its room.
    clt_pair_set grown = set->count ? (clt_pair_set){0} : *set;
    bool has_room = RESERVE(grown, 1 + size) && grown.at;
    if (has_room) {
        grown.count = 1 + size;
        __builtin_memset(grown.at, 0, (size_t)grown.count * sizeof *grown.at);
    }
    if (set->count > 0) {
        if (!has_room) return false;
        for (int32_t i = 1; i < set->count; i++) {
            if (set->at[i].high) clt_pair_set_add(&grown, set->at[i].low, set->at[i].high);
        }
        clt_array_release(&set->raw);
    }
    *set = grown;
    return has_room;
}

bool clt_pair_set_reserve(clt_pair_set *set, int32_t pairs) { return 2 * pairs <= set->count || rehash(set, pairs); }

// Later entries of the run shift back into the hole, so that there are no tombstones.
CLT_COLD void clt_pair_set_remove(clt_pair_set *set, int32_t a, int32_t b) {
    clt_pair_entry *table = set->at + 1;
    uint32_t mask = (uint32_t)set->count - 2;
    uint32_t hole = (uint32_t)(clt_pair_set_probe(set, a, b) - table);
    for (uint32_t i = (hole + 1) & mask; table[i].high; i = (i + 1) & mask) {
        uint32_t home = clt_pair_hash(table[i].low, table[i].high);
        if (((i - home) & mask) < ((i - hole) & mask)) continue;
        table[hole] = table[i];
        hole = i;
    }
    table[hole] = (clt_pair_entry){0};
    set->at->low--;
}

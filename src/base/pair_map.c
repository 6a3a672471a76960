#include "base/pair_map.h"

CLT_STAGE void clt_pair_map_put(clt_pair_map *map, int32_t a, int32_t b, int32_t value) {
    *clt_pair_map_probe(map, a, b) = (clt_pair_entry){a < b ? a : b, a < b ? b : a, value};
}

CLT_COLD static bool rehash(clt_pair_map *map, int32_t pairs) {
    int32_t size = 16;
    while (size < 2 * pairs) size *= 2;
    clt_pair_map grown = {0};
    if (!RESERVE(grown, size) || !grown.at) return false;
    grown.count = size;
    __builtin_memset(grown.at, 0, (size_t)size * sizeof *grown.at);
    for (int32_t i = 0; i < map->count; i++) {
        clt_pair_entry entry = map->at[i];
        if (entry.high) clt_pair_map_put(&grown, entry.low, entry.high, entry.value);
    }
    clt_array_release(&map->raw);
    *map = grown;
    return true;
}

bool clt_pair_map_reserve(clt_pair_map *map, int32_t pairs) { return 2 * pairs <= map->count || rehash(map, pairs); }

// Later entries of the run shift back into the hole, so that there are no tombstones.
void clt_pair_map_remove(clt_pair_map *map, int32_t a, int32_t b) {
    uint32_t mask = (uint32_t)map->count - 1;
    uint32_t hole = (uint32_t)(clt_pair_map_probe(map, a, b) - map->at);
    for (uint32_t i = (hole + 1) & mask; map->at[i].high; i = (i + 1) & mask) {
        uint32_t home = clt_pair_hash(map->at[i].low, map->at[i].high);
        if (((i - home) & mask) < ((i - hole) & mask)) continue;
        map->at[hole] = map->at[i];
        hole = i;
    }
    map->at[hole] = (clt_pair_entry){0};
}

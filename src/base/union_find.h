// Disjoint sets of indices. Each index has a parent, and a set's root is its lowest index and its own parent.
#pragma once
#include "base/vec.h"

CLT_INLINE int32_t root_of(int32_t *parents, int32_t index) {
    while (parents[index] != index) index = parents[index] = parents[parents[index]];
    return index;
}

CLT_INLINE void unite(int32_t *parents, int32_t a, int32_t b) {
    if (parents[a] == parents[b]) return;
    int32_t root_a = root_of(parents, parents[a]);
    int32_t root_b = root_of(parents, parents[b]);
    // With both straight under the root, their next links are mostly settled by the test above.
    parents[a] = parents[b] = parents[root_a] = parents[root_b] = root_a < root_b ? root_a : root_b;
}

// Disjoint sets of indices. Each index has a parent, and a set's root is its lowest index and its own parent.
#pragma once
#include "base/vec.h"

CLT_INLINE int32_t root_of(int32_t *parents, int32_t index) {
    while (parents[index] != index) index = parents[index] = parents[parents[index]];
    return index;
}

CLT_INLINE void unite(int32_t *parents, int32_t a, int32_t b) {
    a = parents[a];
    b = parents[b];
    if (a == b) return;
    a = root_of(parents, a);
    b = root_of(parents, b);
    parents[a > b ? a : b] = a > b ? b : a;
}

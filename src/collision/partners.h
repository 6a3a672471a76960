// Which pairs of shapes are known. A pair is noted in the list of either shape, so a search stays near the shapes
// themselves, where one in a hash table would miss the cache. Only what fits in neither list is hashed.
#pragma once
#include "base/base.h"

#define LIST_PARTNERS 8

/// 1 + the index of each partner, and 0 where there is room.
typedef union clt_partner_list {
    int32_t at[LIST_PARTNERS];
    i4 halves[2];
} clt_partner_list;

typedef struct clt_partners {
    CLT_ARRAY(clt_partner_list) lists;
    clt_pair_set spilled;
} clt_partners;

/// Prefers `a`'s list. False when memory runs out.
bool clt_add_partners(clt_partners *partners, int32_t a, int32_t b);
/// The pair must be known.
void clt_remove_partners(clt_partners *partners, int32_t a, int32_t b);

CLT_INLINE bool clt_are_partners(const clt_partners *partners, int32_t a, int32_t b) {
    const i4 *of_a = partners->lists.at[a].halves;
    const i4 *of_b = partners->lists.at[b].halves;
    return i4_bits((of_a[0] == b + 1) | (of_a[1] == b + 1) | (of_b[0] == a + 1) | (of_b[1] == a + 1)) ||
           clt_pair_set_has(&partners->spilled, a, b);
}

// Which pairs of shapes are known. A pair is noted in the row of either shape, so a search stays near the shapes
// themselves, where one in a hash table would miss the cache. Only what fits in neither row is hashed.
#pragma once
#include "base/lanes.h"
#include "base/pair_set.h"

#define ROW_PARTNERS 8

/// 1 + the index of each partner, and 0 where there is room.
typedef union clt_partner_row {
    int32_t at[ROW_PARTNERS];
    i4 halves[2];
} clt_partner_row;

typedef struct clt_partners {
    CLT_ARRAY(clt_partner_row) rows;
    clt_pair_set spilled;
} clt_partners;

/// Prefers `a`'s row. False when memory runs out.
bool clt_add_partners(clt_partners *partners, int32_t a, int32_t b);
/// The pair must be known.
void clt_remove_partners(clt_partners *partners, int32_t a, int32_t b);

CLT_INLINE bool clt_are_partners(const clt_partners *partners, int32_t a, int32_t b) {
    const i4 *of_a = partners->rows.at[a].halves;
    const i4 *of_b = partners->rows.at[b].halves;
    return i4_bits((of_a[0] == b + 1) | (of_a[1] == b + 1) | (of_b[0] == a + 1) | (of_b[1] == a + 1)) ||
           clt_pair_set_has(&partners->spilled, a, b);
}

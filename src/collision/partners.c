#include "collision/partners.h"

// False if the list does not hold the old value.
CLT_INLINE bool replace(clt_partner_list *list, int32_t old, int32_t value) {
    uint32_t places = i4_bits(list->halves[0] == old) | i4_bits(list->halves[1] == old) << 4;
    if (places) list->at[__builtin_ctz(places)] = value;
    return places;
}

bool clt_add_partners(clt_partners *partners, int32_t a, int32_t b) {
    if (replace(&partners->lists.at[a], 0, b + 1) || replace(&partners->lists.at[b], 0, a + 1)) return true;
    if (!clt_pair_set_reserve(&partners->spilled, clt_pair_set_size(&partners->spilled) + 1)) return false;
    clt_pair_set_add(&partners->spilled, a, b);
    return true;
}

void clt_remove_partners(clt_partners *partners, int32_t a, int32_t b) {
    if (!replace(&partners->lists.at[a], b + 1, 0) && !replace(&partners->lists.at[b], a + 1, 0))
        clt_pair_set_remove(&partners->spilled, a, b);
}

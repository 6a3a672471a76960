// The world's records of characters, which are in order of slot.
#include "world/world.h"

static int32_t place_of(const clt_world *world, int32_t slot) {
    int32_t low = 0;
    for (int32_t high = world->characters.count; low < high;) {
        int32_t middle = (low + high) / 2;
        if ((world->characters.at[middle].body & CLT_SLOT_MASK) < slot) low = middle + 1;
        else high = middle;
    }
    return low;
}

CLT_COLD clt_character *clt_find_character(const clt_world *world, int32_t slot) {
    int32_t at = place_of(world, slot);
    bool is_found = at < world->characters.count && (world->characters.at[at].body & CLT_SLOT_MASK) == slot;
    return is_found ? &world->characters.at[at] : NULL;
}

CLT_COLD void clt_keep_character(clt_world *world, const clt_character *record) {
    int32_t slot = record->body & CLT_SLOT_MASK;
    int32_t at = place_of(world, slot);
    clt_character *records = world->characters.at;
    if (!clt_find_character(world, slot))
        __builtin_memmove(records + at + 1, records + at, (size_t)(world->characters.count++ - at) * sizeof *records);
    records[at] = *record;
}

CLT_COLD bool clt_stands_on(const clt_world *world, int32_t slot, int32_t ground) {
    const clt_character *record = clt_find_character(world, slot);
    return record && find_body(world, record->body) == slot && find_body(world, record->ground) == ground;
}

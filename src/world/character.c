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

static bool holds(const clt_world *world, int32_t at, int32_t slot) {
    return at < world->characters.count && (world->characters.at[at].body & CLT_SLOT_MASK) == slot;
}

CLT_STAGE clt_character *clt_find_character(const clt_world *world, int32_t slot) {
    if ((world->flags.at[slot] & (BODY_KINEMATIC | BODY_GLIDING)) != BODY_KINEMATIC) return NULL;
    int32_t at = place_of(world, slot);
    if (!holds(world, at, slot)) return NULL;
    clt_character *record = &world->characters.at[at];
    const clt_body_motion *now = &world->motions.at[slot];
    return find_body(world, record->body) == slot && clt_xy_equal(record->position, (clt_xy){now->x, now->y}) ? record
                                                                                                              : NULL;
}

CLT_COLD void clt_keep_character(clt_world *world, const clt_character *record) {
    int32_t slot = record->body & CLT_SLOT_MASK;
    int32_t at = place_of(world, slot);
    clt_character *records = world->characters.at;
    if (!holds(world, at, slot))
        __builtin_memmove(records + at + 1, records + at, (size_t)(world->characters.count++ - at) * sizeof *records);
    records[at] = *record;
}

CLT_COLD bool clt_stands_on(const clt_world *world, int32_t slot, int32_t ground) {
    const clt_character *record = clt_find_character(world, slot);
    return record && find_body(world, record->ground) == ground;
}

CLT_STAGE f4 clt_walk_of(const clt_world *world, int32_t slot) {
    const clt_character *record = clt_find_character(world, slot);
    return record ? (f4){(float)record->walked.x, (float)record->walked.y, 0, 0} : F4_ZERO;
}

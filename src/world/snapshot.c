// A world as a hash, and as bytes to go back to.
#include "world/world.h"

CLT_COLD uint32_t clt_world_hash(clt_world *world) {
    uint64_t hash = 0;
    for (int32_t slot = 0; world && slot < world->bodies.count; slot++) {
        if (!(world->flags.at[slot] & BODY_USED)) continue;
        const clt_body_motion *state = &world->motions.at[slot];
        const double values[] = {
            state->x, state->y, state->angle, state->vx, state->vy, state->spin, world->extras.at[slot].asleep};
        for (int i = 0; i < 7; i++) {
            double value = values[i] + 0.0; // Turns -0 into 0.
            uint64_t bits;
            __builtin_memcpy(&bits, &value, sizeof bits);
            hash = (hash + bits + 1) * 0x9e3779b97f4a7c15U;
            hash ^= hash >> 32;
        }
    }
    return (uint32_t)hash;
}

typedef struct snapshot_header {
    uint32_t layout;
    clt_world_header head;
    struct {
        int32_t count, item_size;
    } arrays[LASTING_ARRAYS];
} snapshot_header;

/// Tells builds with different records apart.
#define LAYOUT                                                                                                         \
    ((uint32_t)(0x636c7401 + sizeof(snapshot_header) * 31 + sizeof(clt_body_properties) * 1021 +                       \
                sizeof(clt_shape) * 32749 + sizeof(clt_contact) * 1048573 + sizeof(clt_joint) * 8191))

static int64_t bytes_of(const snapshot_header *header, size_t i) {
    return (int64_t)header->arrays[i].count * header->arrays[i].item_size;
}

CLT_COLD int32_t clt_world_save(clt_world *world, void *bytes, int32_t size) {
    if (!world) return CLT_STALE_HANDLE;
    if (world->paused) return CLT_WRONG_PHASE;
    clt_world_arrays arrays = clt_list_arrays(world);
    snapshot_header header;
    __builtin_memset(&header, 0, sizeof header);
    header.layout = LAYOUT;
    header.head = world->head;
    int64_t needed = sizeof header;
    for (size_t i = 0; i < LASTING_ARRAYS; i++) {
        header.arrays[i].count = arrays.at[i]->count;
        header.arrays[i].item_size = arrays.at[i]->item_size;
        needed += bytes_of(&header, i);
    }
    if (needed > INT32_MAX) return CLT_OVER_LIMIT;
    if (!bytes || size < needed) return (int32_t)needed;
    __builtin_memcpy(bytes, &header, sizeof header);
    char *to = (char *)bytes + sizeof header;
    for (size_t i = 0; i < LASTING_ARRAYS; to += bytes_of(&header, i++)) {
        if (header.arrays[i].count) __builtin_memcpy(to, arrays.at[i]->at, (size_t)bytes_of(&header, i));
    }
    return (int32_t)needed;
}

CLT_COLD clt_status clt_world_load(clt_world *world, const void *bytes, int32_t size) {
    if (!world || !bytes) return CLT_STALE_HANDLE;
    if (world->paused) return CLT_WRONG_PHASE;
    clt_world_arrays arrays = clt_list_arrays(world);
    snapshot_header header;
    if (size < (int32_t)sizeof header) return CLT_OUT_OF_RANGE;
    __builtin_memcpy(&header, bytes, sizeof header);
    int64_t needed = sizeof header;
    for (size_t i = 0; i < LASTING_ARRAYS; i++) {
        if (header.arrays[i].count < 0 || header.arrays[i].item_size < 0 || needed > size) return CLT_OUT_OF_RANGE;
        needed += bytes_of(&header, i);
    }
    if (header.layout != LAYOUT || needed != size) return CLT_OUT_OF_RANGE;
    for (size_t i = 0; i < LASTING_ARRAYS; i++) {
        clt_array *array = arrays.at[i];
        int32_t count = header.arrays[i].count;
        if (count > array->capacity && !clt_array_grow(array, count, header.arrays[i].item_size))
            return CLT_OUT_OF_MEMORY;
    }
    // A snapshot's first array is the flags.
    int32_t bodies = header.arrays[0].count;
    if (!RESERVE(world->step_flags, bodies)) return CLT_OUT_OF_MEMORY;
    const char *from = (const char *)bytes + sizeof header;
    for (size_t i = 0; i < LASTING_ARRAYS; from += bytes_of(&header, i++)) {
        clt_array *array = arrays.at[i];
        array->count = header.arrays[i].count;
        if (array->count) __builtin_memcpy(array->at, from, (size_t)bytes_of(&header, i));
    }
    for (size_t i = LASTING_ARRAYS; i < ALL_ARRAYS; i++) arrays.at[i]->count = 0;
    world->step_flags.count = bodies;
    for (int32_t slot = 0; slot < bodies; slot++) world->step_flags.at[slot] = 0;
    world->head = header.head;
    world->grid_current = world->joints_are_settled = world->has_plan = false;
    return CLT_OK;
}

#include "base/array.h"

#include "base/memory.h"
#include "clatter.h"

#define ALIGNMENT 64
#define LARGE 65536

// The byte before the items says how far they are from the start of their block.
static void release_items(void *items) {
    uint8_t *bytes = items;
    if (bytes) clt_free(bytes - bytes[-1]);
}

CLT_COLD bool clt_array_grow(clt_array *array, int32_t capacity, int32_t item_size) {
    int64_t wanted = (int64_t)capacity + capacity / 4 + 4;
    if (wanted * item_size > INT32_MAX - ALIGNMENT) return false;
    // Scratch has nothing to copy, so its old room can be part of the new.
    if (array->count == 0 && array->capacity * item_size > LARGE) clt_array_release(array);
    uint8_t *block = clt_allocate((size_t)(wanted * item_size) + ALIGNMENT);
    if (!block) return false;
    uint8_t shift = (uint8_t)(ALIGNMENT - (uintptr_t)block % ALIGNMENT);
    uint8_t *items = block + shift;
    items[-1] = shift;
    if (array->at) __builtin_memcpy(items, array->at, (size_t)array->count * (size_t)item_size);
    release_items(array->at);
    array->at = items;
    array->capacity = (int32_t)wanted;
    array->item_size = item_size;
    return true;
}

CLT_COLD void clt_array_release(clt_array *array) {
    release_items(array->at);
    *array = (clt_array){0};
}

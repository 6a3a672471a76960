#include "base/array.h"

#include "base/memory.h"
#include "clatter.h"

/// Bytes. Above this, spare room costs more than copying does.
#define LARGE 65536

CLT_COLD bool clt_array_grow(clt_array *array, int32_t capacity, int32_t item_size) {
    int64_t bytes = (int64_t)capacity * item_size;
    // The first request is often the last.
    int64_t spare = bytes < LARGE ? capacity / 2 : array->at ? capacity / 4 : 0;
    int64_t wanted = (capacity + spare + 4) & ~3;
    if (wanted * item_size > INT32_MAX) return false;
    void *items = clt_enlarge(array->at, (size_t)array->count * (size_t)item_size, (size_t)(wanted * item_size));
    if (!items) return false;
    array->at = items;
    array->capacity = (int32_t)wanted;
    array->item_size = item_size;
    return true;
}

CLT_COLD void clt_array_release(clt_array *array) {
    clt_free(array->at);
    *array = (clt_array){0};
}

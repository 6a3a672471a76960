// Growable arrays. Growing is the only step that can fail, so callers reserve first and then write freely.
#pragma once
#include <stddef.h>

#include "base/vec.h"

typedef struct clt_array {
    void *at;
    int32_t count, capacity;
    /// Bytes an item; 0 until the first reservation.
    int32_t item_size;
} clt_array;

/// A typed view of a clt_array.
#define CLT_ARRAY(type)                                                                                                \
    union {                                                                                                            \
        clt_array raw;                                                                                                 \
        struct {                                                                                                       \
            type *at; /* NOLINT(bugprone-macro-parentheses) */                                                         \
            int32_t count;                                                                                             \
        };                                                                                                             \
    }

typedef CLT_ARRAY(int32_t) clt_ints;
typedef CLT_ARRAY(float) clt_floats;

/// Room comes in fours, so a list may be read a vector at a time. False, with its items as they were, when memory runs
/// out.
bool clt_array_grow(clt_array *array, int32_t capacity, int32_t item_size);

void clt_array_release(clt_array *array);

/// Makes room for `total` items in all.
#define RESERVE(array, total)                                                                                          \
    ((total) <= (array).raw.capacity || clt_array_grow(&(array).raw, total, (int32_t)sizeof *(array).at))
#define RESERVE_MORE(array, more) RESERVE(array, (array).count + (more))
/// Appends to reserved room.
#define PUSH(array, item) ((array).at[(array).count++] = (item))

#include "base/arena.h"

#include "base/base.h"

/// Fills the first cache line of a block of its own.
struct clt_overflow {
    clt_overflow *previous;
    size_t mark;
};

CLT_COLD static void *take_overflow(clt_arena *arena, size_t bytes) {
    clt_overflow *overflow = clt_allocate(CLT_LINE + bytes);
    if (!overflow) return NULL;
    *overflow = (clt_overflow){arena->overflow, arena->used};
    arena->overflow = overflow;
    return (char *)overflow + CLT_LINE;
}

CLT_STAGE void *clt_arena_take(clt_arena *arena, size_t count, size_t item_size) {
    if ((uint64_t)count * item_size > INT32_MAX) return NULL;
    size_t bytes = whole_lines(count * item_size + (count == 0));
    void *room =
        (uint64_t)arena->used + bytes <= arena->capacity ? arena->block + arena->used : take_overflow(arena, bytes);
    if (!room) return NULL;
    arena->used += bytes;
    if (arena->used > arena->peak) arena->peak = arena->used;
#ifdef CLT_DEBUG
    // As floats these are NaN, so a read before a write shows.
    __builtin_memset(room, 0xff, bytes);
#endif
    return room;
}

CLT_COLD static void drop_overflow(clt_arena *arena, size_t mark) {
    while (arena->overflow && arena->overflow->mark >= mark) {
        clt_overflow *last = arena->overflow;
        arena->overflow = last->previous;
        clt_free(last);
    }
}

CLT_COLD static void grow_to_peak(clt_arena *arena) {
    clt_free(arena->block);
    size_t capacity = arena->peak + arena->peak / 4;
    arena->block = clt_allocate(capacity);
    arena->capacity = arena->block ? capacity : 0;
    arena->peak = 0;
}

CLT_STAGE void clt_arena_release(clt_arena *arena, size_t mark) {
    if (arena->overflow) drop_overflow(arena, mark);
    arena->used = mark;
    if (mark == 0 && arena->peak > arena->capacity) grow_to_peak(arena);
}

CLT_COLD void clt_arena_destroy(clt_arena *arena) {
    drop_overflow(arena, 0);
    clt_free(arena->block);
    *arena = (clt_arena){0};
}

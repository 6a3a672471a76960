#include "base/memory.h"

#include "base/heap.h"
#include "clatter.h"

#define LARGEST_BLOCK ((size_t)1 << 30)

#ifdef CLT_DEBUG
long clt_allocation_budget = -1;
#endif

#ifdef __wasm__
#include <emscripten/heap.h>

#define WASM_PAGE 65536

extern char __heap_base; // NOLINT(bugprone-reserved-identifier)
static clt_heap heap;

static bool reach(const char *end) {
    return (size_t)end <= __builtin_wasm_memory_size(0) * WASM_PAGE || emscripten_resize_heap((size_t)end);
}

static void *resize(void *block, size_t kept, size_t bytes) {
    if (!heap.holes) heap = clt_heap_make(&__heap_base, reach);
    return clt_heap_resize(&heap, block, kept, bytes);
}

void clt_free(void *block) { clt_heap_release(&heap, block); }
#else
#include <stdlib.h>

static void *resize(void *block, size_t kept, size_t bytes) {
    (void)kept;
    return realloc(block, bytes ? bytes : 1);
}

void clt_free(void *block) { free(block); }
#endif

CLT_COLD void *clt_enlarge(void *block, size_t old_bytes, size_t bytes) {
#ifdef CLT_DEBUG
    if (clt_allocation_budget == 0) return NULL;
    if (clt_allocation_budget > 0) clt_allocation_budget--;
#endif
    return bytes > LARGEST_BLOCK ? NULL : resize(block, old_bytes, bytes);
}

void *clt_allocate(size_t bytes) { return clt_enlarge(NULL, 0, bytes); }

void *clt_alloc(uint32_t bytes) { return clt_allocate(bytes); }

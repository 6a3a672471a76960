// The wasm allocator, on a piece of memory that stands in for wasm's.
#include "base/heap.h"

#include <string.h>

#include "check.h"
#include "random.h"

enum { MEMORY = 1 << 20, BLOCKS = 40 };

static char memory[MEMORY];
static const char *highest;

static bool reach(const char *end) {
    if (end > memory + MEMORY) return false;
    if (end > highest) highest = end;
    return true;
}

static clt_heap fresh_heap(void) {
    highest = memory;
    return clt_heap_make(memory + 3, reach);
}

static bool is_filled(const char *block, size_t size, int value) {
    for (size_t i = 0; i < size; i++) {
        if (block[i] != value) return false;
    }
    return true;
}

static void blocks_keep_their_contents(void) {
    clt_heap heap = fresh_heap();
    char *first = clt_heap_resize(&heap, NULL, 0, 1);
    clt_heap_release(&heap, first);
    char *blocks[BLOCKS] = {0};
    size_t sizes[BLOCKS] = {0};
    int refusals = 0;
    bool is_sound = true;
    for (int round = 0; round < 6000 && is_sound; round++) {
        int i = (int)(random_bits() % BLOCKS);
        size_t size = sizes[i] + random_bits() % (round % 2 ? 100 : 30000);
        char *moved = random_bits() % 5 ? clt_heap_resize(&heap, blocks[i], sizes[i], size) : NULL;
        is_sound = is_filled(moved ? moved : blocks[i], sizes[i], i) && (uintptr_t)moved % CLT_LINE == 0;
        if (moved) memset(moved, i, size);
        else clt_heap_release(&heap, blocks[i]);
        refusals += !moved && highest + size > memory + MEMORY;
        blocks[i] = moved;
        sizes[i] = moved ? size : 0;
    }
    CHECK(is_sound);
    CHECK(refusals > 0);
    for (int i = 0; i < BLOCKS; i++) clt_heap_release(&heap, blocks[i]);
    CHECK(clt_heap_resize(&heap, NULL, 0, MEMORY - 4 * CLT_LINE) == first);
}

static void a_growing_block_leaves_no_holes(void) {
    clt_heap heap = fresh_heap();
    void *spare = clt_heap_resize(&heap, NULL, 0, 50000);
    void *block = clt_heap_resize(&heap, NULL, 0, 60000);
    clt_heap_release(&heap, spare);
    for (size_t size = 60000; size < 500000; size += 1000) block = clt_heap_resize(&heap, block, size, size + 1000);
    CHECK(block == spare);
    CHECK(highest < memory + 501000);
}

int main(void) {
    blocks_keep_their_contents();
    a_growing_block_leaves_no_holes();
    return check_report();
}

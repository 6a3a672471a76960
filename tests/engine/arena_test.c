// The arena hands out room that nothing else has, and stops allocating once it has seen its peak.
#include <string.h>

#include "base/base.h"
#include "check.h"
#include "random.h"

enum { DEPTH = 12 };

// Takes and gives back at random, and checks that each piece kept its bytes until then.
static void churn(clt_arena *arena, uint64_t seed) {
    unsigned char *pieces[DEPTH];
    size_t sizes[DEPTH];
    size_t marks[DEPTH];
    random_state = seed;
    int depth = 0;
    for (int round = 0; round < 400 || depth > 0; round++) {
        if (round < 400 && depth < DEPTH && random_bits() % 2) {
            marks[depth] = arena->used;
            sizes[depth] = random_bits() % 3000;
            pieces[depth] = clt_arena_take(arena, sizes[depth], 1);
            if (!CHECK(pieces[depth] && (uintptr_t)pieces[depth] % CLT_LINE == 0)) return;
            memset(pieces[depth], depth, sizes[depth]);
            depth++;
        } else if (depth > 0) {
            depth--;
            size_t kept = 0;
            for (size_t i = 0; i < sizes[depth]; i++) kept += pieces[depth][i] == depth;
            CHECK(kept == sizes[depth]);
            clt_arena_release(arena, marks[depth]);
        }
    }
    CHECK(arena->used == 0 && !arena->overflow);
}

int main(void) {
    for (uint64_t seed = 1; seed <= 20; seed++) {
        clt_arena arena = {0};
        churn(&arena, seed);
        clt_allocation_budget = 0;
        churn(&arena, seed);
        CHECK(!clt_arena_take(&arena, arena.capacity + 1, 1) && arena.used == 0);
        clt_allocation_budget = -1;
        CHECK(!clt_arena_take(&arena, (size_t)1 << 20, (size_t)1 << 20));
        clt_arena_destroy(&arena);
    }
    return check_report();
}

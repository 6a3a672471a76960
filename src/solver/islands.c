// Islands: movable bodies that push or pull each other. Each sleeps, and keeps its energy in balance, as a whole.
#include "solver/solver.h"

CLT_INLINE bool is_movable(const clt_world *world, int32_t slot) {
    return slot >= 0 && world->step_flags.at[slot] & STEP_MOVABLE;
}

CLT_STAGE void clt_build_islands(clt_world *world) {
    if (world->scratch.has_islands) return;
    world->scratch.has_islands = true;
    int32_t *parents = world->scratch.islands;
    FOR_LISTED(world->active, slot) parents[*slot] = *slot;
    for (const clt_constraint *each = world->constraints.at, *end = each + world->constraints.count; each < end;
         each++) {
        if (each->movers == BOTH_MOVE) unite(parents, each->a, each->b);
    }
    for (int32_t i = 0; i < world->springs.count; i++) {
        const int32_t *bodies = world->joints.at[world->springs.at[i]].bodies;
        if (is_movable(world, bodies[0]) && is_movable(world, bodies[1])) unite(parents, bodies[0], bodies[1]);
    }
}

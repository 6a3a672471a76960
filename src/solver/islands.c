// Islands: movable bodies that push or pull each other. Each sleeps, and keeps its energy in balance, as a whole.
#include "solver/solver.h"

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
        if (is_movable_slot(world, bodies[0]) && is_movable_slot(world, bodies[1]))
            unite(parents, bodies[0], bodies[1]);
    }
}

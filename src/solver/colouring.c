// Gives bodies their places in the solver, and packs each level's constraints four to a batch so that no two in a batch
// share a body.
#include "solver/batches.h"

/// The colours that a solver body has used in each group. The two groups of walls share theirs.
typedef struct palettes {
    uint16_t of[GROUPS - 1];
} palettes;
_Static_assert(GROUP_POINT_WALL == GROUPS - 1 && GROUP_FACE_WALL == GROUPS - 2, "The walls come last");

// Gives a body the next index if it has none, without a branch: which have one follows no pattern.
CLT_INLINE int32_t index_for(int32_t *index_of, int32_t *slots, int32_t *bodies, int32_t slot) {
    int32_t is_new = (slot != -1) & (index_of[slot] == 0);
    slots[*bodies] = slot;
    index_of[slot] |= *bodies & -is_new;
    *bodies += is_new;
    return index_of[slot];
}

CLT_STAGE static void colour_constraints(clt_world *world, int level, int32_t *index_of, palettes *colours,
                                         int32_t (*buckets)[BUCKETS]) {
    int32_t *slots = world->solver_slots.at;
    int32_t bodies = world->solver_slots.count;
    int32_t jointed = 0;
    for (clt_constraint *constraint = world->constraints.at, *end = constraint + world->constraints.count;
         constraint < end; constraint++) {
        if (constraint->level != level) continue;
        clt_constraint was = *constraint;
        int palette = was.group - (was.group == GROUP_POINT_WALL);
        uint16_t *used_a = &colours[index_for(index_of, slots, &bodies, was.a)].of[palette];
        uint16_t *used_b = &colours[index_for(index_of, slots, &bodies, was.b)].of[palette];
        int colour = __builtin_ctz(~(uint32_t)(*used_a | *used_b) | 1U << COLOURS);
        // Constraints may share a body that takes no impulses, so its mask stays empty.
        *used_a |= (uint16_t)((was.movers & 1) << colour);
        *used_b |= (uint16_t)((was.movers >> 1) << colour);
        constraint->colour = (uint8_t)colour;
        buckets[was.group][colour]++;
        if (was.group < GROUP_FACE) jointed = bodies;
    }
    world->jointed_ends[level] = jointed;
    world->solver_slots.count = bodies;
}

// Lays the batches out group by group and colour by colour. Leaves each bucket's first lane in place of its size,
// and returns where the batches end.
CLT_COLD static int32_t count_batches(clt_world *world, int level, int32_t (*buckets)[BUCKETS]) {
    int32_t batches = world->lanes.count;
    for (int group = 0; group < GROUPS; group++) {
        int32_t first = batches;
        for (int colour = 0; colour < BUCKETS; colour++) {
            int32_t constraints = buckets[group][colour];
            // Colours fill from 0 upwards, so an empty one ends a group that has its own.
            if (constraints == 0 && group < GROUP_FACE_WALL) break;
            buckets[group][colour] = 4 * batches;
            batches += colour == COLOURS ? constraints : (constraints + 3) / 4;
        }
        world->batch_counts[level][group] = batches - first;
    }
    return batches;
}

CLT_STAGE static void fill_lanes(const clt_world *world, int level, const int32_t *index_of,
                                 int32_t (*buckets)[BUCKETS]) {
    clt_lanes *lanes = world->lanes.at;
    for (const clt_constraint *next = world->constraints.at, *end = next + world->constraints.count; next < end;
         next++) {
        clt_constraint constraint = *next;
        if (constraint.level != level) continue;
        uint32_t place = (uint32_t)buckets[constraint.group][constraint.colour];
        buckets[constraint.group][constraint.colour] += constraint.colour == COLOURS ? 4 : 1;
        clt_lanes *four = &lanes[place / 4];
        four->a.at[place % 4] = index_of[constraint.a] * (int32_t)sizeof(f4);
        four->b.at[place % 4] = index_of[constraint.b] * (int32_t)sizeof(f4);
        four->sources[place % 4] = constraint.source + 1;
    }
}

// `index_of` holds the solver body of each slot, those of anchors included, or 0.
CLT_COLD static bool colour_level(clt_world *world, int level, int32_t *index_of, palettes *colours) {
    int32_t buckets[GROUPS][BUCKETS] = {0};
    // The bodies of higher levels start afresh.
    __builtin_memset(colours, 0, (size_t)world->solver_slots.count * sizeof *colours);
    colour_constraints(world, level, index_of, colours, buckets);
    int32_t first = world->lanes.count;
    int32_t end = count_batches(world, level, buckets);
    if (!RESERVE(world->lanes, end + 1)) return false;
    world->lanes.count = end;
    __builtin_memset(world->lanes.at + first, 0, (size_t)(end - first) * sizeof(clt_lanes));
    fill_lanes(world, level, index_of, buckets);
    return true;
}

CLT_COLD bool clt_colour_graph(clt_world *world) {
    if (world->has_plan) return true;
    int32_t below_zero = world->moving_anchors.count + 1;
    int32_t slots = below_zero + world->bodies.count;
    int32_t bodies = below_zero + world->active.count;
    size_t mark = world->arena.used;
    int32_t *indices = TAKE(world, int32_t, slots);
    palettes *colours = TAKE(world, palettes, bodies);
    bool is_coloured = indices && colours && RESERVE(world->solver_slots, bodies + 1);
    if (is_coloured) {
        __builtin_memset(indices, 0, (size_t)below_zero * sizeof *indices);
        FOR_LISTED(world->active, slot) indices[below_zero + *slot] = 0;
        __builtin_memset(colours, 0, (size_t)bodies * sizeof *colours);
        __builtin_memset(world->batch_counts, 0, sizeof world->batch_counts);
        world->lanes.count = 0;
        world->solver_slots.count = 1;
    }
    for (int level = LEVELS - 1; is_coloured && level >= 0; level--) {
        if (world->levels >> level & 1) is_coloured = colour_level(world, level, indices + below_zero, colours);
        world->level_ends[level] = world->solver_slots.count;
    }
    clt_arena_release(&world->arena, mark);
    return world->has_plan = is_coloured;
}

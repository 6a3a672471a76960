// Gives a level's bodies their places in the solver, and packs its constraints four to a batch so that no two in a
// batch share a body.
#include "solver/batches.h"

CLT_STAGE static void fill_bodies(const clt_solver *solver) {
    const clt_world *world = solver->world;
    const clt_solver bodies = *solver;
    const int32_t *slots = world->solver_slots.at;
    for (int32_t index = 1, count = world->solver_slots.count; index < count; index++) {
        if (slots[index] < 0) {
            const clt_moving_anchor *anchor = &world->moving_anchors.at[anchor_slot(slots[index])];
            bodies.displacements[index] = (f4){anchor->start.x, anchor->start.y, 0, 0};
            bodies.starts[index] = bodies.velocities[index] =
                (f4){anchor->displacement.x, anchor->displacement.y, 0, 0} / world->dt;
            bodies.masses[index] = F4_ZERO;
            continue;
        }
        const clt_body *body = &world->bodies.at[slots[index]];
        f4 velocity = body->velocity;
        bodies.velocities[index] = velocity + prediction_of(world, slots[index])->acceleration * bodies.h;
        bodies.starts[index] = velocity;
        bodies.displacements[index] = F4_ZERO;
        bodies.masses[index] = (f4){body->inverse_mass, body->inverse_inertia, 0, 0};
    }
}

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
    int32_t bodies = 1;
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
    }
    world->solver_slots.count = bodies;
}

// Lays the batches out group by group and colour by colour. Leaves each bucket's first lane in place of its size.
CLT_COLD static int32_t count_batches(clt_world *world, int32_t (*buckets)[BUCKETS]) {
    int32_t batches = 0;
    for (int group = 0; group < GROUPS; group++) {
        int32_t first = batches;
        for (int colour = 0; colour < BUCKETS; colour++) {
            int32_t constraints = buckets[group][colour];
            // Colours fill from 0 upwards, so an empty one ends a group that has its own.
            if (constraints == 0 && group < GROUP_FACE_WALL) break;
            buckets[group][colour] = 4 * batches;
            batches += colour == COLOURS ? constraints : (constraints + 3) / 4;
        }
        world->batch_counts[group] = batches - first;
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

// `index_of` has room for the solver body of each slot, those of anchors included, and is clear.
CLT_COLD static bool plan_lanes(clt_world *world, int level, int32_t *index_of, palettes *colours) {
    int32_t buckets[GROUPS][BUCKETS] = {0};

    colour_constraints(world, level, index_of, colours, buckets);
    int32_t batches = count_batches(world, buckets);
    if (!RESERVE(world->lanes, batches + 1)) return false;
    world->lanes.count = batches;
    __builtin_memset(world->lanes.at, 0, (size_t)batches * sizeof(clt_lanes));

    fill_lanes(world, level, index_of, buckets);
    return true;
}

CLT_COLD static bool colour_graph(clt_world *world, int level) {
    int32_t below_zero = world->moving_anchors.count + 1;
    int32_t slots = below_zero + world->bodies.count;
    int32_t bodies = below_zero + world->active.count;
    size_t mark = world->arena.used;
    int32_t *indices = TAKE(world, int32_t, slots);
    palettes *colours = TAKE(world, palettes, bodies);
    bool is_coloured = indices && colours && RESERVE(world->solver_slots, bodies + 1);
    if (is_coloured) {
        __builtin_memset(indices, 0, (size_t)slots * sizeof *indices);
        __builtin_memset(colours, 0, (size_t)bodies * sizeof *colours);
        is_coloured = plan_lanes(world, level, indices + below_zero, colours);
    }
    clt_arena_release(&world->arena, mark);
    return is_coloured;
}

CLT_COLD bool clt_batch_constraints(clt_plan *plan, int level, bool is_as_before) {
    clt_world *world = plan->solver.world;
    if (!is_as_before && !colour_graph(world, level)) return false;
    fill_bodies(&plan->solver);

    int64_t offsets[GROUPS + 1] = {0};
    for (int group = 0; group < GROUPS; group++) {
        int32_t size = group < GROUP_FACE ? clt_joint_batch_size(group) : clt_contact_batch_size(group);
        offsets[group + 1] = offsets[group] + (int64_t)world->batch_counts[group] * (size / (int32_t)sizeof(f4));
    }
    // The spare room lets a short batch at the end be addressed as a whole one.
    f4 *batches = offsets[GROUPS] < INT32_MAX / 2 ? TAKE(world, f4, offsets[GROUPS] + 32) : NULL;
    if (!batches) return false;
    const clt_lanes *lanes = world->lanes.at;
    for (int group = 0; group < GROUPS; lanes += world->batch_counts[group++])
        plan->runs[group] = (clt_run){group, world->batch_counts[group], lanes, batches + offsets[group]};
    return true;
}

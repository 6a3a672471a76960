// Gives a level's bodies their places in the solver, and packs its constraints four to a batch so that no two in a
// batch share a body.
#include "solver/batches.h"

// A fixed end that does not stay where its joint says is a solver body of its own.
CLT_COLD static int32_t add_anchor_body(clt_plan *plan, const clt_joint *joint, int side) {
    clt_world *world = plan->solver.world;
    clt_anchor_motion end = clt_move_anchor(world, joint, side);
    int32_t index = world->solver_slots.count;
    PUSH(world->solver_slots, MOVING_ANCHOR);
    plan->solver.displacements[index] = (f4){end.start.x, end.start.y, 0, 0};
    plan->solver.starts[index] = plan->solver.velocities[index] =
        (f4){end.displacement.x, end.displacement.y, 0, 0} / world->dt;
    plan->solver.masses[index] = F4_ZERO;
    return index;
}

CLT_STAGE static void fill_bodies(const clt_solver *solver) {
    const clt_world *world = solver->world;
    const clt_solver bodies = *solver;
    const int32_t *slots = world->solver_slots.at;
    for (int32_t index = 1, count = world->solver_slots.count; index < count; index++) {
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
    int32_t is_new = (slot >= 0) & (index_of[slot] == 0);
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

CLT_COLD static void add_anchor_bodies(clt_plan *plan, int32_t batches) {
    clt_world *world = plan->solver.world;
    for (int32_t i = 0; i < 4 * batches; i++) {
        clt_lanes *four = world->lanes.at + i / 4;
        for (int side = 0; side < 2; side++) {
            int32_t *index = &(side ? &four->b : &four->a)->at[i % 4];
            if (*index >= 0) continue;
            const clt_joint *joint = &world->joints.at[(four->sources[i % 4] - 1) / JOINT_ROWS];
            *index = add_anchor_body(plan, joint, side) * (int32_t)sizeof(f4);
        }
    }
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

// `index_of` has room for the solver body of each slot, and may be indexed from MOVING_ANCHOR.
CLT_COLD static bool plan_lanes(clt_world *world, int level, int32_t *index_of, palettes *colours) {
    int32_t buckets[GROUPS][BUCKETS] = {0};
    int32_t bodies = world->active.count + 1;
    __builtin_memset(colours, 0, (size_t)bodies * sizeof *colours);
    __builtin_memset(index_of + MOVING_ANCHOR, 0, (size_t)(world->bodies.count - MOVING_ANCHOR) * sizeof *index_of);
    if (!RESERVE(world->solver_slots, bodies + world->moving_anchors + 1)) return false;
    colour_constraints(world, level, index_of, colours, buckets);
    int32_t batches = count_batches(world, buckets);
    if (!RESERVE(world->lanes, batches + 1)) return false;
    world->lanes.count = batches;
    __builtin_memset(world->lanes.at, 0, (size_t)batches * sizeof(clt_lanes));
    index_of[MOVING_ANCHOR] = -1;
    fill_lanes(world, level, index_of, buckets);
    return true;
}

CLT_COLD static bool colour_graph(clt_world *world, int level) {
    size_t mark = world->arena.used;
    int32_t *indices = TAKE(world, int32_t, world->bodies.count - MOVING_ANCHOR);
    palettes *colours = TAKE(world, palettes, world->active.count + 1);
    bool is_coloured = indices && colours && plan_lanes(world, level, indices - MOVING_ANCHOR, colours);
    clt_arena_release(&world->arena, mark);
    return is_coloured;
}

CLT_COLD bool clt_batch_constraints(clt_plan *plan, int level, bool is_as_before) {
    clt_world *world = plan->solver.world;
    if (!is_as_before && !colour_graph(world, level)) return false;
    fill_bodies(&plan->solver);
    if (world->moving_anchors) add_anchor_bodies(plan, world->lanes.count);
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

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

/// For each solver body, the colours that it has used in each group. The two groups of walls share theirs.
typedef uint16_t palettes[GROUPS - 1];

// Gives a body the next index if it has none, without a branch: which have one follows no pattern.
CLT_INLINE int32_t index_for(int32_t *index_of, int32_t *slots, int32_t *bodies, int32_t slot) {
    int32_t is_new = (slot >= 0) & (index_of[slot] == 0);
    slots[*bodies] = slot;
    index_of[slot] |= *bodies & -is_new;
    *bodies += is_new;
    return index_of[slot];
}

CLT_STAGE static void colour_constraints(clt_plan *plan, int level, int32_t (*buckets)[BUCKETS]) {
    clt_world *world = plan->solver.world;
    palettes *colours = (palettes *)plan->colours;
    int32_t *index_of = plan->index_of;
    int32_t *slots = world->solver_slots.at;
    int32_t bodies = 1;
    for (clt_constraint *constraint = world->constraints.at, *end = constraint + world->constraints.count;
         constraint < end; constraint++) {
        if (constraint->level != level) continue;
        clt_constraint was = *constraint;
        int palette = was.group - (was.group == GROUP_POINT_WALL);
        uint16_t *used_a = &colours[index_for(index_of, slots, &bodies, was.a)][palette];
        uint16_t *used_b = &colours[index_for(index_of, slots, &bodies, was.b)][palette];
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
        clt_lanes *four = (clt_lanes *)world->lanes.at + i / 4;
        for (int side = 0; side < 2; side++) {
            int32_t *index = &(side ? &four->b : &four->a)->at[i % 4];
            if (*index >= 0) continue;
            const clt_joint *joint = &world->joints.at[(four->sources[i % 4] - 1) / JOINT_ROWS];
            *index = add_anchor_body(plan, joint, side) * (int32_t)sizeof(f4);
        }
    }
}

CLT_STAGE static void fill_lanes(const clt_plan *plan, int level, int32_t (*buckets)[BUCKETS]) {
    const clt_world *world = plan->solver.world;
    const int32_t *index_of = plan->index_of;
    clt_lanes *lanes = (clt_lanes *)world->lanes.at;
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

CLT_COLD static bool plan_lanes(clt_plan *plan, int level) {
    clt_world *world = plan->solver.world;
    int32_t buckets[GROUPS][BUCKETS] = {0};
    int32_t bodies = world->active.count + 1;
    __builtin_memset(plan->colours, 0, (size_t)bodies * sizeof(palettes));
    __builtin_memset(plan->index_of + MOVING_ANCHOR, 0,
                     (size_t)(world->bodies.count - MOVING_ANCHOR) * sizeof *plan->index_of);
    if (!RESERVE(world->solver_slots, bodies + world->moving_anchors + 1)) return false;
    colour_constraints(plan, level, buckets);
    int32_t batches = count_batches(world, buckets);
    if (!RESERVE(world->lanes, 3 * batches + 1)) return false;
    world->lanes.count = 3 * batches;
    __builtin_memset(world->lanes.at, 0, (size_t)batches * sizeof(clt_lanes));
    plan->index_of[MOVING_ANCHOR] = -1;
    fill_lanes(plan, level, buckets);
    fill_bodies(&plan->solver);
    if (world->moving_anchors) add_anchor_bodies(plan, batches);
    return true;
}

// The batches are the largest array, and hold nothing now. Before they grow, the others that grow with a pile close up.
CLT_COLD static bool reserve_batches(clt_world *world, int32_t vectors) {
    if (vectors <= world->batches.raw.capacity) return true;
    clt_array_release(&world->batches.raw);
    clt_array *arrays[] = {&world->manifolds.raw,  &world->contacts.raw, &world->constraints.raw, &world->lanes.raw,
                           &world->neighbours.raw, &world->ended.raw,    &world->pending.raw};
    // Twice round, since one that moves may make room for another.
    const size_t count = sizeof arrays / sizeof arrays[0];
    for (size_t i = 0; i < 2 * count; i++) clt_array_settle(arrays[i % count]);
    return RESERVE(world->batches, vectors + vectors / 32);
}

CLT_COLD bool clt_batch_constraints(clt_plan *plan, int level, bool is_as_before) {
    clt_world *world = plan->solver.world;
    if (is_as_before) fill_bodies(&plan->solver);
    else if (!plan_lanes(plan, level)) return false;
    int64_t offsets[GROUPS + 1] = {0};
    for (int group = 0; group < GROUPS; group++) {
        int32_t size = group < GROUP_FACE ? clt_joint_batch_size(group) : clt_contact_batch_size(group);
        offsets[group + 1] = offsets[group] + (int64_t)world->batch_counts[group] * (size / (int32_t)sizeof(f4));
    }
    // The spare room lets a short batch at the end be addressed as a whole one.
    if (offsets[GROUPS] > INT32_MAX / 2 || !reserve_batches(world, (int32_t)offsets[GROUPS] + 32)) return false;
    const clt_lanes *lanes = (const clt_lanes *)world->lanes.at;
    for (int group = 0; group < GROUPS; lanes += world->batch_counts[group++])
        plan->runs[group] = (clt_run){group, world->batch_counts[group], lanes, world->batches.at + offsets[group]};
    return true;
}

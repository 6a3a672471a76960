// Gives a tier's bodies their rows, and packs its tasks four to a batch so that no two in a batch share a body.
#include "dynamics/joint.h"
#include "dynamics/solver.h"

// A fixed end that does not stay where its joint says has a row of its own.
CLT_COLD static int32_t add_drawn_row(clt_plan *tier, const clt_joint *joint, int side) {
    clt_world *world = tier->solver.world;
    clt_drawn_end end = clt_draw_end(world, joint, side);
    int32_t row = world->row_slots.count;
    PUSH(world->row_slots, DRAWN_END);
    tier->solver.moves[row] = (f4){end.start.x, end.start.y, 0, 0};
    tier->solver.starts[row] = tier->solver.velocities[row] = (f4){end.travel.x, end.travel.y, 0, 0} / world->dt;
    tier->solver.masses[row] = F4_ZERO;
    return row;
}

CLT_STAGE static void fill_rows(const clt_solver *solver) {
    const clt_world *world = solver->world;
    const clt_solver rows = *solver;
    const int32_t *slots = world->row_slots.at;
    for (int32_t row = 1, count = world->row_slots.count; row < count; row++) {
        const clt_body *body = &world->bodies.at[slots[row]];
        f4 velocity = body->velocity;
        rows.velocities[row] = velocity + flight_of(world, slots[row])->acceleration * rows.h;
        rows.starts[row] = velocity;
        rows.moves[row] = F4_ZERO;
        rows.masses[row] = (f4){body->inverse_mass, body->inverse_inertia, 0, 0};
    }
}

/// For the row of each body, the colours that it has used in each group. The two groups of walls share theirs.
typedef uint16_t palettes[GROUPS - 1];

// Gives a body the next row if it has none, without a branch: which have one follows no pattern.
CLT_INLINE int32_t row_for(int32_t *row_of, int32_t *slots, int32_t *rows, int32_t slot) {
    int32_t is_new = (slot >= 0) & (row_of[slot] == 0);
    slots[*rows] = slot;
    row_of[slot] |= *rows & -is_new;
    *rows += is_new;
    return row_of[slot];
}

CLT_STAGE static void colour_tasks(clt_plan *tier, int level, int32_t (*buckets)[BUCKETS]) {
    clt_world *world = tier->solver.world;
    palettes *colours = (palettes *)tier->colours;
    int32_t *row_of = tier->row_of;
    int32_t *slots = world->row_slots.at;
    int32_t rows = 1;
    for (clt_task *task = world->tasks.at, *end = task + world->tasks.count; task < end; task++) {
        if (task->tier != level) continue;
        clt_task was = *task;
        int palette = was.group - (was.group == GROUP_ROUND_WALL);
        uint16_t *used_a = &colours[row_for(row_of, slots, &rows, was.a)][palette];
        uint16_t *used_b = &colours[row_for(row_of, slots, &rows, was.b)][palette];
        int colour = __builtin_ctz(~(uint32_t)(*used_a | *used_b) | 1U << COLOURS);
        // Tasks may share a body that takes no impulses, so its mask stays empty.
        *used_a |= (uint16_t)((was.movers & 1) << colour);
        *used_b |= (uint16_t)((was.movers >> 1) << colour);
        task->colour = (uint8_t)colour;
        buckets[was.group][colour]++;
    }
    world->row_slots.count = rows;
}

// Lays the batches out group by group and colour by colour. Leaves each bucket's first lane in place of its size.
CLT_COLD static int32_t count_batches(clt_world *world, int32_t (*buckets)[BUCKETS]) {
    int32_t batches = 0;
    for (int group = 0; group < GROUPS; group++) {
        int32_t first = batches;
        for (int colour = 0; colour < BUCKETS; colour++) {
            int32_t tasks = buckets[group][colour];
            // Colours fill from 0 upwards, so an empty one ends a group that has its own.
            if (tasks == 0 && group < GROUP_FLAT_WALL) break;
            buckets[group][colour] = 4 * batches;
            batches += colour == COLOURS ? tasks : (tasks + 3) / 4;
        }
        world->batch_counts[group] = batches - first;
    }
    return batches;
}

CLT_COLD static void add_drawn_rows(clt_plan *tier, int32_t batches) {
    clt_world *world = tier->solver.world;
    for (int32_t i = 0; i < 4 * batches; i++) {
        clt_lanes *four = (clt_lanes *)world->lanes.at + i / 4;
        for (int side = 0; side < 2; side++) {
            int32_t *row = &(side ? &four->b : &four->a)->at[i % 4];
            if (*row >= 0) continue;
            const clt_joint *joint = &world->joints.at[(four->sources[i % 4] - 1) / JOINT_ROWS];
            *row = add_drawn_row(tier, joint, side) * (int32_t)sizeof(f4);
        }
    }
}

CLT_STAGE static void fill_lanes(const clt_plan *tier, int level, int32_t (*buckets)[BUCKETS]) {
    const clt_world *world = tier->solver.world;
    const int32_t *row_of = tier->row_of;
    clt_lanes *lanes = (clt_lanes *)world->lanes.at;
    for (const clt_task *next = world->tasks.at, *end = next + world->tasks.count; next < end; next++) {
        clt_task task = *next;
        if (task.tier != level) continue;
        uint32_t place = (uint32_t)buckets[task.group][task.colour];
        buckets[task.group][task.colour] += task.colour == COLOURS ? 4 : 1;
        clt_lanes *four = &lanes[place / 4];
        four->a.at[place % 4] = row_of[task.a] * (int32_t)sizeof(f4);
        four->b.at[place % 4] = row_of[task.b] * (int32_t)sizeof(f4);
        four->sources[place % 4] = task.source + 1;
    }
}

CLT_COLD static bool plan_lanes(clt_plan *tier, int level) {
    clt_world *world = tier->solver.world;
    int32_t buckets[GROUPS][BUCKETS] = {0};
    int32_t rows = world->active.count + 1;
    __builtin_memset(tier->colours, 0, (size_t)rows * sizeof(palettes));
    __builtin_memset(tier->row_of + DRAWN_END, 0, (size_t)(world->bodies.count - DRAWN_END) * sizeof *tier->row_of);
    if (!RESERVE(world->row_slots, rows + world->drawn_ends + 1)) return false;
    colour_tasks(tier, level, buckets);
    int32_t batches = count_batches(world, buckets);
    if (!RESERVE(world->lanes, 3 * batches + 1)) return false;
    world->lanes.count = 3 * batches;
    __builtin_memset(world->lanes.at, 0, (size_t)batches * sizeof(clt_lanes));
    tier->row_of[DRAWN_END] = -1;
    fill_lanes(tier, level, buckets);
    fill_rows(&tier->solver);
    if (world->drawn_ends) add_drawn_rows(tier, batches);
    return true;
}

// The batches are the largest array, and hold nothing now. Before they grow, the others that grow with a pile close up.
CLT_COLD static bool reserve_batches(clt_world *world, int32_t vectors) {
    if (vectors <= world->batches.raw.capacity) return true;
    clt_array_release(&world->batches.raw);
    clt_array *arrays[] = {&world->touches.raw,    &world->contacts.raw, &world->tasks.raw,  &world->lanes.raw,
                           &world->neighbours.raw, &world->ended.raw,    &world->pending.raw};
    // Twice round, since one that moves may make room for another.
    const size_t count = sizeof arrays / sizeof arrays[0];
    for (size_t i = 0; i < 2 * count; i++) clt_array_settle(arrays[i % count]);
    return RESERVE(world->batches, vectors + vectors / 32);
}

CLT_COLD bool clt_batch_tasks(clt_plan *tier, int level, bool is_as_before) {
    clt_world *world = tier->solver.world;
    if (is_as_before) fill_rows(&tier->solver);
    else if (!plan_lanes(tier, level)) return false;
    int64_t offsets[GROUPS + 1] = {0};
    for (int group = 0; group < GROUPS; group++) {
        int32_t size = group < GROUP_FLAT ? clt_joint_batch_size(group) : clt_contact_batch_size(group);
        offsets[group + 1] = offsets[group] + (int64_t)world->batch_counts[group] * (size / (int32_t)sizeof(f4));
    }
    // The spare room lets a short batch at the end be addressed as a whole one.
    if (offsets[GROUPS] > INT32_MAX / 2 || !reserve_batches(world, (int32_t)offsets[GROUPS] + 32)) return false;
    const clt_lanes *lanes = (const clt_lanes *)world->lanes.at;
    for (int group = 0; group < GROUPS; lanes += world->batch_counts[group++])
        tier->runs[group] = (clt_run){group, world->batch_counts[group], lanes, world->batches.at + offsets[group]};
    return true;
}

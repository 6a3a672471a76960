// Gives a tier's bodies their rows, and packs its tasks four to a batch so that no two in a batch share a body.
#include "dynamics/joint.h"
#include "dynamics/solver.h"

// A fixed end that does not stay where its joint says has a row of its own.
CLT_COLD static int32_t add_drawn_row(clt_plan *tier, const clt_joint *joint, int side) {
    clt_world *world = tier->solver.world;
    clt_drawn_end end = clt_draw_end(world, joint, side);
    int32_t row = tier->rows++;
    tier->slots[row] = DRAWN_END;
    tier->solver.moves[row] = (f4){end.start.x, end.start.y, 0, 0};
    tier->solver.starts[row] = tier->solver.velocities[row] = (f4){end.travel.x, end.travel.y, 0, 0} / world->dt;
    tier->solver.masses[row] = F4_ZERO;
    return row;
}

CLT_STAGE static int32_t add_row(clt_plan *tier, int32_t slot) {
    clt_body *body = &tier->solver.world->bodies.at[slot];
    int32_t row = tier->rows++;
    tier->slots[row] = slot;
    tier->solver.starts[row] = body->velocity;
    tier->solver.velocities[row] = body->velocity + flight_of(tier->solver.world, slot)->acceleration * tier->solver.h;
    tier->solver.moves[row] = F4_ZERO;
    tier->solver.masses[row] = (f4){body->inverse_mass, body->inverse_inertia, 0, 0};
    __builtin_memset(tier->colours[row], 0, sizeof *tier->colours);
    return tier->row_of[slot] = row;
}

CLT_INLINE int32_t row_for(clt_plan *tier, const int32_t *row_of, int32_t slot, uint32_t flags) {
    if (!(flags & BODY_ACTIVE)) return 0;
    return row_of[slot] ? row_of[slot] : add_row(tier, slot);
}

CLT_STAGE static void colour_tasks(clt_plan *tier, int level) {
    const clt_world *world = tier->solver.world;
    const uint32_t *flags = world->flags.at;
    const int32_t *row_of = tier->row_of;
    uint16_t(*colours)[GROUPS - 1] = tier->colours;
    for (clt_task *task = world->tasks.at, *end = task + world->tasks.count; task < end; task++) {
        if (task->tier != level) continue;
        clt_task was = *task;
        uint32_t flags_a = was.a < 0 ? 0 : flags[was.a];
        uint32_t flags_b = was.b < 0 ? 0 : flags[was.b];
        task->a = row_for(tier, row_of, was.a, flags_a);
        task->b = row_for(tier, row_of, was.b, flags_b);
        // Tasks may share a body that takes no impulses, so its mask stays empty.
        int palette = was.group - (was.group == GROUP_ROUND_WALL);
        uint16_t *used_a = &colours[task->a][palette];
        uint16_t *used_b = &colours[task->b][palette];
        int colour = __builtin_ctz(~(uint32_t)(*used_a | *used_b) | 1U << COLOURS);
        *used_a |= (uint16_t)((flags_a / BODY_MOVABLE & 1) << colour);
        *used_b |= (uint16_t)((flags_b / BODY_MOVABLE & 1) << colour);
        task->colour = (uint8_t)colour;
        tier->buckets[was.group][colour]++;
        if (was.a == DRAWN_END) task->a = add_drawn_row(tier, &world->joints.at[was.source], 0);
        if (was.b == DRAWN_END) task->b = add_drawn_row(tier, &world->joints.at[was.source], 1);
    }
}

// Lays the batches out group by group and colour by colour, and gives each task a lane.
CLT_STAGE static bool fill_lanes(clt_plan *tier, int level) {
    clt_world *world = tier->solver.world;
    int32_t batches = 0;
    int64_t vectors = 0;
    int64_t offsets[GROUPS];
    for (int group = 0; group < GROUPS; group++) {
        int32_t first = batches;
        for (int colour = 0; colour < BUCKETS; colour++) {
            int32_t tasks = tier->buckets[group][colour];
            // Colours fill from 0 upwards, so an empty one ends a group that has its own.
            if (tasks == 0 && group < GROUP_FLAT_WALL) break;
            tier->buckets[group][colour] = 4 * batches;
            batches += colour == COLOURS ? tasks : (tasks + 3) / 4;
        }
        tier->runs[group] = (clt_run){group, batches - first, NULL, NULL};
        offsets[group] = vectors;
        int32_t size = group < GROUP_FLAT ? clt_joint_batch_size(group) : clt_contact_batch_size(group);
        vectors += (int64_t)(batches - first) * (size / (int32_t)sizeof(f4));
    }
    // The spare room lets a short batch at the end be addressed as a whole one.
    if (vectors > INT32_MAX / 2 || !RESERVE(world->lanes, 3 * batches + 1) ||
        !RESERVE(world->batches, (int32_t)vectors + 32))
        return false;
    clt_lanes *lanes = (clt_lanes *)world->lanes.at;
    __builtin_memset(lanes, 0, (size_t)batches * sizeof *lanes);
    const clt_task *tasks = world->tasks.at;
    for (int32_t i = 0, count = world->tasks.count; i < count; i++) {
        clt_task task = tasks[i];
        if (task.tier != level) continue;
        uint32_t place = (uint32_t)tier->buckets[task.group][task.colour];
        tier->buckets[task.group][task.colour] += task.colour == COLOURS ? 4 : 1;
        clt_lanes *four = &lanes[place / 4];
        four->a.at[place % 4] = task.a * (int32_t)sizeof(f4);
        four->b.at[place % 4] = task.b * (int32_t)sizeof(f4);
        four->sources[place % 4] = 1 + (task.group < GROUP_FLAT ? JOINT_ROWS * task.source + task.row : task.source);
    }
    for (int group = 0; group < GROUPS; lanes += tier->runs[group++].count) {
        tier->runs[group].lanes = lanes;
        tier->runs[group].batches = world->batches.at + offsets[group];
    }
    return true;
}

bool clt_batch_tasks(clt_plan *tier, int level) {
    colour_tasks(tier, level);
    return fill_lanes(tier, level);
}

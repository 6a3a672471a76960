// The sub-stepped soft solver: lists the contacts and joint rows that act, packs them four to a batch so that no two in
// a batch share a body, and runs the substeps. A body that nothing holds or touches never comes here.
#include "dynamics/solver.h"

#include "dynamics/joint.h"

/// Substeps in a tick, in tier 0.
#define SUBSTEPS 4
/// Tasks of one colour share no movable body. A task that finds no colour gets a batch to itself.
#define COLOURS 15
#define BUCKETS (COLOURS + 1)
/// px and radians a tick. The solver's rounding leaves less than this on a body at rest, and programs test for 0.
#define STILL ((f4){1e-6f, 1e-6f, 1e-8f, 0})
/// In place of a task's body: a fixed end that the host has moved.
#define DRAWN_END (-2)

// The joint's one task is the last so far.
CLT_COLD static void draw_end(clt_world *world, clt_joint *joint) {
    clt_task *task = &world->tasks.at[world->tasks.count - 1];
    joint->is_drawn = false;
    if (joint_flags(world, joint, 0) & joint_flags(world, joint, 1) & BODY_ACTIVE) return;
    *(joint_flags(world, joint, 0) & BODY_ACTIVE ? &task->b : &task->a) = DRAWN_END;
    world->drawn_ends++;
}

CLT_STAGE static bool list_joint_tasks(clt_world *world) {
    clt_joint *joints = world->joints.at;
    const uint32_t *flags = world->flags.at;
    int32_t count = 0;
    for (int32_t i = 0, end = world->joints.count; i < end; i++) {
        clt_joint *joint = &joints[i];
        int32_t a = joint->bodies[0];
        int32_t b = joint->bodies[1];
        if (!joint->is_live || !(((a < 0 ? 0 : flags[a]) | (b < 0 ? 0 : flags[b])) & BODY_MOVABLE)) continue;
        if (!RESERVE(world->tasks, count + JOINT_ROWS)) return false;
        for (uint32_t rows = joint->rows; rows; rows &= rows - 1) {
            int row = __builtin_ctz(rows);
            int group = row == ROW_MAIN ? joint->main_group : clt_joint_group(joint, row);
            world->tasks.at[count++] = (clt_task){a, b, i, (uint8_t)group, 0, 0, (uint8_t)row};
        }
        world->tasks.count = count;
        if (joint->is_drawn) draw_end(world, joint);
    }
    return true;
}

// Also lists the bouncy contacts in `world->pending`.
CLT_STAGE static bool list_contact_tasks(clt_world *world) {
    if (!RESERVE_MORE(world->tasks, world->contacts.count)) return false;
    uint32_t *flags = world->flags.at;
    clt_task *task = world->tasks.at + world->tasks.count;
    world->pending.count = 0;
    const clt_contact *contacts = world->contacts.at;
    for (int32_t i = 0, count = world->contacts.count; i < count; i++) {
        const clt_contact *contact = &contacts[i];
        if (!is_solid(contact)) continue;
        int32_t a = contact->body_a;
        int32_t b = contact->body_b;
        uint32_t moves_a = flags[a] & BODY_MOVABLE;
        uint32_t moves_b = flags[b] & BODY_MOVABLE;
        if (!(moves_a | moves_b)) continue;
        int group = (moves_a & moves_b ? GROUP_FLAT : GROUP_FLAT_WALL) + ((contact->flags & CONTACT_ROUND) != 0);
        flags[a] |= moves_a * (BODY_TOUCHING / BODY_MOVABLE);
        flags[b] |= moves_b * (BODY_TOUCHING / BODY_MOVABLE);
        *task++ = (clt_task){a, b, i, (uint8_t)group, 0, 0, 0};
        if (contact->restitution > 0) PUSH(world->pending, i);
    }
    world->tasks.count = (int32_t)(task - world->tasks.at);
    return true;
}

/// One tier's share of the step.
typedef struct plan {
    clt_solver solver;
    int32_t rows;
    int32_t *slots;  ///< The body of each row.
    int32_t *row_of; ///< The row of each active body, or 0.
    /// For each row, the colours that it has used in each group.
    uint16_t (*colours)[16];
    int32_t buckets[GROUPS][BUCKETS];
    clt_run runs[GROUPS];
} plan;

// The end travels to its new place during the step, so that what hangs from it gets that speed and can be thrown.
// A change of length counts as travel along the rod.
CLT_COLD static int32_t add_drawn_row(plan *tier, const clt_joint *joint, int side) {
    const clt_world *world = tier->solver.world;
    clt_joint_end a = joint_end(world, joint, 0);
    clt_joint_end b = joint_end(world, joint, 1);
    clt_vec travel = vec_step(joint->drawn_by, vec_unit(joint_gap(&a, &b)), side ? -joint->let_out : joint->let_out);
    int32_t row = tier->rows++;
    tier->slots[row] = DRAWN_END;
    tier->solver.moves[row] = (f4){-travel.x, -travel.y, 0, 0};
    tier->solver.starts[row] = tier->solver.velocities[row] = tier->solver.moves[row] / -world->dt;
    tier->solver.masses[row] = F4_ZERO;
    return row;
}

CLT_STAGE static int32_t add_row(plan *tier, int32_t slot) {
    clt_body *body = &tier->solver.world->bodies.at[slot];
    int32_t row = tier->rows++;
    tier->slots[row] = slot;
    tier->solver.starts[row] = body->velocity;
    tier->solver.velocities[row] = body->velocity + body->acceleration * tier->solver.h;
    tier->solver.moves[row] = F4_ZERO;
    tier->solver.masses[row] = (f4){body->inverse_mass, body->inverse_inertia, 0, 0};
    __builtin_memset(tier->colours[row], 0, sizeof *tier->colours);
    return tier->row_of[slot] = row;
}

CLT_INLINE int32_t row_for(plan *tier, const int32_t *row_of, int32_t slot, uint32_t flags) {
    if (!(flags & BODY_ACTIVE)) return 0;
    return row_of[slot] ? row_of[slot] : add_row(tier, slot);
}

CLT_STAGE static void colour_tasks(plan *tier, int level) {
    const clt_world *world = tier->solver.world;
    const uint32_t *flags = world->flags.at;
    const int32_t *row_of = tier->row_of;
    uint16_t(*colours)[16] = tier->colours;
    for (clt_task *task = world->tasks.at, *end = task + world->tasks.count; task < end; task++) {
        if (task->tier != level) continue;
        clt_task was = *task;
        uint32_t flags_a = was.a < 0 ? 0 : flags[was.a];
        uint32_t flags_b = was.b < 0 ? 0 : flags[was.b];
        task->a = row_for(tier, row_of, was.a, flags_a);
        task->b = row_for(tier, row_of, was.b, flags_b);
        // Tasks may share a body that takes no impulses, so its mask stays empty.
        uint16_t *used_a = &colours[task->a][was.group];
        uint16_t *used_b = &colours[task->b][was.group];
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
CLT_STAGE static bool fill_lanes(plan *tier, int level) {
    clt_world *world = tier->solver.world;
    int32_t batches = 0;
    int64_t vectors = 0;
    int64_t offsets[GROUPS];
    for (int group = 0; group < GROUPS; group++) {
        int32_t first = batches;
        // Colours fill from 0 upwards, so the first empty one ends the group.
        for (int colour = 0; colour < BUCKETS && tier->buckets[group][colour]; colour++) {
            int32_t tasks = tier->buckets[group][colour];
            tier->buckets[group][colour] = 4 * batches;
            batches += colour == COLOURS ? tasks : (tasks + 3) / 4;
        }
        tier->runs[group] = (clt_run){group, batches - first, NULL, NULL};
        offsets[group] = vectors;
        int32_t size = group < GROUP_FLAT ? clt_joint_batch_size(group) : clt_contact_batch_size(group);
        vectors += (int64_t)(batches - first) * (size / (int32_t)sizeof(f4));
    }
    // The spare room lets a short batch at the end be addressed as a whole one.
    if (vectors > INT32_MAX / 2 || !RESERVE(world->lanes, 4 * batches + 1) ||
        !RESERVE(world->batches, (int32_t)vectors + 32))
        return false;
    int32_t *lanes = world->lanes.at;
    __builtin_memset(lanes, 0xff, (size_t)batches * 4 * sizeof *lanes);
    const clt_task *tasks = world->tasks.at;
    for (int32_t i = 0, count = world->tasks.count; i < count; i++) {
        if (tasks[i].tier != level) continue;
        int32_t *next = &tier->buckets[tasks[i].group][tasks[i].colour];
        int32_t lane = *next;
        *next = lane + (tasks[i].colour == COLOURS ? 4 : 1);
        lanes[lane] = i;
    }
    for (int group = 0; group < GROUPS; lanes += 4 * tier->runs[group++].count) {
        tier->runs[group].lanes = lanes;
        tier->runs[group].batches = world->batches.at + offsets[group];
    }
    return true;
}

typedef void (*kernel)(const clt_solver *, const clt_run *);

CLT_STAGE static void run_all(const plan *tier, kernel for_joints, kernel for_contacts) {
    for (int group = 0; group < GROUPS; group++) {
        if (tier->runs[group].count)
            (group < GROUP_FLAT ? for_joints : for_contacts)(&tier->solver, &tier->runs[group]);
    }
}

CLT_STAGE static void run_substeps(const plan *tier, int substeps) {
    f4 *velocities = tier->solver.velocities;
    f4 *starts = tier->solver.starts;
    f4 *moves = tier->solver.moves;
    int32_t rows = tier->rows;
    float h = tier->solver.h;
    run_all(tier, clt_prepare_joints, clt_prepare_contacts);
    for (int substep = 0; substep < substeps; substep++) {
        // Forces and warm starting in one: all that changed a velocity in the last substep changes it again.
        for (int32_t row = 1; substep > 0 && row < rows; row++) {
            f4 velocity = velocities[row];
            velocities[row] = velocity + (velocity - starts[row]);
            starts[row] = velocity;
        }
        run_all(tier, clt_push_joints, clt_push_contacts);
        for (int32_t row = 1; row < rows; row++) moves[row] += velocities[row] * h;
        run_all(tier, clt_relax_joints, clt_relax_contacts);
    }
    run_all(tier, clt_finish_joints, clt_finish_contacts);
}

// Extreme masses or arms can overflow single precision. The body then stays where it is, and its forces are dropped.
CLT_COLD static void discard_forces(clt_world *world) {
    for (int32_t i = 0; i < world->contacts.count; i++) {
        clt_contact *contact = &world->contacts.at[i];
        clt_contact_point *points = contact->points;
        float forces = points[0].force + points[1].force + contact->friction_force + contact->rolling_torque;
        if (absf(forces + points[0].gap + points[1].gap) < CLT_HUGE) continue;
        points[0] = points[1] = (clt_contact_point){0};
        contact->friction_force = contact->rolling_torque = 0;
        contact->count = 0;
    }
    for (int32_t i = 0; i < world->joints.count; i++) {
        clt_joint *joint = &world->joints.at[i];
        if (!(vec_length(joint->load) < CLT_HUGE)) joint->load = vec(0, 0);
        for (int row = 0; row < JOINT_ROWS; row++) {
            if (!(absf(joint->forces[row]) < CLT_HUGE)) joint->forces[row] = 0;
        }
    }
}

// The part of a change of velocity that the body's own forces explain. Without the travel that goes with it, a force
// that a program works out from positions would act late, and pump energy into whatever it shakes.
CLT_STAGE static f4 unresisted(f4 change, f4 gained) {
    bool only_turns = gained[0] == 0 && gained[1] == 0;
    f4 explained = change * gained;
    f4 whole = change * change;
    float share = only_turns ? explained[2] * inverse_or_zero(whole[2])
                             : (explained[0] + explained[1]) * inverse_or_zero(whole[0] + whole[1]);
    return change * (share > 0 ? minf(share, 1) : 0);
}

CLT_STAGE static void write_back(const plan *tier, int substeps) {
    clt_world *world = tier->solver.world;
    float dt = world->dt;
    // Substeps travel less than one whole step would, by this much for each unit of velocity that they gain.
    float shortfall = dt * (float)(substeps - 1) / (float)(2 * substeps);
    bool overflowed = false;
    for (int32_t row = 1; row < tier->rows; row++) {
        int32_t slot = tier->slots[row];
        if (slot == DRAWN_END) continue;
        clt_body *body = &world->bodies.at[slot];
        uint32_t flags = world->flags.at[slot];

        if (!(flags & BODY_MOVABLE)) continue;
        f4 velocity = tier->solver.velocities[row];
        f4 travel = tier->solver.moves[row] + body->offset;
        if (i4_bits(f4_abs(velocity) + f4_abs(travel) < 1e12f) != 15) {
            velocity = travel = F4_ZERO;
            overflowed = true;
        }
        f4 gained = body->acceleration * dt;
        f4 reaction = velocity - (body->velocity + gained);
        if (flags & BODY_TUGGED) body->reaction = flags & BODY_TOUCHING ? f4_xy(reaction / dt) : vec(0, 0);
        if (i4_bits(f4_abs(reaction) > f4_abs(gained) * 1e-3f + f4_abs(velocity) * 4e-6f + 1e-7f)) {
            flags |= BODY_PUSHED;
            if (flags & BODY_FORCED) travel += unresisted(velocity - body->velocity, gained) * shortfall;
            if (flags & BODY_MENDING) velocity = clt_mended_velocity(body, velocity, dt);
            body->velocity = f4_keep(f4_abs(velocity) > STILL, velocity);
        } else {
            travel += gained * shortfall;
        }
        body->travel = travel;
        bool only_solved = (flags & (BODY_PUSHED | BODY_TOUCHING | BODY_DEFLECTED | BODY_FORCED | BODY_EJECTED)) ==
                           (BODY_PUSHED | BODY_TOUCHING);
        if (only_solved &&
            !i4_bits(f4_abs(travel) * (f4){1, 1, body->swing, 0} > minf(RESTED_TRAVEL, 0.1f * body->inner)))
            flags |= BODY_RESTED;
        world->flags.at[slot] = flags | BODY_STEERED;
    }
    if (overflowed) discard_forces(world);
}

CLT_STAGE static bool solve_tier(clt_world *world, int level) {
    // At least two, and none longer than the one that the stiffness was chosen for.
    int substeps = (int)maxf(2, __builtin_ceilf(SUBSTEPS * world->dt - 0.1f)) << level;
    int32_t capacity = world->active.count + world->drawn_ends + 1;
    f4 *work = world->work.at;
    plan tier = {
        .solver = {world, work, work + capacity, work + 2 * capacity, work + 3 * capacity, world->dt / (float)substeps,
                   (float)substeps / world->dt, (float)(1 << level)},
        .rows = 1,
        .colours = (void *)(work + 4 * capacity),
        .slots = (int32_t *)(work + 6 * capacity),
        .row_of = (int32_t *)(work + 7 * capacity),
    };
    for (int i = 0; i < 5; i++) work[i * capacity] = F4_ZERO;
    work[4 * capacity + 1] = F4_ZERO;
    for (const int32_t *slot = world->active.at, *end = slot + world->active.count; slot < end; slot++)
        tier.row_of[*slot] = 0;
    colour_tasks(&tier, level);
    if (!fill_lanes(&tier, level)) return false;
    run_substeps(&tier, substeps);
    write_back(&tier, substeps);
    return true;
}

CLT_STAGE bool clt_solve(clt_world *world) {
    world->tasks.count = world->drawn_ends = 0;
    if (!RESERVE(world->tasks, 1) || !list_joint_tasks(world) || !list_contact_tasks(world)) return false;
    if (!RESERVE(world->work, world->bodies.count + 7 * (world->active.count + world->drawn_ends + 1))) return false;
    if (world->has_placed) clt_nudge(world);
    clt_bounce(world, world->pending.at, world->pending.count);
    uint32_t tiers = clt_build_islands(world);
    if (world->tasks.count == 0) return true;
    if (world->has_walkers) clt_walk(world, false);
    if (world->has_mending) clt_start_mending(world);
    bool solved = true;
    for (int level = 0; solved && tiers >> level; level++) solved = !(tiers >> level & 1) || solve_tier(world, level);
    if (world->has_mending) clt_finish_mending(world);
    if (world->has_walkers) clt_walk(world, true);
    return solved;
}

// The sub-stepped soft solver. A body that nothing holds or touches never comes here.
#include "dynamics/solver.h"

/// Substeps in a tick, in tier 0.
#define SUBSTEPS 4
/// px and radians a tick. The solver's rounding leaves less than this on a body at rest, and programs test for 0.
#define STILL ((f4){1e-6f, 1e-6f, 1e-8f, 0})

typedef void (*kernel)(const clt_solver *, const clt_run *);

CLT_STAGE static void run_all(const clt_plan *tier, kernel for_joints, kernel for_contacts) {
    for (int group = 0; group < GROUPS; group++) {
        if (tier->runs[group].count)
            (group < GROUP_FLAT ? for_joints : for_contacts)(&tier->solver, &tier->runs[group]);
    }
}

CLT_STAGE static void run_substeps(const clt_plan *tier, int substeps) {
    f4 *velocities = tier->solver.velocities;
    f4 *starts = tier->solver.starts;
    f4 *moves = tier->solver.moves;
    int32_t rows = tier->solver.world->row_slots.count;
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
        clt_touch *touch = &world->touches.at[i];
        if (contact->count == 0) continue;
        clt_contact_point *points = touch->points;
        float forces = points[0].force + points[1].force + touch->friction_force + touch->rolling_torque;
        if (absf(forces + points[0].gap + points[1].gap) < CLT_HUGE) continue;
        points[0] = points[1] = (clt_contact_point){0};
        touch->friction_force = touch->rolling_torque = 0;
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

CLT_STAGE static void write_back(const clt_plan *tier, int substeps) {
    clt_world *world = tier->solver.world;
    float dt = world->dt;
    // Substeps travel less than one whole step would, by this much for each unit of velocity that they gain.
    float shortfall = dt * (float)(substeps - 1) / (float)(2 * substeps);
    bool overflowed = false;
    for (int32_t row = 1; row < world->row_slots.count; row++) {
        int32_t slot = world->row_slots.at[row];
        if (slot == DRAWN_END) continue;
        clt_body *body = &world->bodies.at[slot];
        uint32_t flags = world->flags.at[slot];

        if (!(flags & BODY_MOVABLE)) continue;
        const clt_flight *flight = flight_of(world, slot);
        f4 velocity = tier->solver.velocities[row];
        f4 travel = tier->solver.moves[row] + flight->offset;
        if (i4_bits(f4_abs(velocity) + f4_abs(travel) < 1e12f) != 15) {
            velocity = travel = F4_ZERO;
            overflowed = true;
        }
        f4 gained = flight->acceleration * dt;
        f4 reaction = velocity - (body->velocity + gained);
        if (flags & BODY_TUGGED)
            world->traits.at[slot].reaction = flags & BODY_TOUCHING ? f4_xy(reaction / dt) : vec(0, 0);
        if (i4_bits(f4_abs(reaction) > f4_abs(gained) * 1e-3f + f4_abs(velocity) * 4e-6f + 1e-7f)) {
            flags |= BODY_PUSHED;
            if (flags & BODY_FORCED) travel += unresisted(velocity - body->velocity, gained) * shortfall;
            if (flags & BODY_MENDING) velocity = clt_mended_velocity(body, velocity, gained, flags & BODY_TOUCHING);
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

CLT_STAGE static bool solve_tier(clt_world *world, int level, bool is_as_before) {
    // At least two, and none longer than the one that the stiffness was chosen for.
    int substeps = (int)maxf(2, __builtin_ceilf(SUBSTEPS * world->dt - 0.1f)) << level;
    int32_t capacity = world->active.count + world->drawn_ends + 1;
    f4 *work = world->work.at;
    clt_plan tier = {
        .solver = {world, work, work + capacity, work + 2 * capacity, work + 3 * capacity, world->dt / (float)substeps,
                   (float)substeps / world->dt, (float)(1 << level)},
        .colours = work + 4 * capacity,
        .row_of = (int32_t *)(work + 5 * capacity + 1),
    };
    for (int i = 0; i < 4; i++) work[i * capacity] = F4_ZERO;
    if (!clt_batch_tasks(&tier, level, is_as_before)) return false;
    run_substeps(&tier, substeps);
    write_back(&tier, substeps);
    return true;
}

CLT_STAGE bool clt_solve(clt_world *world) {
    bool is_listed = clt_list_tasks(world);
    bool had_plan = world->has_plan;
    world->has_plan = false;
    if (!is_listed) return false;
    // Five vectors for each row, and a row for each body; or, before that, a vector for each body.
    int32_t rows = world->active.count + world->drawn_ends + 1;
    int32_t vectors = 5 * rows + world->bodies.count / 4 + 2;
    if (!RESERVE(world->work, vectors > world->bodies.count ? vectors : world->bodies.count)) return false;
    if (world->has_placed) clt_nudge(world);
    clt_bounce(world, world->pending.at, world->pending.count);
    uint32_t tiers = clt_build_islands(world);
    if (world->tasks.count == 0) return true;
    if (world->has_walkers) clt_start_walking(world);
    if (world->has_mending) clt_start_mending(world);
    bool solved = true;
    for (int level = 0; solved && tiers >> level; level++)
        solved = !(tiers >> level & 1) || solve_tier(world, level, had_plan && tiers == 1);
    world->has_plan = solved && tiers == 1 && !world->drawn_ends;
    if (world->has_mending) clt_finish_mending(world);
    if (world->has_walkers) clt_finish_walking(world);
    return solved;
}

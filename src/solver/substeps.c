// The sub-stepped soft solver. A body that nothing holds or touches never comes here.
#include "solver/batches.h"

/// Substeps in a tick, in level 0.
#define SUBSTEPS 4
/// px and radians a tick. The solver's rounding leaves less than this on a body at rest, and programs test for 0.
#define STILL ((f4){1e-6f, 1e-6f, 1e-8f, 0})

typedef void (*kernel)(const clt_solver *, const clt_run *);

CLT_STAGE static void run_all(const clt_plan *plan, kernel for_joints, kernel for_contacts) {
    for (int group = 0; group < GROUPS; group++) {
        if (plan->runs[group].count)
            (group < GROUP_FACE ? for_joints : for_contacts)(&plan->solver, &plan->runs[group]);
    }
}

CLT_STAGE static void run_substeps(const clt_plan *plan, int substeps) {
    f4 *velocities = plan->solver.velocities;
    f4 *starts = plan->solver.starts;
    f4 *displacements = plan->solver.displacements;
    int32_t count = plan->solver.world->solver_slots.count;
    float h = plan->solver.h;
    run_all(plan, clt_prepare_joints, clt_prepare_contacts);
    for (int substep = 0; substep < substeps; substep++) {
        // Forces and warm starting in one: all that changed a velocity in the last substep changes it again.
        for (int32_t i = 1; substep > 0 && i < count; i++) {
            f4 velocity = velocities[i];
            velocities[i] = velocity + (velocity - starts[i]);
            starts[i] = velocity;
        }
        run_all(plan, clt_solve_joints, clt_solve_contacts);
        for (int32_t i = 1; i < count; i++) displacements[i] += velocities[i] * h;
        run_all(plan, clt_relax_joints, clt_relax_contacts);
    }
    run_all(plan, clt_store_joint_forces, clt_store_contact_forces);
}

// Extreme masses or arms can overflow single precision. The body then stays where it is, and its forces are dropped.
CLT_COLD static void discard_forces(clt_world *world) {
    for (int32_t i = 0; i < world->contacts.count; i++) {
        clt_contact *contact = &world->contacts.at[i];
        clt_contact_manifold *manifold = &world->manifolds.at[i];
        if (contact->count == 0) continue;
        clt_contact_point *points = manifold->points;
        float forces = points[0].force + points[1].force + manifold->friction_force + manifold->rolling_torque;
        if (absf(forces + points[0].separation + points[1].separation) < CLT_HUGE) continue;
        points[0] = points[1] = (clt_contact_point){0};
        manifold->friction_force = manifold->rolling_torque = 0;
        contact->count = 0;
    }
    for (int32_t i = 0; i < world->joints.count; i++) {
        clt_joint *joint = &world->joints.at[i];
        if (!(vec_length(joint->load) < CLT_HUGE)) joint->load = vec(0, 0);
        if (!(absf(joint->force_y) < CLT_HUGE)) joint->force_y = 0;
        for (int row = 0; row < JOINT_ROWS; row++) {
            if (!(absf(joint->forces[row]) < CLT_HUGE)) joint->forces[row] = 0;
        }
    }
}

// The part of a change of velocity that the body's own forces explain. Without the displacement that goes with it, a
// force that a program works out from positions would act late, and pump energy into whatever it shakes.
CLT_STAGE static f4 unresisted(f4 change, f4 gained) {
    bool only_turns = gained[0] == 0 && gained[1] == 0;
    f4 explained = change * gained;
    f4 whole = change * change;
    float share = only_turns ? explained[2] * inverse_or_zero(whole[2])
                             : (explained[0] + explained[1]) * inverse_or_zero(whole[0] + whole[1]);
    return change * (share > 0 ? minf(share, 1) : 0);
}

CLT_COLD static f4 velocity_without_gain(const clt_body *body, f4 solved, f4 gained, bool is_touching) {
    f4 unhindered = body->velocity + gained;
    if (!is_touching) {
        // Its joints may bear its weight and no more, so a chain that was thrown flies on.
        clt_vec pull = f4_xy(solved - unhindered);
        pull = vec_scale(vec_unit(pull), minf(vec_length(pull), vec_length(f4_xy(gained))));
        return unhindered + (f4){pull.x, pull.y, 0, 0};
    }
    f4 weights = {1, 1, body->max_extent, 0};
    f4 gain = (solved * solved - unhindered * unhindered) * weights * weights;
    return gain[0] + gain[1] + gain[2] > 0 ? body->velocity : solved;
}

CLT_STAGE static void write_back(const clt_plan *plan, int substeps) {
    clt_world *world = plan->solver.world;
    float dt = world->dt;
    // Substeps travel less than one whole step would, by this much for each unit of velocity that they gain.
    float shortfall = dt * (float)(substeps - 1) / (float)(2 * substeps);
    bool overflowed = false;
    for (int32_t i = 1; i < world->solver_slots.count; i++) {
        int32_t slot = world->solver_slots.at[i];
        if (slot < 0) continue;
        clt_body *body = &world->bodies.at[slot];
        uint32_t flags = world->step_flags.at[slot];

        if (!(flags & STEP_MOVABLE)) continue;
        const clt_prediction *prediction = prediction_of(world, slot);
        f4 velocity = plan->solver.velocities[i];
        f4 displacement = plan->solver.displacements[i] + prediction->offset;
        if (i4_bits(f4_abs(velocity) + f4_abs(displacement) < 1e12f) != 15) {
            velocity = displacement = F4_ZERO;
            overflowed = true;
        }
        f4 gained = prediction->acceleration * dt;
        f4 reaction = velocity - (body->velocity + gained);
        if (world->flags.at[slot] & BODY_HAS_SPRING)
            world->properties.at[slot].reaction = flags & STEP_TOUCHING ? f4_xy(reaction / dt) : vec(0, 0);
        if (i4_bits(f4_abs(reaction) > f4_abs(gained) * 1e-3f + f4_abs(velocity) * 4e-6f + 1e-7f)) {
            flags |= STEP_HAS_SOLVED_VELOCITY;
            if (flags & STEP_FORCED) displacement += unresisted(velocity - body->velocity, gained) * shortfall;
            if (flags & STEP_GAINS_NO_SPEED)
                velocity = velocity_without_gain(body, velocity, gained, flags & STEP_TOUCHING);
            body->velocity = f4_keep(f4_abs(velocity) > STILL, velocity);
        } else {
            displacement += gained * shortfall;
        }
        body->displacement = displacement;
        bool only_solved =
            (flags & (STEP_HAS_SOLVED_VELOCITY | STEP_TOUCHING | STEP_BOUNCED | STEP_FORCED | STEP_SHIFTED)) ==
            (STEP_HAS_SOLVED_VELOCITY | STEP_TOUCHING);
        if (only_solved && !i4_bits(f4_abs(displacement) * (f4){1, 1, body->max_extent, 0} >
                                    minf(RESTED_DISPLACEMENT, 0.1f * body->min_extent)))
            world->flags.at[slot] |= BODY_RESTED;
        world->step_flags.at[slot] = flags | STEP_HAS_SOLVED_MOTION;
    }
    if (overflowed) discard_forces(world);
}

CLT_STAGE static bool solve_level(clt_world *world, const clt_material_laws *laws, int level, bool is_as_before) {
    // At least two, and none longer than the one that the stiffness was chosen for.
    int substeps = (int)maxf(2, __builtin_ceilf(SUBSTEPS * world->dt - 0.1f)) << level;
    int32_t capacity = world->active.count + world->moving_anchors.count + 1;
    size_t mark = world->arena.used;
    f4 *room = TAKE(world, f4, 4 * capacity);
    if (!room) return false;
    clt_plan plan = {.solver = {world, laws, room, room + capacity, room + 2 * capacity, room + 3 * capacity,
                                world->dt / (float)substeps, (float)substeps / world->dt, (float)(1 << level)}};
    for (int i = 0; i < 4; i++) room[i * capacity] = F4_ZERO;
    bool is_batched = clt_batch_constraints(&plan, level, is_as_before);
    if (is_batched) {
        run_substeps(&plan, substeps);
        write_back(&plan, substeps);
    }
    clt_arena_release(&world->arena, mark);
    return is_batched;
}

CLT_STAGE bool clt_solve_constraints(clt_world *world, const clt_material_laws *laws, uint32_t levels) {
    bool had_plan = world->has_plan;
    bool solved = true;
    for (int level = 0; solved && levels >> level; level++)
        solved = !(levels >> level & 1) || solve_level(world, laws, level, had_plan && levels == 1);
    world->has_plan = solved && levels == 1;
    return solved;
}

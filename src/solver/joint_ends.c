// From joints to the ends of the solver's batches, and what all that have such ends do alike.
#include "solver/joint_batch.h"

// A's arm and B's, in world axes.
CLT_INLINE f4 arms_of(const clt_world *world, const clt_joint *joint) {
    f4 arms = f4_narrow(*(const d2 *)joint->anchors[0], *(const d2 *)joint->anchors[1]);
    // A body's turn is far away in memory, so an end at its centre does without.
    uint32_t has_arm = i4_bits(arms != 0);
    clt_vec a = joint->bodies[0] >= 0 && has_arm & 3 ? world->properties.at[joint->bodies[0]].turn : vec(0, 0);
    clt_vec b = joint->bodies[1] >= 0 && has_arm & 12 ? world->properties.at[joint->bodies[1]].turn : vec(0, 0);
    return arms * (f4){a.x, a.x, b.x, b.x} + F4_SHUFFLE(arms, arms, 1, 0, 3, 2) * (f4){-a.y, a.y, -b.y, b.y};
}

CLT_STAGE static void move_arms(const clt_world *world, const clt_joint *joint, f4 *arms) {
    clt_joint_end a = joint_end(world, joint, 0);
    clt_joint_end b = joint_end(world, joint, 1);
    clt_joint_type_of(joint->kind)->move_anchors(world, joint, &a, &b);
    *arms = (f4){a.arm.x, a.arm.y, b.arm.x, b.arm.y};
}

// Returns each joint's `turning`, `force_y` and `yields`.
CLT_INLINE f4x4 prepare_arms(const clt_world *world, const clt_lanes *lanes, joint_arms *out) {
    f4 arms[4];
    f4 others[4];
    for (int lane = 0; lane < 4; lane++) {
        arms[lane] = others[lane] = F4_ZERO;
        if (!lanes->sources[lane]) continue;
        const clt_joint *joint = joint_of(world->joints.at, lanes->sources[lane]);
        arms[lane] = arms_of(world, joint);
        others[lane] = (f4){joint->turning, joint->force_y, joint->yields, 0};
        if (clt_joint_types[joint->kind]->move_anchors) move_arms(world, joint, &arms[lane]);
    }
    f4x4 arm = f4_transpose(arms[0], arms[1], arms[2], arms[3]);
    out->a = (vecs){arm.x, arm.y};
    out->b = (vecs){arm.z, arm.w};
    return f4_transpose(others[0], others[1], others[2], others[3]);
}

CLT_INLINE d2 centre_of(const clt_body_motion *motions, const clt_joint *joint, int side) {
    return *(const d2 *)(joint->bodies[side] < 0 ? joint->anchors[side] : &motions[joint->bodies[side]].x);
}

CLT_STAGE void clt_prepare_ends(const clt_solver *solver, const clt_lanes *lanes, joint_centres *centres,
                                joint_arms *arms, joint_numbers *numbers) {
    clt_joint *joints = solver->world->joints.at;
    const clt_body_motion *motions = solver->world->motions.at;
    f4 records[4];
    for (int lane = 0; lane < 4; lane++) {
        int32_t source = lanes->sources[lane];
        records[lane] = F4_ZERO;
        if (!source) continue;
        clt_joint *joint = joint_of(joints, source);
        joint->load = vec(0, 0);
        joint->torque = 0;
        records[lane] = f4_narrow(centre_of(motions, joint, 1) - centre_of(motions, joint, 0), (d2){0, 0});
        records[lane][2] = joint->length;
        records[lane][3] = joint->forces[row_of(source)];
    }
    f4x4 fields = f4_transpose(records[0], records[1], records[2], records[3]);
    f4x4 a = gather(solver->masses, lanes->a);
    f4x4 b = gather(solver->masses, lanes->b);
    *centres = (joint_centres){lanes->a, lanes->b, a.x, b.x, {fields.x, fields.y}};
    numbers->length = fields.z;
    numbers->mass = shared_mass(a, b);
    numbers->impulse.x = fields.w * solver->h;
    if (!arms) return;
    f4x4 others = prepare_arms(solver->world, lanes, arms);
    centres->separation = vecs_add(centres->separation, vecs_sub(arms->b, arms->a));
    arms->inertia_a = a.y * others.x;
    arms->inertia_b = b.y * others.x;
    arms->share = numbers->mass * (a.x + b.x);
    numbers->impulse.y = others.y * solver->h;
    numbers->yields = others.z > 0;
}

CLT_STAGE void clt_warm_joints(const clt_solver *solver, const joint_centres *centres, const joint_arms *arms,
                               const wrench *impulse) {
    f4x4 a = gather(solver->velocities, centres->a);
    f4x4 b = gather(solver->velocities, centres->b);
    give(centres, arms, &a, &b, *impulse);
    scatter_two(solver->velocities, centres->a, a, centres->b, b);
}

CLT_STAGE void clt_add_joint_work(const clt_solver *solver, const joint_centres *centres, const joint_arms *arms,
                                  const wrench *total, f4 drives) {
    float dt = solver->world->dt;
    f4x4 wall_a = gather_linear(solver->velocities, centres->a);
    f4x4 wall_b = gather_linear(solver->velocities, centres->b);
    f4 work = drives + f4_abs(f4_keep(centres->mass_a == 0, total->x * wall_a.x + total->y * wall_a.y) +
                              f4_keep(centres->mass_b == 0, total->x * wall_b.x + total->y * wall_b.y)) *
                           dt;
    if (arms) {
        work += f4_abs(total->turn_a * gather(solver->displacements, centres->a).z) *
                    unanswered(arms->inertia_a, gather(solver->masses, centres->a).y) +
                f4_abs(total->turn_b * gather(solver->displacements, centres->b).z) *
                    unanswered(arms->inertia_b, gather(solver->masses, centres->b).y);
    }
    add_work(solver, centres->a, centres->b, centres->mass_a > 0, work * (WORK_MARGIN / dt));
}

// A row's softness refers to the mass that the row alone meets. A spring's may refer to one that the joint's other
// rows add to.
CLT_STAGE clt_softness clt_spring_softness(const clt_solver *solver, const clt_joint *joint, clt_measure measure,
                                           clt_vec axis, float share) {
    const clt_joint_type *type = clt_joint_type_of(joint->kind);
    float scale = 1;
    if (type->sprung_mass) {
        clt_joint_end a = joint_end(solver->world, joint, 0);
        clt_joint_end b = joint_end(solver->world, joint, 1);
        float lever_a = vec_cross(vec_add(a.arm, joint_separation(&a, &b)), axis);
        float lever_b = vec_cross(b.arm, axis);
        float response = measure == MEASURE_ANGLE
                             ? a.inverse_inertia + b.inverse_inertia
                             : a.inverse_mass + b.inverse_mass + a.inverse_inertia * lever_a * lever_a +
                                   b.inverse_inertia * lever_b * lever_b;
        scale = rootf(type->sprung_mass(solver->world, joint, a, b) * response * inverse_or_zero(share));
    }
    float frequency = joint->hertz * RADIANS_A_TICK_PER_HERTZ * scale;
    return softness_of(clampf(frequency, 1e-6f, JOINT_FREQUENCY * solver->stiffening), joint->damping_ratio * scale,
                       solver->h);
}

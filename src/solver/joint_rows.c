// From joints to the solver's batches of rows, and back.
#include "solver/joint_batch.h"

/// The share of a lone change of length that becomes speed, as in Matter.js. The rest is closed as an error.
#define SUDDEN_GROWTH 0.4f

// A rod whose length the host changes is a piston: it grows during the step, and what it pushes gets that speed.
CLT_COLD static void prepare_growth(const clt_solver *solver, joint_batch *batch, int lane, const clt_joint *joint) {
    float missing = joint->length - vec_length(vec(batch->separation_x[lane], batch->separation_y[lane]));
    float growth = clampf(joint->grown_by, minf(missing, 0), maxf(missing, 0));
    if (!joint->has_moving_anchor) growth *= SUDDEN_GROWTH;
    batch->target[lane] -= growth;
    batch->speed[lane] = growth / solver->world->dt;
}

// Changes what differs from a rod that holds its length.
CLT_STAGE static void prepare_row(const clt_solver *solver, joint_batch *batch, int lane, const clt_joint *joint,
                                  clt_joint_row row) {
    bool is_limit = row.role == ROLE_LOWER || row.role == ROLE_UPPER;
    float sign = row.role == ROLE_UPPER ? -1 : 1;
    clt_vec axis = vec(1, 0);
    float value = 0;
    if (row.measure != MEASURE_DISTANCE) {
        float target = row.role == ROLE_LOWER ? joint->lower : row.role == ROLE_UPPER ? joint->upper : 0;
        axis = joint_axis(solver->world, joint);
        if (row.measure == MEASURE_ACROSS) axis = vec_perp(axis);
        value = vec_dot(axis, vec(batch->separation_x[lane], batch->separation_y[lane]));
        batch->target[lane] = row.role == ROLE_SPRING ? joint->target : sign * target;
    } else if (joint->is_growing && !is_limit) {
        prepare_growth(solver, batch, lane, joint);
    }
    set_lane(&batch->axis_x, lane, sign * axis.x);
    set_lane(&batch->axis_y, lane, sign * axis.y);
    clt_softness soft = {0, 1, 0};
    if (row.role == ROLE_SPRING) {
        batch->is_spring[lane] = -1;
        soft = clt_spring_softness(solver, joint, row.measure, axis, f4_lane(&batch->share, lane));
    } else if (row.role == ROLE_MOTOR) {
        clt_drive drive = clt_motor_drive(solver, joint, row.measure, value, batch->mass_a[lane] + batch->mass_b[lane]);
        batch->speed[lane] = drive.speed;
        batch->low[lane] = drive.low;
        batch->high[lane] = drive.high;
    } else {
        batch->is_limit[lane] = -is_limit;
        batch->low[lane] = is_limit ? 0 : -CLT_HUGE;
        return;
    }
    set_lane(&batch->bias_rate, lane, soft.bias_rate);
    set_lane(&batch->mass_scale, lane, soft.mass_scale);
    set_lane(&batch->impulse_scale, lane, soft.impulse_scale);
}

CLT_INLINE void prepare_rows(const clt_solver *solver, joint_batch *batch, const clt_lanes *lanes, clt_softness rigid) {
    batch->axis_x = f4_all(1);
    batch->axis_y = batch->speed = F4_ZERO;
    batch->is_limit = batch->is_spring = (i4){0, 0, 0, 0};
    batch->low = f4_all(-CLT_HUGE);
    batch->high = f4_all(CLT_HUGE);
    batch->bias_rate = f4_all(rigid.bias_rate);
    batch->mass_scale = f4_all(rigid.mass_scale);
    batch->impulse_scale = f4_all(rigid.impulse_scale);
    for (int lane = 0; lane < 4 && lanes->sources[lane]; lane++) {
        const clt_joint *joint = joint_of(solver->world->joints.at, lanes->sources[lane]);
        clt_joint_row row = joint->rows[row_of(lanes->sources[lane])];
        if (row.measure != MEASURE_DISTANCE || row.role != ROLE_HOLD || joint->is_growing)
            prepare_row(solver, batch, lane, joint, row);
    }
}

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

CLT_INLINE void prepare_arms(const clt_solver *solver, joint_batch *batch, const clt_lanes *lanes) {
    const clt_world *world = solver->world;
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
    f4x4 other = f4_transpose(others[0], others[1], others[2], others[3]);
    batch->arm_ax = arm.x;
    batch->arm_ay = arm.y;
    batch->arm_bx = arm.z;
    batch->arm_by = arm.w;
    batch->separation_x += arm.z - arm.x;
    batch->separation_y += arm.w - arm.y;
    batch->inertia_a *= other.x;
    batch->inertia_b *= other.x;
    batch->given_a = batch->given_b = batch->pin.total_y = F4_ZERO;
    batch->pin.impulse_y = other.y * solver->h;
    batch->yield = f4_pick(other.z > 0, yield_point(batch->target), f4_all(CLT_HUGE));
}

CLT_INLINE d2 centre_of(const clt_body_motion *motions, const clt_joint *joint, int side) {
    return *(const d2 *)(joint->bodies[side] < 0 ? joint->anchors[side] : &motions[joint->bodies[side]].x);
}

// Fills the fields that every kind of row has.
CLT_INLINE void prepare_batch(const clt_solver *solver, joint_batch *batch, const clt_lanes *lanes, int group) {
    clt_joint *joints = solver->world->joints.at;
    const clt_body_motion *motions = solver->world->motions.at;
    batch->a = lanes->a;
    batch->b = lanes->b;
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
    batch->separation_x = fields.x;
    batch->separation_y = fields.y;
    batch->target = fields.z;
    batch->impulse = fields.w * solver->h;
    f4x4 a = gather(solver->masses, batch->a);
    f4x4 b = gather(solver->masses, batch->b);
    batch->mass_a = a.x;
    batch->mass_b = b.x;
    batch->mass = shared_mass(a, b);
    batch->total = batch->given_x = batch->given_y = F4_ZERO;
    if (group == GROUP_CENTRE_ROD) return;
    batch->share = batch->mass * (a.x + b.x);
    batch->inertia_a = a.y;
    batch->inertia_b = b.y;
}

CLT_STAGE static void prepare_joints(const clt_solver *solver, const clt_run *run) {
    int group = run->group;
    clt_softness rigid = rigid_softness(solver);
    for (int32_t i = 0; i < run->count; i++) {
        joint_batch *batch = batch_at(run, group, i);
        const clt_lanes *lanes = &run->lanes[i];
        prepare_batch(solver, batch, lanes, group);
        if (group == GROUP_CENTRE_ROD) continue;
        prepare_arms(solver, batch, lanes);
        if (group != GROUP_PIN) prepare_rows(solver, batch, lanes, rigid);
    }
    clt_warm_rows(solver, run);
}

CLT_STAGE static void add_joint_work(const clt_solver *solver, const clt_run *run) {
    int group = run->group;
    const clt_world *world = solver->world;
    if (group == GROUP_CENTRE_ROD && !world->has_moving_walls && world->moving_anchors.count == 0) return;
    for (int32_t i = 0; i < run->count; i++) {
        const joint_batch *batch = batch_at(run, group, i);
        f4x4 a = gather(solver->displacements, batch->a);
        f4x4 b = gather(solver->displacements, batch->b);
        wrench total = wrench_of(batch, group, batch->total, group == GROUP_PIN ? batch->pin.total_y : F4_ZERO);
        f4x4 wall_a = gather_linear(solver->velocities, batch->a);
        f4x4 wall_b = gather_linear(solver->velocities, batch->b);
        f4 work = f4_abs(f4_keep(batch->mass_a == 0, total.x * wall_a.x + total.y * wall_a.y) +
                         f4_keep(batch->mass_b == 0, total.x * wall_b.x + total.y * wall_b.y)) *
                  world->dt;
        if (group != GROUP_CENTRE_ROD) {
            work += f4_abs(total.turn_a * a.z) * unanswered(batch->inertia_a, gather(solver->masses, batch->a).y) +
                    f4_abs(total.turn_b * b.z) * unanswered(batch->inertia_b, gather(solver->masses, batch->b).y);
        }
        if (group != GROUP_CENTRE_ROD && group != GROUP_PIN) {
            // A stretchy rod gives nothing back.
            f4 sprung = total.x * (b.x - a.x) + total.y * (b.y - a.y) + total.turn_b * b.z - total.turn_a * a.z;
            work += f4_abs(batch->total * batch->speed) * world->dt +
                    f4_keep(batch->is_spring & (batch->yield == CLT_HUGE), f4_abs(sprung));
        }
        add_work(solver, batch->a, batch->b, batch->mass_a > 0, work * (WORK_MARGIN / world->dt));
    }
}

// The torque about B's own anchor of a force that the solver applied at another point.
CLT_COLD static float torque_of_moved_anchor(const clt_world *world, const clt_joint *joint, clt_vec solved_arm) {
    return vec_cross(vec_sub(solved_arm, joint_end(world, joint, 1).arm), joint->load);
}

CLT_STAGE static void store_forces(const clt_solver *solver, const clt_run *run) {
    clt_joint *joints = solver->world->joints.at;
    const clt_run own = *run;
    float per_step = 1 / solver->world->dt;
    float per_h = solver->per_h;
    for (int32_t i = 0; i < 4 * own.count; i++) {
        int32_t source = own.lanes[i >> 2].sources[i & 3];
        if (!source) continue;
        clt_joint *joint = joint_of(joints, source);
        int row = row_of(source);
        const joint_batch *batch = batch_at(&own, own.group, i >> 2);
        joint->forces[row] = f4_lane(&batch->impulse, i) * per_h;
        float mean = f4_lane(&batch->total, i) * per_step;
        if (own.group == GROUP_PIN) {
            joint->force_y = f4_lane(&batch->pin.impulse_y, i) * per_h;
            joint->load = vec(mean, f4_lane(&batch->pin.total_y, i) * per_step);
            if (joint->kind == CLT_WELD)
                joint->torque += torque_of_moved_anchor(solver->world, joint,
                                                        vec(f4_lane(&batch->arm_bx, i), f4_lane(&batch->arm_by, i)));
        } else if (own.group == GROUP_CENTRE_ROD) {
            joint->load.x += mean;
        } else {
            clt_joint_row what = joint->rows[row];
            *(what.measure == MEASURE_ACROSS ? &joint->load.y : &joint->load.x) +=
                what.role == ROLE_UPPER ? -mean : mean;
        }
    }
}

const clt_kernels clt_row_kernels = {sizeof(joint_batch),
                                     {prepare_joints, clt_solve_rows, clt_relax_rows, add_joint_work, store_forces}};

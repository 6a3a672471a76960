// From joints to the solver's batches of rows, and back.
#include "solver/joint_batch.h"

/// px/tick^2 on the lighter body: what a motor with no maximum may reach, so that a jammed one stays finite.
#define STRONGEST_MOTOR 300.0f
/// The share of a lone change of length that becomes speed, as in Matter.js. The rest is closed as an error.
#define SUDDEN_GROWTH 0.4f
/// On one body: as many as a mesh with cross braces has.
#define FEW_JOINTS 8.0f

int32_t clt_joint_batch_size(int group) { return group == GROUP_PULLEY ? clt_pulley_batch_size() : batch_size(group); }

static bool has_limit(const clt_joint *joint, clt_measure measure) {
    for (const clt_joint_row *row = joint->rows; row < joint->rows + joint->row_count; row++) {
        if (row->measure == measure && (row->role == ROLE_LOWER || row->role == ROLE_UPPER)) return true;
    }
    return false;
}

// A motor slows down for its joint's limit, or the two would fight with ever greater forces.
CLT_COLD static void prepare_motor(const clt_solver *solver, joint_batch *batch, int lane, const clt_joint *joint,
                                   float value, clt_measure measure) {
    float dt = solver->world->dt;
    float speed = joint->motor_speed;
    // Beyond a limit it leads back, at half the error a tick.
    float below = joint->lower - value;
    float above = joint->upper - value;
    float easing = 2 * maxf(dt, 1);
    if (has_limit(joint, measure))
        speed = clampf(speed, below / (below > 0 ? easing : dt), above / (above < 0 ? easing : dt));
    float inverse = measure == MEASURE_ANGLE ? batch->inertia_a[lane] + batch->inertia_b[lane]
                                             : batch->mass_a[lane] + batch->mass_b[lane];
    batch->high[lane] = minf(joint->motor_strength, STRONGEST_MOTOR * inverse_or_zero(inverse)) * solver->h;
    batch->low[lane] = -batch->high[lane];
    // Holding back does no harm, so a brake keeps all of its strength.
    if (speed > 0) batch->high[lane] = minf(batch->high[lane], joint->drive_limit * solver->h);
    if (speed < 0) batch->low[lane] = maxf(batch->low[lane], -joint->drive_limit * solver->h);
    batch->speed[lane] = speed;
}

// A rod whose length the host changes is a piston: it grows during the step, and what it pushes gets that speed.
CLT_COLD static void prepare_growth(const clt_solver *solver, joint_batch *batch, int lane, const clt_joint *joint) {
    float missing = joint->length - vec_length(vec(batch->separation_x[lane], batch->separation_y[lane]));
    float growth = clampf(joint->grown_by, minf(missing, 0), maxf(missing, 0));
    if (!joint->has_moving_anchor) growth *= SUDDEN_GROWTH;
    batch->target[lane] -= growth;
    batch->speed[lane] = growth / solver->world->dt;
}

// A row's softness refers to the mass that the row alone meets. A spring's may refer to one that the joint's other
// rows add to.
CLT_COLD static clt_softness spring_softness(const clt_solver *solver, const joint_batch *batch, int lane,
                                             const clt_joint *joint, clt_measure measure) {
    const clt_joint_type *type = clt_joint_type_of(joint->kind);
    float scale = 1;
    if (type->sprung_mass) {
        clt_joint_end a = joint_end(solver->world, joint, 0);
        clt_joint_end b = joint_end(solver->world, joint, 1);
        clt_vec axis = vec(batch->axis_x[lane], batch->axis_y[lane]);
        float lever_a = vec_cross(vec_add(a.arm, joint_separation(&a, &b)), axis);
        float lever_b = vec_cross(b.arm, axis);
        float response = measure == MEASURE_ANGLE
                             ? a.inverse_inertia + b.inverse_inertia
                             : a.inverse_mass + b.inverse_mass + a.inverse_inertia * lever_a * lever_a +
                                   b.inverse_inertia * lever_b * lever_b;
        scale = rootf(type->sprung_mass(solver->world, joint, a, b) * response * inverse_or_zero(batch->share[lane]));
    }
    float frequency = joint->hertz * RADIANS_A_TICK_PER_HERTZ * scale;
    return softness_of(clampf(frequency, 1e-6f, JOINT_FREQUENCY * solver->stiffening), joint->damping_ratio * scale,
                       solver->h);
}

CLT_COLD static void prepare_row(const clt_solver *solver, joint_batch *batch, int lane, const clt_joint *joint,
                                 clt_joint_row row) {
    const clt_world *world = solver->world;
    bool is_limit = row.role == ROLE_LOWER || row.role == ROLE_UPPER;
    float sign = row.role == ROLE_UPPER ? -1 : 1;
    float target = row.role == ROLE_LOWER ? joint->lower : row.role == ROLE_UPPER ? joint->upper : 0;
    if (row.role == ROLE_SPRING && !joint->is_line) target = joint->target;
    clt_vec axis = vec(1, 0);
    float value = 0;
    if (row.measure == MEASURE_ANGLE || row.measure == MEASURE_GEARING) {
        axis.y = row.measure == MEASURE_GEARING ? joint->ratio : 1;
        value = joint_angle(world, joint, axis.y);
        batch->target[lane] = sign * (target - value);
    } else if (row.measure != MEASURE_DISTANCE) {
        axis = joint_axis(world, joint);
        if (row.measure == MEASURE_ACROSS) axis = vec_perp(axis);
        value = vec_dot(axis, vec(batch->separation_x[lane], batch->separation_y[lane]));
        batch->target[lane] = sign * target;
    } else if (joint->is_growing && !is_limit) {
        prepare_growth(solver, batch, lane, joint);
    }
    batch->axis_x[lane] = sign * axis.x;
    batch->axis_y[lane] = sign * axis.y;
    batch->is_limit[lane] = -is_limit;
    batch->is_spring[lane] = -(row.role == ROLE_SPRING);
    batch->low[lane] = is_limit ? 0 : -CLT_HUGE;
    batch->high[lane] = CLT_HUGE;
    clt_softness soft = rigid_softness(solver);
    if (row.role == ROLE_SPRING) {
        soft = spring_softness(solver, batch, lane, joint, row.measure);
    } else if (row.role == ROLE_MOTOR) {
        soft = (clt_softness){0, 1, 0};
        prepare_motor(solver, batch, lane, joint, value, row.measure);
    }
    batch->bias_rate[lane] = soft.bias_rate;
    batch->mass_scale[lane] = soft.mass_scale;
    batch->impulse_scale[lane] = soft.impulse_scale;
}

CLT_STAGE static void prepare_arms(const clt_solver *solver, joint_batch *batch, int lane, int32_t source, int group) {
    const clt_joint *joint = joint_of(solver->world->joints.at, source);
    clt_joint_end a = joint_end(solver->world, joint, 0);
    clt_joint_end b = joint_end(solver->world, joint, 1);
    const clt_joint_type *type = clt_joint_type_of(joint->kind);
    if (type->move_anchors) type->move_anchors(solver->world, joint, &a, &b);
    clt_vec separation = joint_separation(&a, &b);
    batch->separation_x[lane] = separation.x;
    batch->separation_y[lane] = separation.y;
    batch->inertia_a[lane] = a.inverse_inertia * joint->turning;
    batch->inertia_b[lane] = b.inverse_inertia * joint->turning;
    batch->yield[lane] = joint->yields ? yield_point(f4_all(joint->length))[0] : CLT_HUGE;
    batch->arm_ax[lane] = a.arm.x;
    batch->arm_ay[lane] = a.arm.y;
    batch->arm_bx[lane] = b.arm.x;
    batch->arm_by[lane] = b.arm.y;
    if (group == GROUP_PIN) {
        batch->pin.impulse_y[lane] = joint->force_y * solver->h;
    } else {
        prepare_row(solver, batch, lane, joint, joint->rows[row_of(source)]);
    }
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
    // Many rows that each give one body their whole correction overshoot together, and shake it to pieces. So beyond a
    // few, each takes the body to be that much lighter.

    batch->mass = f4_inverse_or_zero(a.x * f4_max(a.z * (1 / FEW_JOINTS), f4_all(1)) +
                                     b.x * f4_max(b.z * (1 / FEW_JOINTS), f4_all(1)));
    if (group != GROUP_CENTRE_ROD) batch->share = batch->mass * (a.x + b.x);
    batch->total = batch->given_x = batch->given_y = F4_ZERO;
}

CLT_STAGE void clt_prepare_joints(const clt_solver *solver, const clt_run *run) {
    int group = run->group;
    if (group == GROUP_PULLEY) {
        clt_prepare_pulleys(solver, run);
        return;
    }
    if (group != GROUP_CENTRE_ROD) __builtin_memset(run->batches, 0, (size_t)run->count * sizeof(joint_batch));
    for (int32_t i = 0; i < run->count; i++) {
        joint_batch *batch = batch_at(run, group, i);
        const clt_lanes *lanes = &run->lanes[i];
        prepare_batch(solver, batch, lanes, group);
        for (int lane = 0; group != GROUP_CENTRE_ROD && lane < 4 && lanes->sources[lane]; lane++)
            prepare_arms(solver, batch, lane, lanes->sources[lane], group);
    }
    clt_warm_joints(solver, run);
}

// The share of a body's turning that a row cannot slow, and which therefore drives it.
CLT_INLINE f4 unanswered(f4 row_inertia, f4 body_inertia) {
    return f4_pick(body_inertia > 0, 1 - row_inertia / body_inertia, f4_all(1));
}

CLT_STAGE void clt_add_joint_work(const clt_solver *solver, const clt_run *run) {
    int group = run->group;
    const clt_world *world = solver->world;
    if (group == GROUP_PULLEY) {
        clt_add_pulley_work(solver, run);
        return;
    }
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

CLT_INLINE float lane_of(const f4 *field, int32_t i) { return ((const float *)field)[i & 3]; }

// The torque about B's own anchor of a force that the solver applied at another point.
CLT_COLD static float torque_of_moved_anchor(const clt_world *world, const clt_joint *joint, clt_vec solved_arm) {
    return vec_cross(vec_sub(solved_arm, joint_end(world, joint, 1).arm), joint->load);
}

CLT_STAGE void clt_store_joint_forces(const clt_solver *solver, const clt_run *run) {
    if (run->group == GROUP_PULLEY) {
        clt_store_pulley_forces(solver, run);
        return;
    }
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
        joint->forces[row] = lane_of(&batch->impulse, i) * per_h;
        float mean = lane_of(&batch->total, i) * per_step;
        if (own.group == GROUP_PIN) {
            joint->force_y = lane_of(&batch->pin.impulse_y, i) * per_h;
            joint->load = vec(mean, lane_of(&batch->pin.total_y, i) * per_step);
            if (joint->kind == CLT_WELD)
                joint->torque += torque_of_moved_anchor(solver->world, joint,
                                                        vec(lane_of(&batch->arm_bx, i), lane_of(&batch->arm_by, i)));
        } else if (own.group == GROUP_CENTRE_ROD) {
            joint->load.x += mean;
        } else if (own.group == GROUP_ANGLE) {
            joint->torque += mean * lane_of(&batch->axis_x, i);
        } else {
            clt_joint_row what = joint->rows[row];
            *(what.measure == MEASURE_ACROSS ? &joint->load.y : &joint->load.x) +=
                what.role == ROLE_UPPER ? -mean : mean;
        }
    }
}

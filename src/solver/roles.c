// What a joint's motor, spring and limits ask of their rows in one step.
#include "solver/roles.h"

/// px/tick^2 on the lighter body: what a motor with no maximum may reach, so that a jammed one stays finite.
#define STRONGEST_MOTOR 300.0f

// A motor slows down for its joint's limit, or the two would fight with ever greater forces. `motors` has each joint's
// speed and strength in z and w.
CLT_INLINE void prepare_motors(const clt_solver *solver, const role_start *start, f4x4 motors, f4 drive_limit,
                               role_lanes *rows) {
    f4 per_step = f4_all(1 / solver->world->dt);
    // Beyond a limit it leads back, at half the error a tick.
    f4 easing = 0.5f * f4_min(per_step, f4_all(1));
    f4 below = rows->bounds.lower - start->value;
    f4 above = rows->bounds.upper - start->value;
    f4 speed = rows->motor.speed =
        f4_clamp(motors.z, below * f4_pick(below > 0, easing, per_step), above * f4_pick(above < 0, easing, per_step));
    f4 strength = f4_min(motors.w, STRONGEST_MOTOR * f4_inverse_or_zero(start->inverse_mass));
    // Holding back does no harm, so a brake keeps all of its strength.
    f4 driving = f4_min(strength, drive_limit);
    rows->motor.low = f4_pick(speed < 0, driving, strength) * -solver->h;
    rows->motor.high = f4_pick(speed > 0, driving, strength) * solver->h;
    rows->motor.total = F4_ZERO;
}

CLT_STAGE static void prepare_springs(const clt_solver *solver, const clt_joint *const *joints, uint32_t lanes,
                                      clt_measure measure, const role_start *start, role_lanes *rows) {
    rows->spring.total = rows->spring.target = rows->spring.bias_rate = rows->spring.mass_scale = F4_ZERO;
    rows->spring.yield = f4_all(CLT_HUGE);
    for (; lanes; lanes &= lanes - 1) {
        int lane = __builtin_ctz(lanes);
        const clt_joint *joint = joints[lane];
        clt_softness soft =
            clt_spring_softness(solver, joint, measure, vecs_lane(&start->axis, lane), f4_lane(&start->share, lane));
        set_lane(&rows->spring.target, lane, joint->is_line ? 0 : joint->target);
        set_lane(&rows->spring.bias_rate, lane, soft.bias_rate);
        set_lane(&rows->spring.mass_scale, lane, soft.mass_scale);
        if (joint->yields) set_lane(&rows->spring.yield, lane, LEAST_YIELD);
        rows->yields |= joint->yields;
    }
}

CLT_STAGE void clt_prepare_roles(const clt_solver *solver, const clt_lanes *lanes, uint32_t measures,
                                 const role_start *start, role_lanes *rows) {
    static const clt_joint no_joint;
    const clt_joint *joints[4] = {&no_joint, &no_joint, &no_joint, &no_joint};
    f4 forces[ROLES] = {0};
    uint32_t roles[4] = {0};
    for (int lane = 0; lane < 4 && lanes->sources[lane]; lane++) {
        const clt_joint *joint = joints[lane] = joint_of(solver->world->joints.at, lanes->sources[lane]);
        for (int row = row_of(lanes->sources[lane]); row < joint->row_count; row++) {
            clt_joint_row what = joint->rows[row];
            if (!(measures >> what.measure & 1)) continue;
            roles[lane] |= 1U << what.role;
            set_lane(&forces[what.role], lane, joint->forces[row]);
        }
    }
    i4 has = {(int32_t)roles[0], (int32_t)roles[1], (int32_t)roles[2], (int32_t)roles[3]};
    rows->roles = roles[0] | roles[1] | roles[2] | roles[3];
    rows->yields = false;
    rows->motor.impulse = forces[ROLE_MOTOR] * solver->h;
    rows->spring.impulse = forces[ROLE_SPRING] * solver->h;
    rows->bounds.impulse = (forces[ROLE_LOWER] - forces[ROLE_UPPER] + forces[ROLE_HOLD]) * solver->h;
    rows->impulse = rows->motor.impulse + rows->spring.impulse + rows->bounds.impulse;
    rows->total = F4_ZERO;
    i4 is_limit = rows->bounds.is_limit = (has & 1 << ROLE_HOLD) == 0;
    f4x4 numbers = {0};
    if (rows->roles != 1U << ROLE_HOLD) numbers = f4_fields((const void *const *)joints, offsetof(clt_joint, lower));
    rows->bounds.lower = f4_keep(is_limit, f4_pick((has & 1 << ROLE_LOWER) != 0, numbers.x, f4_all(-CLT_HUGE)));
    rows->bounds.upper = f4_keep(is_limit, f4_pick((has & 1 << ROLE_UPPER) != 0, numbers.y, f4_all(CLT_HUGE)));
    if (rows->roles & 1U << ROLE_MOTOR) {
        i4 has_motor = (has & 1 << ROLE_MOTOR) != 0;
        f4 limit = {joints[0]->drive_limit, joints[1]->drive_limit, joints[2]->drive_limit, joints[3]->drive_limit};
        numbers.z = f4_keep(has_motor, numbers.z);
        numbers.w = f4_keep(has_motor, numbers.w);
        prepare_motors(solver, start, numbers, f4_keep(has_motor, limit), rows);
    }
    if (rows->roles & 1U << ROLE_SPRING)
        prepare_springs(solver, joints, i4_bits((has & 1 << ROLE_SPRING) != 0), __builtin_ctz(measures), start, rows);
}

CLT_STAGE void clt_store_roles(const clt_solver *solver, const role_lanes *rows, int lane, int32_t source,
                               uint32_t measures) {
    clt_joint *joint = joint_of(solver->world->joints.at, source);
    float bound = f4_lane(&rows->bounds.impulse, lane);
    // Halves of a sum and a difference, since a choice would be a branch.
    const float impulses[ROLES] = {[ROLE_MOTOR] = f4_lane(&rows->motor.impulse, lane),
                                   [ROLE_SPRING] = f4_lane(&rows->spring.impulse, lane),
                                   [ROLE_LOWER] = 0.5f * (absf(bound) + bound),
                                   [ROLE_UPPER] = 0.5f * (absf(bound) - bound),
                                   [ROLE_HOLD] = bound};
    for (int row = row_of(source); row < joint->row_count; row++) {
        clt_joint_row what = joint->rows[row];
        if (measures >> what.measure & 1) joint->forces[row] = impulses[what.role] * solver->per_h;
    }
}

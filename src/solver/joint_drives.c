// What a joint's motor and spring ask of their rows in one step.
#include "solver/joint_batch.h"

/// px/tick^2 on the lighter body: what a motor with no maximum may reach, so that a jammed one stays finite.
#define STRONGEST_MOTOR 300.0f

static bool has_limit(const clt_joint *joint, clt_measure measure) {
    for (const clt_joint_row *row = joint->rows; row < joint->rows + joint->row_count; row++) {
        if (row->measure == measure && (row->role == ROLE_LOWER || row->role == ROLE_UPPER)) return true;
    }
    return false;
}

// A motor slows down for its joint's limit, or the two would fight with ever greater forces.
CLT_STAGE clt_drive clt_motor_drive(const clt_solver *solver, const clt_joint *joint, clt_measure measure, float value,
                                    float inverse_mass) {
    float dt = solver->world->dt;
    float speed = joint->motor_speed;
    // Beyond a limit it leads back, at half the error a tick.
    float below = joint->lower - value;
    float above = joint->upper - value;
    float easing = 2 * maxf(dt, 1);
    if (has_limit(joint, measure))
        speed = clampf(speed, below / (below > 0 ? easing : dt), above / (above < 0 ? easing : dt));
    float strength = minf(joint->motor_strength, STRONGEST_MOTOR * inverse_or_zero(inverse_mass));
    // Holding back does no harm, so a brake keeps all of its strength.
    float driving = minf(strength, joint->drive_limit);
    return (clt_drive){speed, (speed < 0 ? driving : strength) * -solver->h,
                       (speed > 0 ? driving : strength) * solver->h};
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

// Four joint rows as the solver holds them.
#pragma once
#include "solver/batches.h"

/// Radians a tick: 60 Hz.
#define JOINT_FREQUENCY 6.2831853f
#define JOINT_DAMPING 2.0f
/// px. The stretch at which a rod or pin yields: this share of its length, and at least the next.
#define YIELD_STRAIN 0.1f
#define LEAST_YIELD 0.75f

/// On one body: as many as a mesh with cross braces has.
#define FEW_JOINTS 8.0f

/// The work of a drive is worked out from the step as a whole, and may be short by this factor.
#define WORK_MARGIN 1.5f

/// The joint and the row of a lane's source.
CLT_INLINE clt_joint *joint_of(clt_joint *joints, int32_t source) {
    return &joints[(uint32_t)(source - 1) / JOINT_ROWS];
}
CLT_INLINE int row_of(int32_t source) { return (int)((uint32_t)(source - 1) % JOINT_ROWS); }

/// An impulse on B, whose opposite acts on A, with its turning effect on each.
typedef struct wrench {
    f4 x, y, turn_a, turn_b;
} wrench;

/// A rod between centres uses only the fields before `inertia_a`.
typedef struct joint_batch {
    clt_body_offsets a, b;
    f4 mass_a, mass_b;             ///< Inverses.
    f4 separation_x, separation_y; ///< From A's anchor to B's, at the start of the step.
    f4 target;                     ///< Taken off the row's value to give its error.
    f4 impulse, total;             ///< In the last substep, and in all so far.
    /// As the bodies now stand: the row's direction, its error and its mass. A pin keeps its error in x and y.
    f4 x, y, error, mass;
    /// The linear part of all that the row gave in the last substep, which the solver repeats in the next.
    f4 given_x, given_y;

    f4 inertia_a, inertia_b;
    f4 arm_ax, arm_ay, arm_bx, arm_by;
    f4 given_a, given_b;
    f4 share; ///< Of its mass that it solves with: see shared_mass.
    f4 yield; ///< The error at which it yields.
    union {
        struct {
            f4 lever_a, lever_b;
            f4 axis_x, axis_y; ///< On A at the start of the step.
            f4 bias_rate, mass_scale, impulse_scale, low, high, speed;
            i4 is_limit, is_spring;
        };
        struct {
            f4 impulse_y, total_y, ax, ay, bx, by, mass_xy, mass_yy;
        } pin;
    };
} joint_batch;

CLT_INLINE int32_t batch_size(int group) {
    return (int32_t)(group == GROUP_CENTRE_ROD ? offsetof(joint_batch, inertia_a) : sizeof(joint_batch));
}

CLT_INLINE joint_batch *batch_at(const clt_run *run, int group, int32_t i) {
    return (joint_batch *)((char *)run->batches + i * batch_size(group));
}

CLT_INLINE clt_softness rigid_softness(const clt_solver *solver) {
    return softness_of(JOINT_FREQUENCY * solver->stiffening, JOINT_DAMPING, solver->h);
}

CLT_INLINE wrench wrench_of(const joint_batch *batch, int group, f4 first, f4 second) {
    if (group == GROUP_CENTRE_ROD) return (wrench){batch->x * first, batch->y * first, F4_ZERO, F4_ZERO};
    if (group != GROUP_PIN)
        return (wrench){batch->x * first, batch->y * first, batch->lever_a * first, batch->lever_b * first};
    return (wrench){first, second, batch->pin.ax * second - batch->pin.ay * first,
                    batch->pin.bx * second - batch->pin.by * first};
}

CLT_INLINE f4 yield_point(f4 length) { return f4_max(YIELD_STRAIN * length, f4_all(LEAST_YIELD)); }

CLT_INLINE void set_lane(f4 *field, int lane, float value) { ((float *)field)[lane] = value; }

/// The mass that a row between centres solves with, given its bodies' `masses`. Many rows that each give one body their
/// whole correction overshoot together, and shake it to pieces. So beyond a few, each takes the body to be that much
/// lighter.
CLT_INLINE f4 shared_mass(f4x4 a, f4x4 b) {
    return f4_inverse_or_zero(a.x * f4_max(a.z * (1 / FEW_JOINTS), f4_all(1)) +
                              b.x * f4_max(b.z * (1 / FEW_JOINTS), f4_all(1)));
}

/// The share of a body's turning that a row cannot slow, and which therefore drives it.
CLT_INLINE f4 unanswered(f4 row_inertia, f4 body_inertia) {
    return f4_pick(body_inertia > 0, 1 - row_inertia / body_inertia, f4_all(1));
}

// joint_drives.c
/// The speed that a motor aims for, and the least and greatest impulse that it may give in a substep.
typedef struct clt_drive {
    float speed, low, high;
} clt_drive;
/// `value` is the measure at the start of the step, and `inverse_mass` what the row meets.
clt_drive clt_motor_drive(const clt_solver *solver, const clt_joint *joint, clt_measure measure, float value,
                          float inverse_mass);
clt_softness clt_spring_softness(const clt_solver *solver, const clt_joint *joint, clt_measure measure, clt_vec axis,
                                 float share);

// joint_solver.c
/// Applies the last step's forces.
void clt_warm_rows(const clt_solver *solver, const clt_run *run);
void clt_solve_rows(const clt_solver *solver, const clt_run *run);
void clt_relax_rows(const clt_solver *solver, const clt_run *run);

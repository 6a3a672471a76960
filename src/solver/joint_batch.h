// Four joint rows as the solver holds them.
#pragma once
#include "solver/batches.h"

/// Radians a tick: 60 Hz.
#define JOINT_FREQUENCY 6.2831853f
#define JOINT_DAMPING 2.0f
/// px. The stretch at which a rod or pin yields: this share of its length, and at least the next.
#define YIELD_STRAIN 0.1f
#define LEAST_YIELD 0.75f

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
    f4 share; ///< Of its mass that it solves with: see prepare_batch.
    f4 yield; ///< The error at which it yields.
    union {
        struct {
            f4 lever_a, lever_b;
            f4 axis_x, axis_y; ///< On A at the start of the step. A row of angles keeps B's and A's factors.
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

// joint_solver.c
/// Applies the last step's forces.
void clt_warm_joints(const clt_solver *solver, const clt_run *run);

// pulley_solver.c: the joints' kernels, for GROUP_PULLEY.
int32_t clt_pulley_batch_size(void);
void clt_prepare_pulleys(const clt_solver *solver, const clt_run *run);
void clt_solve_pulleys(const clt_solver *solver, const clt_run *run);
void clt_relax_pulleys(const clt_solver *solver, const clt_run *run);
void clt_add_pulley_work(const clt_solver *solver, const clt_run *run);
void clt_store_pulley_forces(const clt_solver *solver, const clt_run *run);

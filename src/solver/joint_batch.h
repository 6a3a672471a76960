// What the solver's batches of four joints have in common. Unlike contacts, joints turn with their bodies in every
// substep. The solver repeats each substep's impulses in the next, so a joint that has turned owes a correction.
#pragma once
#include "solver/batches.h"

/// Radians a tick: 60 Hz.
#define JOINT_FREQUENCY 6.2831853f
#define JOINT_DAMPING 2.0f
/// px. The stretch at which a rod or pin yields: this share of its length, and at least the next.
#define YIELD_STRAIN 0.1f
#define LEAST_YIELD 0.75f
/// (radians/tick)^2, and radians/tick. Beyond its yield point a row is only this stiff, with this damping. A chain that
/// is too short for its gap would otherwise pull so hard that the substeps could not follow its links from side to
/// side.
#define YIELDED_STIFFNESS 10.0f
#define YIELDED_DAMPING 6.0f

/// On one body: as many as a mesh with cross braces has.
#define FEW_JOINTS 8.0f

/// The work of a drive is worked out from the step as a whole, and may be short by this factor.
#define WORK_MARGIN 1.5f

/// The joint and the row of a lane's source.
CLT_INLINE clt_joint *joint_of(clt_joint *joints, int32_t source) {
    return &joints[(uint32_t)(source - 1) / JOINT_ROWS];
}
CLT_INLINE int row_of(int32_t source) { return (int)((uint32_t)(source - 1) % JOINT_ROWS); }

CLT_INLINE void set_lane(f4 *field, int lane, float value) { ((float *)field)[lane] = value; }

/// An impulse on B, whose opposite acts on A, with its turning effect on each.
typedef struct wrench {
    f4 x, y, turn_a, turn_b;
} wrench;

CLT_INLINE wrench wrench_scale(wrench a, f4 s) { return (wrench){a.x * s, a.y * s, a.turn_a * s, a.turn_b * s}; }
CLT_INLINE wrench wrench_add(wrench a, wrench b) {
    return (wrench){a.x + b.x, a.y + b.y, a.turn_a + b.turn_a, a.turn_b + b.turn_b};
}
CLT_INLINE wrench wrench_sub(wrench a, wrench b) {
    return (wrench){a.x - b.x, a.y - b.y, a.turn_a - b.turn_a, a.turn_b - b.turn_b};
}

/// How fast a row grows under these velocities, given what a unit of its impulse is.
CLT_INLINE f4 growth_along(wrench unit, const f4x4 *a, const f4x4 *b) {
    return ((b->x - a->x) * unit.x + (b->y - a->y) * unit.y) + (b->z * unit.turn_b - a->z * unit.turn_a);
}

/// The two bodies' centres.
typedef struct joint_centres {
    clt_body_offsets a, b;
    f4 mass_a, mass_b; ///< Inverses.
    vecs separation;   ///< From A's anchor to B's, at the start of the step.
} joint_centres;

/// The rest of the two ends.
typedef struct joint_arms {
    f4 inertia_a, inertia_b; ///< Inverses.
    vecs a, b;               ///< From each centre to its anchor, at the start of the step.
    f4 share;                ///< Of its mass that a row solves with: see shared_mass.
} joint_arms;

/// `arms` is null for a row that turns nothing.
CLT_INLINE void give(const joint_centres *centres, const joint_arms *arms, f4x4 *a, f4x4 *b, wrench impulse) {
    a->x -= centres->mass_a * impulse.x;
    a->y -= centres->mass_a * impulse.y;
    b->x += centres->mass_b * impulse.x;
    b->y += centres->mass_b * impulse.y;
    if (!arms) return;
    a->z -= arms->inertia_a * impulse.turn_a;
    b->z += arms->inertia_b * impulse.turn_b;
}

/// What a unit of impulse along a unit direction adds to a row's speed.
CLT_INLINE f4 response_to(const joint_centres *centres, const joint_arms *arms, wrench unit) {
    return centres->mass_a + centres->mass_b +
           (arms->inertia_a * unit.turn_a * unit.turn_a + arms->inertia_b * unit.turn_b * unit.turn_b);
}

/// The ends as the bodies now stand.
typedef struct joint_pose {
    vecs arm_a, arm_b, separation;
    vecs turn_a; ///< Since the start of the step.
} joint_pose;

CLT_INLINE joint_pose pose_of(const joint_centres *centres, const joint_arms *arms, f4 *poses) {
    f4x4 a = gather(poses, centres->a);
    f4x4 b = gather(poses, centres->b);
    vecs arm_a = vecs_turn(arms->a, (vecs){a.z, a.w});
    vecs arm_b = vecs_turn(arms->b, (vecs){b.z, b.w});
    vecs swung = vecs_sub(vecs_sub(arm_b, arms->b), vecs_sub(arm_a, arms->a));
    return (joint_pose){
        arm_a, arm_b, vecs_add(vecs_add(centres->separation, (vecs){b.x - a.x, b.y - a.y}), swung), {a.z, a.w}};
}

/// What one pass asks of rows that are rigid. Relaxing leaves out their softness and their bias.
typedef struct joint_pass {
    f4 mass_scale, bias_rate, per_h;
    /// Impulses for a unit of mass: for each px up to the yield point, for each beyond it, and for each px/tick.
    float before_yield, beyond_yield, yield_damping;
} joint_pass;

CLT_INLINE clt_softness rigid_softness(const clt_solver *solver) {
    return softness_of(JOINT_FREQUENCY * solver->stiffening, JOINT_DAMPING, solver->h);
}

CLT_INLINE joint_pass pass_of(const clt_solver *solver, bool is_relaxing) {
    clt_softness soft = is_relaxing ? (clt_softness){0, 1, 0} : solver->joint_softness;
    float frequency = JOINT_FREQUENCY * solver->stiffening;
    return (joint_pass){f4_all(soft.mass_scale),       f4_all(soft.bias_rate),
                        f4_all(solver->per_h),         frequency * frequency * solver->h,
                        YIELDED_STIFFNESS * solver->h, minf(YIELDED_DAMPING * solver->h, 0.5f)};
}

CLT_INLINE f4 yield_point(f4 length) { return f4_max(YIELD_STRAIN * length, f4_all(LEAST_YIELD)); }

/// The greatest impulse for a unit of mass. `growth` is how fast the size of the error grows.
CLT_INLINE f4 strength_at(const joint_pass *pass, f4 yield, f4 error, f4 growth) {
    return f4_max(pass->before_yield * yield + pass->beyond_yield * error + pass->yield_damping * growth, F4_ZERO);
}

/// Cuts an impulse down to what a row can give with this error.
CLT_INLINE f4 after_yield(const joint_pass *pass, f4 yield, f4 error, f4 speed, f4 mass, f4 impulse) {
    i4 has_yielded = f4_abs(error) > yield;
    if (!i4_bits(has_yielded)) return impulse;
    f4 most = mass * strength_at(pass, yield, f4_abs(error), f4_pick(error < 0, -speed, speed));
    return f4_pick(has_yielded, f4_clamp(impulse, -most, most), impulse);
}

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

// joint_ends.c
/// What else a batch's joints have.
typedef struct joint_numbers {
    f4 length, mass;
    vecs impulse; ///< Of the first row; and a pin's second.
    i4 yields;
} joint_numbers;
/// Fills the ends, and clears the joints' loads. With no `arms`, it leaves out a pin's impulse and `yields`.
void clt_prepare_ends(const clt_solver *solver, const clt_lanes *lanes, joint_centres *centres, joint_arms *arms,
                      joint_numbers *numbers);
/// Applies the last step's forces.
void clt_warm_joints(const clt_solver *solver, const joint_centres *centres, const joint_arms *arms,
                     const wrench *impulse);
/// Notes the work of moving ends against the step's `total` impulse, and the momentum times distance of `drives`.
void clt_add_joint_work(const clt_solver *solver, const joint_centres *centres, const joint_arms *arms,
                        const wrench *total, f4 drives);
/// For a joint's spring row. `share` is that of its mass which it solves with.
clt_softness clt_spring_softness(const clt_solver *solver, const clt_joint *joint, clt_measure measure, clt_vec axis,
                                 float share);

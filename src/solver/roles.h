// The rows of a joint that measure one thing, an angle or a translation: a motor, a spring, and limits or a hold. They
// all act in one direction, so they make one constraint.
#pragma once
#include "solver/joint_batch.h"

/// Impulses count from A to B. A role that a lane lacks has numbers that keep its impulse at 0.
typedef struct role_lanes {
    union {
        struct {
            uint32_t roles; ///< A bit for each that some lane has.
            bool yields;    ///< Some lane's spring does.
        };
        f4 room; ///< No vector may straddle two cache lines.
    };
    f4 impulse, total; ///< Of all roles: in the last substep, and in all so far.
    /// The limits and the hold, which is two limits that are always reached.
    struct {
        f4 impulse, lower, upper;
        i4 is_limit;
    } bounds;
    struct {
        f4 impulse, total, speed, low, high;
    } motor;
    struct {
        f4 impulse, total, target, bias_rate, mass_scale, yield;
    } spring;
} role_lanes;

#define LIMIT_ROLES (1U << ROLE_LOWER | 1U << ROLE_UPPER)

/// A measure as the bodies now stand.
typedef struct gauge {
    f4 value;
    f4 mass, response; ///< What a row solves with; and what a unit of impulse adds to its speed.
} gauge;

// A limit that is not reached may just be reached in this substep. `free` is the impulse that would stop the bodies.
CLT_INLINE f4 push_from_bound(const joint_pass *pass, i4 is_limit, f4 error, f4 mass, f4 free) {
    i4 is_clear = is_limit & (error > 0);
    f4 spared = mass * f4_pick(is_clear, pass->per_h, pass->bias_rate) * error;
    return f4_max(F4_ZERO, free - spared) * f4_pick(is_clear, f4_all(1), pass->mass_scale);
}

/// Returns the impulse to give. Only springs stay soft while relaxing.
CLT_INLINE f4 solve_roles(role_lanes *rows, const joint_pass *pass, const gauge *now, f4 speed, bool is_relaxing) {
    f4 given = F4_ZERO;
    if (rows->roles & 1U << ROLE_MOTOR) {
        f4 impulse =
            f4_clamp(rows->motor.impulse - now->mass * (speed - rows->motor.speed), rows->motor.low, rows->motor.high);
        given = impulse - rows->motor.impulse;
        rows->motor.impulse = impulse;
        if (is_relaxing) rows->motor.total += impulse;
    }
    if (rows->roles & 1U << ROLE_SPRING) {
        f4 error = now->value - rows->spring.target;
        f4 growth = speed + now->response * given;
        f4 impulse =
            rows->spring.mass_scale * (rows->spring.impulse - now->mass * (growth + rows->spring.bias_rate * error));
        if (rows->yields) impulse = after_yield(pass, rows->spring.yield, error, growth, now->mass, impulse);
        given += impulse - rows->spring.impulse;
        rows->spring.impulse = impulse;
        if (is_relaxing) rows->spring.total += impulse;
    }
    if (rows->roles & (LIMIT_ROLES | 1U << ROLE_HOLD)) {
        f4 free = (rows->bounds.impulse - now->mass * speed) - now->mass * now->response * given;
        i4 is_limit = rows->bounds.is_limit;
        f4 impulse;
        if (rows->roles & LIMIT_ROLES)
            impulse = push_from_bound(pass, is_limit, now->value - rows->bounds.lower, now->mass, free) -
                      push_from_bound(pass, is_limit, rows->bounds.upper - now->value, now->mass, -free);
        else impulse = f4_keep(~is_limit, (free - now->mass * pass->bias_rate * now->value) * pass->mass_scale);
        given += impulse - rows->bounds.impulse;
        rows->bounds.impulse = impulse;
    }
    rows->impulse += given;
    if (is_relaxing) rows->total += rows->impulse;
    return given;
}

/// The momentum times distance of the motors and springs, when the measure has grown by so much in the step.
CLT_INLINE f4 drives_of(const role_lanes *rows, f4 growth, float dt) {
    f4 drives = F4_ZERO;
    if (rows->roles & 1U << ROLE_MOTOR) drives = f4_abs(rows->motor.total * rows->motor.speed) * dt;
    // A stretchy rod gives nothing back.
    if (rows->roles & 1U << ROLE_SPRING)
        drives += f4_keep(rows->spring.yield == CLT_HUGE, f4_abs(rows->spring.total * growth));
    return drives;
}

// roles.c
/// Where a batch's rows stand at the start of the step.
typedef struct role_start {
    f4 value;
    f4 inverse_mass; ///< What a motor's strength is limited by.
    f4 share;        ///< Of its mass that a row solves with.
    vecs axis;
} role_start;
/// Takes the rows with one of `measures`, which has a bit for each, from the constraints in the lanes.
void clt_prepare_roles(const clt_solver *solver, const clt_lanes *lanes, uint32_t measures, const role_start *start,
                       role_lanes *rows);
/// Gives one lane's rows their forces.
void clt_store_roles(const clt_solver *solver, const role_lanes *rows, int lane, int32_t source, uint32_t measures);

// The rows of a joint that measure its angle, four joints at a time. They all act in one direction, which never turns,
// so a motor, a spring and two limits make one constraint.
#include "solver/joint_batch.h"

/// Impulses and errors count from A to B, except that the upper limit's count the other way.
typedef struct angle_batch {
    clt_body_offsets a, b;
    f4 inertia_a, inertia_b; ///< Inverses.
    f4 ratio, mass;
    f4 start, angle; ///< B's less `ratio` times A's: at the start of the step, and as the bodies now stand.
    f4 impulses[ROLES], totals[ROLES]; ///< In the last substep, and in all so far.
    i4 has[ROLES];
    f4 speed, low, high; ///< The motor's.
    f4 lower, upper;
    f4 target, bias_rate, mass_scale, impulse_scale; ///< The spring's.
    uint32_t roles;                                  ///< A bit for each that some lane has.
} angle_batch;

CLT_INLINE f4 gather_turns(f4 *array, clt_body_offsets at) {
    return (f4){BODY_AT(array, at, 0)[2], BODY_AT(array, at, 1)[2], BODY_AT(array, at, 2)[2], BODY_AT(array, at, 3)[2]};
}

CLT_INLINE void give(const angle_batch *batch, f4 *velocities, f4 impulse) {
    f4 to_a = batch->inertia_a * batch->ratio * impulse;
    f4 to_b = batch->inertia_b * impulse;
    for (int lane = 0; lane < 4; lane++) {
        BODY_AT(velocities, batch->a, lane) -= (f4){0, 0, to_a[lane], 0};
        BODY_AT(velocities, batch->b, lane) += (f4){0, 0, to_b[lane], 0};
    }
    velocities[0] = F4_ZERO;
}

CLT_INLINE f4 sum_of(const f4 *by_role) {
    return by_role[ROLE_MOTOR] + by_role[ROLE_SPRING] + by_role[ROLE_LOWER] - by_role[ROLE_UPPER] + by_role[ROLE_HOLD];
}

CLT_STAGE static void prepare_lane(const clt_solver *solver, angle_batch *batch, int lane, int32_t source,
                                   float share) {
    clt_joint *joint = joint_of(solver->world->joints.at, source);
    clt_measure measure = joint->rows[row_of(source)].measure;
    joint->load = vec(0, 0);
    joint->torque = 0;
    float inertia_a = batch->inertia_a[lane] *= joint->turning;
    float inertia_b = batch->inertia_b[lane] *= joint->turning;
    float ratio = batch->ratio[lane] = measure == MEASURE_GEARING ? joint->ratio : 1;
    float angle = batch->start[lane] = joint_angle(solver->world, joint, ratio);
    for (int row = row_of(source), end = end_of_constraint(joint, row); row < end; row++) {
        clt_role role = joint->rows[row].role;
        batch->roles |= 1U << role;
        batch->has[role][lane] = -1;
        batch->impulses[role][lane] = joint->forces[row] * solver->h;
    }
    if (batch->has[ROLE_LOWER][lane]) batch->lower[lane] = joint->lower;
    if (batch->has[ROLE_UPPER][lane]) batch->upper[lane] = joint->upper;
    if (batch->has[ROLE_MOTOR][lane]) {
        clt_drive drive = clt_motor_drive(solver, joint, measure, angle, inertia_a + inertia_b);
        batch->speed[lane] = drive.speed;
        batch->low[lane] = drive.low;
        batch->high[lane] = drive.high;
    }
    if (!batch->has[ROLE_SPRING][lane]) return;
    clt_softness soft = clt_spring_softness(solver, joint, measure, vec(1, 0), share);
    batch->target[lane] = joint->target;
    batch->bias_rate[lane] = soft.bias_rate;
    batch->mass_scale[lane] = soft.mass_scale;
    batch->impulse_scale[lane] = soft.impulse_scale;
}

CLT_STAGE static void prepare(const clt_solver *solver, const clt_run *run) {
    __builtin_memset(run->batches, 0, (size_t)run->count * sizeof(angle_batch));
    for (int32_t i = 0; i < run->count; i++) {
        angle_batch *batch = (angle_batch *)run->batches + i;
        const clt_lanes *lanes = &run->lanes[i];
        batch->a = lanes->a;
        batch->b = lanes->b;
        f4x4 a = gather(solver->masses, batch->a);
        f4x4 b = gather(solver->masses, batch->b);
        f4 share = shared_mass(a, b) * (a.x + b.x);
        batch->inertia_a = a.y;
        batch->inertia_b = b.y;
        for (int lane = 0; lane < 4 && lanes->sources[lane]; lane++)
            prepare_lane(solver, batch, lane, lanes->sources[lane], share[lane]);
        batch->mass = share * f4_inverse_or_zero(batch->inertia_a * batch->ratio * batch->ratio + batch->inertia_b);
        batch->angle = batch->start;
        give(batch, solver->velocities, sum_of(batch->impulses));
    }
}

/// One pass over one batch.
typedef struct turning {
    f4 speed, given;
    f4 response; ///< What a unit of impulse adds to the speed.
} turning;

// Makes a role's impulse the wanted one, in the lanes that have it. `sign` is the way in which it counts.
CLT_INLINE void set_impulse(angle_batch *batch, turning *now, clt_role role, f4 wanted, float sign) {
    wanted = f4_keep(batch->has[role], wanted);
    f4 change = (wanted - batch->impulses[role]) * sign;
    batch->impulses[role] = wanted;
    now->speed += now->response * change;
    now->given += change;
}

CLT_INLINE f4 softly(const angle_batch *batch, clt_softness soft, clt_role role, f4 speed, f4 error) {
    return batch->impulses[role] * (1 - soft.impulse_scale) -
           batch->mass * soft.mass_scale * (speed + soft.bias_rate * error);
}

// A limit that is not reached may just be reached in this substep.
CLT_INLINE void solve_limit(angle_batch *batch, turning *now, clt_softness soft, float per_h, clt_role role) {
    float sign = role == ROLE_LOWER ? 1 : -1;
    f4 error = role == ROLE_LOWER ? batch->angle - batch->lower : batch->upper - batch->angle;
    f4 speed = now->speed * sign;
    f4 clear = batch->impulses[role] - batch->mass * (speed + error * per_h);
    set_impulse(batch, now, role, f4_max(f4_pick(error > 0, clear, softly(batch, soft, role, speed, error)), F4_ZERO),
                sign);
}

// Only springs stay soft while relaxing.
CLT_STAGE static void solve_angles(const clt_solver *solver, const clt_run *run, bool is_relaxing) {
    clt_softness soft = is_relaxing ? (clt_softness){0, 1, 0} : rigid_softness(solver);
    f4 *velocities = solver->velocities;
    f4 *displacements = solver->displacements;
    float per_h = solver->per_h;
    for (angle_batch *batch = run->batches, *end = batch + run->count; batch < end; batch++) {
        const f4 *impulses = batch->impulses;
        uint32_t roles = batch->roles;
        if (is_relaxing)
            batch->angle = batch->start + (gather_turns(displacements, batch->b) -
                                           gather_turns(displacements, batch->a) * batch->ratio);
        turning now = {gather_turns(velocities, batch->b) - gather_turns(velocities, batch->a) * batch->ratio, F4_ZERO,
                       batch->inertia_a * batch->ratio * batch->ratio + batch->inertia_b};
        if (roles & 1U << ROLE_MOTOR) {
            f4 wanted = impulses[ROLE_MOTOR] - batch->mass * (now.speed - batch->speed);
            set_impulse(batch, &now, ROLE_MOTOR, f4_clamp(wanted, batch->low, batch->high), 1);
        }
        if (roles & 1U << ROLE_SPRING) {
            f4 error = now.speed + batch->bias_rate * (batch->angle - batch->target);
            f4 wanted = impulses[ROLE_SPRING] * (1 - batch->impulse_scale) - batch->mass * batch->mass_scale * error;
            set_impulse(batch, &now, ROLE_SPRING, wanted, 1);
        }
        if (roles & 1U << ROLE_LOWER) solve_limit(batch, &now, soft, per_h, ROLE_LOWER);
        if (roles & 1U << ROLE_UPPER) solve_limit(batch, &now, soft, per_h, ROLE_UPPER);
        if (roles & 1U << ROLE_HOLD)
            set_impulse(batch, &now, ROLE_HOLD, softly(batch, soft, ROLE_HOLD, now.speed, batch->angle), 1);
        give(batch, velocities, now.given);
        for (int role = 0; is_relaxing && role < ROLES; role++) batch->totals[role] += impulses[role];
    }
}

static void solve(const clt_solver *solver, const clt_run *run) { solve_angles(solver, run, false); }
static void relax(const clt_solver *solver, const clt_run *run) { solve_angles(solver, run, true); }

CLT_STAGE static void add_angle_work(const clt_solver *solver, const clt_run *run) {
    float dt = solver->world->dt;
    for (const angle_batch *batch = run->batches, *end = batch + run->count; batch < end; batch++) {
        f4 turn_a = gather_turns(solver->displacements, batch->a) * batch->ratio;
        f4 turn_b = gather_turns(solver->displacements, batch->b);
        f4x4 masses_a = gather(solver->masses, batch->a);
        f4 total = sum_of(batch->totals);
        f4 work = f4_abs(total * turn_a) * unanswered(batch->inertia_a, masses_a.y) +
                  f4_abs(total * turn_b) * unanswered(batch->inertia_b, gather(solver->masses, batch->b).y) +
                  f4_abs(batch->totals[ROLE_MOTOR] * batch->speed) * dt +
                  f4_abs(batch->totals[ROLE_SPRING] * (turn_b - turn_a));
        add_work(solver, batch->a, batch->b, masses_a.x > 0, work * (WORK_MARGIN / dt));
    }
}

CLT_STAGE static void store_forces(const clt_solver *solver, const clt_run *run) {
    for (int32_t i = 0; i < run->count; i++) {
        const angle_batch *batch = (const angle_batch *)run->batches + i;
        f4 torques = sum_of(batch->totals) / solver->world->dt;
        for (int lane = 0; lane < 4 && run->lanes[i].sources[lane]; lane++) {
            int32_t source = run->lanes[i].sources[lane];
            clt_joint *joint = joint_of(solver->world->joints.at, source);
            joint->torque += f4_lane(&torques, lane);
            for (int row = row_of(source), end = end_of_constraint(joint, row); row < end; row++)
                joint->forces[row] = f4_lane(&batch->impulses[joint->rows[row].role], lane) * solver->per_h;
        }
    }
}

const clt_kernels clt_angle_kernels = {sizeof(angle_batch), {prepare, solve, relax, add_angle_work, store_forces}};

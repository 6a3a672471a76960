// The rows of a joint that measure its angle, four joints at a time. Their direction never turns.
#include "solver/roles.h"

#define ANGLES (1U << MEASURE_ANGLE | 1U << MEASURE_GEARING)

typedef struct angle_batch {
    clt_body_offsets a, b;
    f4 inertia_a, inertia_b; ///< Inverses; A's times `ratio`.
    f4 ratio;
    f4 start; ///< B's angle less `ratio` times A's, at the start of the step.
    gauge now;
    role_lanes rows;
} angle_batch;

CLT_INLINE f4 gather_turns(f4 *array, clt_body_offsets at) { return gather(array, at).z; }

CLT_INLINE void scatter_turns(f4 *array, clt_body_offsets at, f4 turns) {
    ((float *)&BODY_AT(array, at, 0))[2] = turns[0];
    ((float *)&BODY_AT(array, at, 1))[2] = turns[1];
    ((float *)&BODY_AT(array, at, 2))[2] = turns[2];
    ((float *)&BODY_AT(array, at, 3))[2] = turns[3];
}

CLT_INLINE void turn(const angle_batch *batch, f4 *velocities, f4 spin_a, f4 spin_b, f4 impulse) {
    scatter_turns(velocities, batch->a, spin_a - batch->inertia_a * impulse);
    scatter_turns(velocities, batch->b, spin_b + batch->inertia_b * impulse);
    velocities[0] = F4_ZERO;
}

CLT_STAGE static void prepare(const clt_solver *solver, const clt_run *run) {
    const clt_world *world = solver->world;
    angle_batch *batch = run->batches;
    for (const clt_lanes *lanes = run->lanes; lanes < run->lanes + run->count; lanes++, batch++) {
        f4 records[4] = {0};
        for (int lane = 0; lane < 4 && lanes->sources[lane]; lane++) {
            clt_joint *joint = joint_of(world->joints.at, lanes->sources[lane]);
            joint->load = vec(0, 0);
            joint->torque = 0;
            float ratio = joint->rows[row_of(lanes->sources[lane])].measure == MEASURE_GEARING ? joint->ratio : 1;
            records[lane] = (f4){joint->turning, ratio, joint_angle(world, joint, ratio), 0};
        }
        f4x4 fields = f4_transpose(records[0], records[1], records[2], records[3]);
        f4x4 a = gather(solver->masses, batch->a = lanes->a);
        f4x4 b = gather(solver->masses, batch->b = lanes->b);
        role_start start = {fields.z, (a.y + b.y) * fields.x, shared_mass(a, b) * (a.x + b.x), {f4_all(1), F4_ZERO}};
        batch->inertia_a = a.y * fields.x * fields.y;
        batch->inertia_b = b.y * fields.x;
        batch->ratio = fields.y;
        batch->start = fields.z;
        f4 response = batch->inertia_a * fields.y + batch->inertia_b;
        batch->now = (gauge){fields.z, start.share * f4_inverse_or_zero(response), response};
        clt_prepare_roles(solver, lanes, ANGLES, &start, &batch->rows);
        f4 *velocities = solver->velocities;
        turn(batch, velocities, gather_turns(velocities, batch->a), gather_turns(velocities, batch->b),
             batch->rows.impulse);
    }
}

CLT_STAGE static void solve_angles(const clt_solver *solver, const clt_run *run, bool is_relaxing) {
    const joint_pass pass = pass_of(solver, is_relaxing);
    f4 *velocities = solver->velocities;
    f4 *displacements = solver->displacements;
    for (angle_batch *batch = run->batches, *end = batch + run->count; batch < end; batch++) {
        if (is_relaxing)
            batch->now.value = batch->start + (gather_turns(displacements, batch->b) -
                                               gather_turns(displacements, batch->a) * batch->ratio);
        f4 a = gather_turns(velocities, batch->a);
        f4 b = gather_turns(velocities, batch->b);
        turn(batch, velocities, a, b, solve_roles(&batch->rows, &pass, &batch->now, b - a * batch->ratio, is_relaxing));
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
        f4 total = batch->rows.total;
        f4 work = f4_abs(total * turn_a) * unanswered(f4_abs(batch->inertia_a), masses_a.y * f4_abs(batch->ratio)) +
                  f4_abs(total * turn_b) * unanswered(batch->inertia_b, gather(solver->masses, batch->b).y) +
                  drives_of(&batch->rows, turn_b - turn_a, dt);
        add_work(solver, batch->a, batch->b, masses_a.x > 0, work * (WORK_MARGIN / dt));
    }
}

CLT_STAGE static void store_forces(const clt_solver *solver, const clt_run *run) {
    float per_step = 1 / solver->world->dt;
    for (int32_t i = 0; i < 4 * run->count; i++) {
        int32_t source = run->lanes[i >> 2].sources[i & 3];
        if (!source) continue;
        const role_lanes *rows = &((const angle_batch *)run->batches)[i >> 2].rows;
        joint_of(solver->world->joints.at, source)->torque += f4_lane(&rows->total, i) * per_step;
        clt_store_roles(solver, rows, i & 3, source, ANGLES);
    }
}

const clt_kernels clt_angle_kernels = {sizeof(angle_batch), {prepare, solve, relax, add_angle_work, store_forces}};

// The rows of a joint that measure a translation, four joints at a time: first along its axis, then across it.
#include "solver/roles.h"

typedef struct axis_way {
    wrench unit;
    gauge now;
    role_lanes rows;
} axis_way;

typedef struct axis_batch {
    joint_centres centres;
    joint_arms arms;
    vecs axis; ///< On A, at the start of the step.
    wrench owed;
    axis_way ways[2];
} axis_batch;

CLT_INLINE uint32_t measure_of(int way) { return 1U << (way ? MEASURE_ACROSS : MEASURE_ALONG); }
CLT_INLINE vecs way_of(vecs axis, int way) { return way ? (vecs){-axis.y, axis.x} : axis; }

CLT_STAGE static void aim(const clt_solver *solver, const clt_run *run) {
    f4 *poses = solver->poses;
    for (axis_batch *batch = run->batches, *end = batch + run->count; batch < end; batch++) {
        joint_pose now = pose_of(&batch->centres, &batch->arms, poses);
        vecs axis = vecs_turn(batch->axis, now.turn_a);
        // The axis turns about A, so A is pushed where B's anchor is.
        vecs arm_a = vecs_add(now.arm_a, now.separation);
        wrench owed[2];
        for (int i = 0; i < 2; i++) {
            axis_way *way = &batch->ways[i];
            vecs along = way_of(axis, i);
            wrench unit = {along.x, along.y, vecs_cross(arm_a, along), vecs_cross(now.arm_b, along)};
            f4 response = response_to(&batch->centres, &batch->arms, unit);
            owed[i] = wrench_scale(wrench_sub(unit, way->unit), way->rows.impulse);
            way->unit = unit;
            way->now =
                (gauge){vecs_dot(now.separation, along), f4_keep(response > 0, batch->arms.share / response), response};
        }
        batch->owed = wrench_add(owed[0], owed[1]);
    }
}

CLT_STAGE static void prepare(const clt_solver *solver, const clt_run *run) {
    axis_batch *batch = run->batches;
    for (const clt_lanes *lanes = run->lanes; lanes < run->lanes + run->count; lanes++, batch++) {
        joint_numbers numbers;
        clt_prepare_ends(solver, lanes, &batch->centres, &batch->arms, &numbers);
        batch->axis = (vecs){F4_ZERO, F4_ZERO};
        for (int lane = 0; lane < 4 && lanes->sources[lane]; lane++) {
            clt_vec axis = joint_axis(solver->world, joint_of(solver->world->joints.at, lanes->sources[lane]));
            set_lane(&batch->axis.x, lane, axis.x);
            set_lane(&batch->axis.y, lane, axis.y);
        }
        for (int i = 0; i < 2; i++) {
            vecs along = way_of(batch->axis, i);
            role_start start = {vecs_dot(batch->centres.separation, along),
                                batch->centres.mass_a + batch->centres.mass_b, batch->arms.share, along};
            clt_prepare_roles(solver, lanes, measure_of(i), &start, &batch->ways[i].rows);
            batch->ways[i].unit = (wrench){0};
        }
    }
    aim(solver, run);
    // Having given nothing so far, each owes all of its impulse.
    for (axis_batch *each = run->batches; each < batch; each++) {
        clt_warm_joints(solver, &each->centres, &each->arms, &each->owed);
        each->owed = (wrench){0};
    }
}

CLT_STAGE static void solve_axes(const clt_solver *solver, const clt_run *run, bool is_relaxing) {
    const joint_pass pass = pass_of(solver, is_relaxing);
    f4 *velocities = solver->velocities;
    for (axis_batch *batch = run->batches, *end = batch + run->count; batch < end; batch++) {
        f4x4 a = gather(velocities, batch->centres.a);
        f4x4 b = gather(velocities, batch->centres.b);
        if (!is_relaxing) give(&batch->centres, &batch->arms, &a, &b, batch->owed);
#pragma GCC unroll 1
        for (axis_way *way = batch->ways; way < batch->ways + 2; way++) {
            f4 impulse = solve_roles(&way->rows, &pass, &way->now, growth_along(way->unit, &a, &b), is_relaxing);
            give(&batch->centres, &batch->arms, &a, &b, wrench_scale(way->unit, impulse));
        }
        scatter_two(velocities, batch->centres.a, a, batch->centres.b, b);
    }
}

static void solve(const clt_solver *solver, const clt_run *run) { solve_axes(solver, run, false); }

static void relax(const clt_solver *solver, const clt_run *run) {
    aim(solver, run);
    solve_axes(solver, run, true);
}

CLT_STAGE static void add_axis_work(const clt_solver *solver, const clt_run *run) {
    for (const axis_batch *batch = run->batches, *end = batch + run->count; batch < end; batch++) {
        f4x4 a = gather(solver->displacements, batch->centres.a);
        f4x4 b = gather(solver->displacements, batch->centres.b);
        wrench total = {0};
        f4 drives = F4_ZERO;
        for (const axis_way *way = batch->ways; way < batch->ways + 2; way++) {
            total = wrench_add(total, wrench_scale(way->unit, way->rows.total));
            drives += drives_of(&way->rows, growth_along(way->unit, &a, &b), solver->world->dt);
        }
        clt_add_joint_work(solver, &batch->centres, &batch->arms, &total, drives);
    }
}

CLT_STAGE static void store_forces(const clt_solver *solver, const clt_run *run) {
    float per_step = 1 / solver->world->dt;
    for (int32_t i = 0; i < 4 * run->count; i++) {
        int32_t source = run->lanes[i >> 2].sources[i & 3];
        if (!source) continue;
        const axis_way *ways = ((const axis_batch *)run->batches)[i >> 2].ways;
        joint_of(solver->world->joints.at, source)->load =
            vec_scale(vec(f4_lane(&ways[0].rows.total, i), f4_lane(&ways[1].rows.total, i)), per_step);
        for (int way = 0; way < 2; way++) clt_store_roles(solver, &ways[way].rows, i & 3, source, measure_of(way));
    }
}

const clt_kernels clt_axis_kernels = {sizeof(axis_batch), {prepare, solve, relax, add_axis_work, store_forces}};

// Distances, four at a time: rods, springs and ropes. Those between two centres turn nothing, and skip all that has to
// do with arms.
#include "solver/joint_batch.h"

/// The share of a lone change of length that becomes speed, as in Matter.js. The rest is closed as an error.
#define SUDDEN_GROWTH 0.4f

/// What sets a row apart from a rod that holds its length.
typedef struct rod_options {
    f4 mass_scale, bias_rate; ///< A spring's.
    f4 yield;
    f4 speed; ///< At which it grows.
    i4 is_spring, is_rope;
} rod_options;

typedef struct rod_batch {
    joint_centres centres;
    f4 length;
    f4 impulse, total; ///< In the last substep, and in all so far.
    /// As the bodies now stand.
    f4 mass, error;
    vecs direction, owed;
    /// Null if all four are rods that hold their lengths.
    union {
        rod_options *options;
        f4 room;
    };
    // A batch between centres ends here.
    joint_arms arms;
    f4 lever_a, lever_b, owed_a, owed_b;
} rod_batch;

CLT_INLINE int32_t batch_size(bool turns) { return (int32_t)(turns ? sizeof(rod_batch) : offsetof(rod_batch, arms)); }

CLT_INLINE rod_batch *step_batches(void *batch, bool turns, int32_t count) {
    return (rod_batch *)((char *)batch + count * batch_size(turns));
}

// NOLINTBEGIN(bugprone-macro-parentheses): `batch` is the name that it declares.
#define FOR_BATCHES(run, turns, batch)                                                                                 \
    for (rod_batch *batch = (run)->batches, *end = step_batches(batch, turns, (run)->count); (batch) < end;            \
         (batch) = step_batches(batch, turns, 1))
// NOLINTEND(bugprone-macro-parentheses)

CLT_INLINE wrench unit_of(const rod_batch *batch, bool turns) {
    return (wrench){batch->direction.x, batch->direction.y, turns ? batch->lever_a : F4_ZERO,
                    turns ? batch->lever_b : F4_ZERO};
}

CLT_INLINE wrench owed_by(const rod_batch *batch, bool turns) {
    return (wrench){batch->owed.x, batch->owed.y, turns ? batch->owed_a : F4_ZERO, turns ? batch->owed_b : F4_ZERO};
}

CLT_INLINE void aim_along(rod_batch *batch, vecs separation) {
    f4 length = f4_root(vecs_dot(separation, separation));
    vecs unit = vecs_pick(length > 1e-6f, vecs_scale(separation, 1 / length), (vecs){f4_all(1), F4_ZERO});
    batch->owed = vecs_scale(vecs_sub(unit, batch->direction), batch->impulse);
    batch->direction = unit;
    batch->error = length - batch->length;
}

CLT_STAGE static void aim_centres(const clt_solver *solver, const clt_run *run) {
    f4 *displacements = solver->displacements;
    FOR_BATCHES(run, false, batch) {
        f4x4 a = gather_linear(displacements, batch->centres.a);
        f4x4 b = gather_linear(displacements, batch->centres.b);
        aim_along(batch, vecs_add(batch->centres.separation, (vecs){b.x - a.x, b.y - a.y}));
    }
}

// `elapsed` is the time since it was last aimed.
CLT_STAGE static void aim_arms(const clt_solver *solver, const clt_run *run, float elapsed) {
    f4 *poses = solver->poses;
    FOR_BATCHES(run, true, batch) {
        if (batch->options) batch->length += batch->options->speed * elapsed;
        joint_pose now = pose_of(&batch->centres, &batch->arms, poses);
        aim_along(batch, now.separation);
        f4 lever_a = vecs_cross(now.arm_a, batch->direction);
        f4 lever_b = vecs_cross(now.arm_b, batch->direction);
        batch->owed_a = (lever_a - batch->lever_a) * batch->impulse;
        batch->owed_b = (lever_b - batch->lever_b) * batch->impulse;
        batch->lever_a = lever_a;
        batch->lever_b = lever_b;
        f4 response = response_to(&batch->centres, &batch->arms, unit_of(batch, true));
        batch->mass = f4_keep(response > 0, batch->arms.share / response);
    }
}

// A rod whose length the host changes is a piston: it grows during the step, and what it pushes gets that speed.
CLT_COLD static void prepare_growth(const clt_solver *solver, rod_batch *batch, int lane, const clt_joint *joint) {
    float missing = joint->length - vec_length(vecs_lane(&batch->centres.separation, lane));
    float growth = clampf(joint->grown_by, minf(missing, 0), maxf(missing, 0));
    if (!joint->has_moving_anchor) growth *= SUDDEN_GROWTH;
    batch->length[lane] -= growth;
    batch->options->speed[lane] = growth / solver->world->dt;
}

CLT_STAGE static void prepare_options(const clt_solver *solver, rod_batch *batch, const clt_lanes *lanes, bool turns) {
    static const clt_joint no_joint;
    const clt_joint *joints[4];
    for (int lane = 0; lane < 4; lane++)
        joints[lane] = lanes->sources[lane] ? joint_of(solver->world->joints.at, lanes->sources[lane]) : &no_joint;
    i4 roles = {joints[0]->rows[0].role, joints[1]->rows[0].role, joints[2]->rows[0].role, joints[3]->rows[0].role};
    i4 yields = {joints[0]->yields, joints[1]->yields, joints[2]->yields, joints[3]->yields};
    f4x4 springs = f4_fields((const void *const *)joints, offsetof(clt_joint, hertz));
    f4 frequency =
        f4_clamp(springs.x * RADIANS_A_TICK_PER_HERTZ, f4_all(1e-6f), f4_all(JOINT_FREQUENCY * solver->stiffening));
    f4 damping = 2 * springs.y + solver->h * frequency;
    f4 stiffness = solver->h * frequency * damping;
    *batch->options = (rod_options){stiffness / (1 + stiffness),
                                    frequency / damping,
                                    f4_pick(yields != 0, yield_point(batch->length), f4_all(CLT_HUGE)),
                                    F4_ZERO,
                                    roles == ROLE_SPRING,
                                    roles == ROLE_UPPER};
    for (int lane = 0; turns && lane < 4; lane++) {
        if (joints[lane]->is_growing && roles[lane] != ROLE_UPPER) prepare_growth(solver, batch, lane, joints[lane]);
    }
}

CLT_INLINE bool are_plain_rods(clt_joint *joints, const clt_lanes *lanes) {
    bool are_plain = true;
    for (int lane = 0; lane < 4 && lanes->sources[lane]; lane++) {
        const clt_joint *joint = joint_of(joints, lanes->sources[lane]);
        are_plain &= joint->is_rigid_rod & !joint->is_growing;
    }
    return are_plain;
}

CLT_STAGE static void prepare(const clt_solver *solver, const clt_run *run) {
    bool turns = run->group == GROUP_ROD;
    const clt_lanes *lanes = run->lanes;
    rod_options *spare = (rod_options *)step_batches(run->batches, turns, run->count);
    FOR_BATCHES(run, turns, batch) {
        joint_numbers numbers;
        clt_prepare_ends(solver, lanes, &batch->centres, turns ? &batch->arms : NULL, &numbers);
        batch->length = numbers.length;
        batch->mass = numbers.mass;
        batch->impulse = numbers.impulse.x;
        batch->total = batch->direction.x = batch->direction.y = F4_ZERO;
        if (turns) batch->lever_a = batch->lever_b = F4_ZERO;
        batch->options = are_plain_rods(solver->world->joints.at, lanes) ? NULL : spare++;
        if (batch->options) prepare_options(solver, batch, lanes, turns);
        lanes++;
    }
    if (turns) aim_arms(solver, run, 0);
    else aim_centres(solver, run);
    // Having given nothing so far, each owes all of its impulse.
    FOR_BATCHES(run, turns, batch) {
        wrench last = owed_by(batch, turns);
        clt_warm_joints(solver, &batch->centres, turns ? &batch->arms : NULL, &last);
        batch->owed = (vecs){F4_ZERO, F4_ZERO};
        if (turns) batch->owed_a = batch->owed_b = F4_ZERO;
    }
}

// A slack rope may just go taut in this substep. Only springs stay soft while relaxing.
CLT_INLINE f4 impulse_for(const rod_batch *batch, const joint_pass *pass, f4 speed) {
    const rod_options *options = batch->options;
    f4 mass_scale = pass->mass_scale;
    f4 bias_rate = pass->bias_rate;
    f4 yield = options ? options->yield : yield_point(batch->length);
    f4 most = f4_all(CLT_HUGE);
    if (options) {
        i4 is_slack = options->is_rope & (batch->error < 0);
        mass_scale = f4_pick(options->is_spring, options->mass_scale, f4_pick(is_slack, f4_all(1), mass_scale));
        bias_rate = f4_pick(options->is_spring, options->bias_rate, f4_pick(is_slack, pass->per_h, bias_rate));
        most = f4_keep(~options->is_rope, most);
        speed -= options->speed;
    }
    f4 impulse = f4_min(mass_scale * (batch->impulse - batch->mass * (speed + bias_rate * batch->error)), most);
    return after_yield(pass, yield, batch->error, speed, batch->mass, impulse);
}

CLT_INLINE void solve_batches(const clt_solver *solver, const clt_run *run, bool turns, bool is_relaxing) {
    const joint_pass pass = pass_of(solver, is_relaxing);
    f4 *velocities = solver->velocities;
    FOR_BATCHES(run, turns, batch) {
        const joint_centres *centres = &batch->centres;
        const joint_arms *arms = turns ? &batch->arms : NULL;
        f4x4 a = turns ? gather(velocities, centres->a) : gather_linear(velocities, centres->a);
        f4x4 b = turns ? gather(velocities, centres->b) : gather_linear(velocities, centres->b);
        if (!is_relaxing) give(centres, arms, &a, &b, owed_by(batch, turns));
        f4 speed = turns ? growth_along(unit_of(batch, true), &a, &b)
                         : vecs_dot((vecs){b.x - a.x, b.y - a.y}, batch->direction);
        f4 impulse = impulse_for(batch, &pass, speed);
        f4 change = impulse - batch->impulse;
        batch->impulse = impulse;
        if (is_relaxing) batch->total += impulse;
        give(centres, arms, &a, &b, wrench_scale(unit_of(batch, turns), change));
        if (turns) {
            scatter_two(velocities, centres->a, a, centres->b, b);
        } else {
            scatter_linear(velocities, centres->a, a);
            scatter_linear(velocities, centres->b, b);
            velocities[0] = F4_ZERO;
        }
    }
}

CLT_STAGE static void solve_rods(const clt_solver *solver, const clt_run *run, bool is_relaxing) {
    if (run->group == GROUP_ROD) solve_batches(solver, run, true, is_relaxing);
    else solve_batches(solver, run, false, is_relaxing);
}

static void solve(const clt_solver *solver, const clt_run *run) { solve_rods(solver, run, false); }

static void relax(const clt_solver *solver, const clt_run *run) {
    if (run->group == GROUP_ROD) aim_arms(solver, run, solver->h);
    else aim_centres(solver, run);
    solve_rods(solver, run, true);
}

CLT_STAGE static void add_rod_work(const clt_solver *solver, const clt_run *run) {
    const clt_world *world = solver->world;
    bool turns = run->group == GROUP_ROD;
    bool has_moving_ends = turns || world->has_moving_walls || world->moving_anchors.count > 0;
    FOR_BATCHES(run, turns, batch) {
        const rod_options *options = batch->options;
        if (!has_moving_ends && !options) continue;
        wrench total = wrench_scale(unit_of(batch, turns), batch->total);
        f4 drives = F4_ZERO;
        if (options) {
            f4x4 a = gather(solver->displacements, batch->centres.a);
            f4x4 b = gather(solver->displacements, batch->centres.b);
            // A stretchy rod gives nothing back.
            drives = f4_abs(batch->total * options->speed) * world->dt +
                     f4_keep(options->is_spring & (options->yield == CLT_HUGE), f4_abs(growth_along(total, &a, &b)));
        }
        clt_add_joint_work(solver, &batch->centres, turns ? &batch->arms : NULL, &total, drives);
    }
}

CLT_STAGE static void store_forces(const clt_solver *solver, const clt_run *run) {
    clt_joint *joints = solver->world->joints.at;
    const clt_lanes *lanes = run->lanes;
    float per_step = 1 / solver->world->dt;
    float per_h = solver->per_h;
    FOR_BATCHES(run, run->group == GROUP_ROD, batch) {
        for (int lane = 0; lane < 4 && lanes->sources[lane]; lane++) {
            clt_joint *joint = joint_of(joints, lanes->sources[lane]);
            joint->forces[0] = f4_lane(&batch->impulse, lane) * per_h;
            joint->load.x = f4_lane(&batch->total, lane) * per_step;
        }
        lanes++;
    }
}

const clt_kernels clt_rod_kernels = {sizeof(rod_batch) + sizeof(rod_options),
                                     {prepare, solve, relax, add_rod_work, store_forces}};

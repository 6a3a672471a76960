// Pulleys, four rows at a time. Unlike other joints they pull their two bodies in different directions.
#include "solver/joint_batch.h"

/// px. How near its wheel an end jams. Any nearer, its direction would flip faster than the substeps can follow.
#define SHORTEST_SIDE 1.0f

/// The rope between one body and its wheel.
typedef struct side_lanes {
    clt_body_offsets bodies;
    f4 mass, inertia; ///< Inverses.
    f4 weight;        ///< How many times this side counts.
    /// At the start of the step: from the body's centre to its anchor, and from the wheel to the centre.
    f4 arm_x, arm_y, centre_x, centre_y;
    /// What a unit of tension does to the body as it now stands; and all that the row gave it in the last substep.
    f4x4 pull, given;
} side_lanes;

typedef struct pulley_batch {
    side_lanes sides[2];
    f4 length, slack, mass;
    f4 impulse, total; ///< In the last substep, and in all so far.
} pulley_batch;

static void aim(pulley_batch *batch, f4 *displacements) {
    f4 response = F4_ZERO;
    batch->slack = batch->length;
    for (side_lanes *side = batch->sides; side < batch->sides + 2; side++) {
        f4x4 moved = gather(displacements, side->bodies);
        f4 cos;
        f4 sin;
        f4_turn(moved.z, &cos, &sin);
        f4 arm_x = side->arm_x * cos - side->arm_y * sin;
        f4 arm_y = side->arm_x * sin + side->arm_y * cos;
        f4 x = side->centre_x + moved.x + arm_x;
        f4 y = side->centre_y + moved.y + arm_y;
        f4 length = f4_root(x * x + y * y);
        f4 scale = -side->weight / f4_max(length, f4_all(0.5f * SHORTEST_SIDE));
        f4x4 pull = side->pull = (f4x4){x * scale, y * scale, (arm_x * y - arm_y * x) * scale, F4_ZERO};
        batch->slack -= side->weight * length;
        response += side->mass * side->weight * side->weight + side->inertia * pull.z * pull.z;
    }
    batch->mass = f4_inverse_or_zero(response);
}

// Makes what the row has given its bodies in this substep equal to its impulse, along its present directions.
static void haul(pulley_batch *batch, f4 *velocities) {
    for (side_lanes *side = batch->sides; side < batch->sides + 2; side++) {
        f4x4 whole = {side->pull.x * batch->impulse, side->pull.y * batch->impulse, side->pull.z * batch->impulse,
                      F4_ZERO};
        f4x4 velocity = gather(velocities, side->bodies);
        velocity.x += side->mass * (whole.x - side->given.x);
        velocity.y += side->mass * (whole.y - side->given.y);
        velocity.z += side->inertia * (whole.z - side->given.z);
        side->given = whole;
        scatter(velocities, side->bodies, velocity);
    }
    velocities[0] = F4_ZERO;
}

// How fast a side makes slack.
static f4 paying_out(const side_lanes *side, f4 *velocities) {
    f4x4 velocity = gather(velocities, side->bodies);
    return velocity.x * side->pull.x + velocity.y * side->pull.y + velocity.z * side->pull.z;
}

// Slack may just be taken up in this substep.
static void tighten(const clt_solver *solver, pulley_batch *batch, clt_softness soft) {
    f4 speed = paying_out(&batch->sides[0], solver->velocities) + paying_out(&batch->sides[1], solver->velocities);
    f4 rigid = batch->mass * (speed + batch->slack * solver->per_h);
    f4 sprung =
        batch->mass * soft.mass_scale * (speed + soft.bias_rate * batch->slack) + soft.impulse_scale * batch->impulse;
    batch->impulse = f4_max(batch->impulse - f4_pick(batch->slack > 0, rigid, sprung), F4_ZERO);
    haul(batch, solver->velocities);
}

CLT_COLD static void prepare_lane(const clt_solver *solver, pulley_batch *batch, int lane, int32_t source) {
    clt_joint *joint = joint_of(solver->world->joints.at, source);
    clt_measure measure = joint->rows[row_of(source)].measure;
    joint->load = vec(0, 0);
    batch->length[lane] = joint->length;
    batch->impulse[lane] = joint->forces[row_of(source)] * solver->h;
    for (int i = 0; i < 2; i++) {
        side_lanes *side = &batch->sides[i];
        clt_joint_end end = joint_end(solver->world, joint, i);
        float weight = i ? joint->ratio : 1;
        if (measure == (i ? MEASURE_SIDE_A : MEASURE_SIDE_B)) batch->length[lane] -= weight * SHORTEST_SIDE;
        else side->weight[lane] = weight;
        side->mass[lane] = end.inverse_mass;
        side->inertia[lane] = end.inverse_inertia;
        side->arm_x[lane] = end.arm.x;
        side->arm_y[lane] = end.arm.y;
        side->centre_x[lane] = (float)(end.x - joint->grounds[i][0]);
        side->centre_y[lane] = (float)(end.y - joint->grounds[i][1]);
    }
    batch->length[lane] = maxf(batch->length[lane], SHORTEST_SIDE * (1 + joint->ratio));
}

CLT_COLD static void prepare(const clt_solver *solver, const clt_run *run) {
    pulley_batch *batch = run->batches;
    __builtin_memset(batch, 0, (size_t)run->count * sizeof *batch);
    for (const clt_lanes *lanes = run->lanes; lanes < run->lanes + run->count; lanes++, batch++) {
        batch->sides[0].bodies = lanes->a;
        batch->sides[1].bodies = lanes->b;
        for (int lane = 0; lane < 4 && lanes->sources[lane]; lane++)
            prepare_lane(solver, batch, lane, lanes->sources[lane]);
        aim(batch, solver->displacements);
        haul(batch, solver->velocities);
    }
}

CLT_COLD static void solve(const clt_solver *solver, const clt_run *run) {
    for (pulley_batch *batch = run->batches, *end = batch + run->count; batch < end; batch++) {
        haul(batch, solver->velocities);
        tighten(solver, batch, solver->joint_softness);
    }
}

CLT_COLD static void relax(const clt_solver *solver, const clt_run *run) {
    for (pulley_batch *batch = run->batches, *end = batch + run->count; batch < end; batch++) {
        aim(batch, solver->displacements);
        tighten(solver, batch, (clt_softness){0, 1, 0});
        batch->total += batch->impulse;
    }
}

CLT_COLD static void add_pulley_work(const clt_solver *solver, const clt_run *run) {
    for (pulley_batch *batch = run->batches, *end = batch + run->count; batch < end; batch++) {
        const side_lanes *a = &batch->sides[0];
        const side_lanes *b = &batch->sides[1];
        f4 hauling = f4_keep(a->mass == 0, paying_out(a, solver->velocities)) +
                     f4_keep(b->mass == 0, paying_out(b, solver->velocities));
        add_work(solver, a->bodies, b->bodies, a->mass > 0, f4_abs(hauling) * batch->total * WORK_MARGIN);
    }
}

CLT_COLD static void store_forces(const clt_solver *solver, const clt_run *run) {
    const pulley_batch *batch = run->batches;
    for (const clt_lanes *lanes = run->lanes; lanes < run->lanes + run->count; lanes++, batch++) {
        for (int lane = 0; lane < 4 && lanes->sources[lane]; lane++) {
            clt_joint *joint = joint_of(solver->world->joints.at, lanes->sources[lane]);
            joint->forces[row_of(lanes->sources[lane])] = batch->impulse[lane] * solver->per_h;
            joint->load.x += batch->total[lane] * batch->sides[0].weight[lane] / solver->world->dt;
        }
    }
}

const clt_kernels clt_pulley_kernels = {sizeof(pulley_batch), {prepare, solve, relax, add_pulley_work, store_forces}};

// Matter.js's constraint. A stiff one is a rod or a pin. A soft one has no rows, and is left to matter/springs.c.
#include "joints/joints.h"

/// Matter.js's constraints this stiff are rigid.
#define RIGID_STIFFNESS 0.5f
/// (radians/tick)^2 for each iteration: how stiff a link of a long chain is in Matter.js, at `stiffness` 1.
#define CHAIN_STIFFNESS 6.67f
#define CHAIN_DAMPING 1.0f

static void add_rows(clt_joint *joint) {
    if (joint->stiffness < RIGID_STIFFNESS) return;
    clt_add_row(joint, joint->length < SHORTEST_ROD ? MEASURE_POINT : MEASURE_DISTANCE, ROLE_HOLD);
}

static void add_stretchy_rows(clt_joint *joint, float iterations) {
    if (joint->stiffness < RIGID_STIFFNESS) return;
    float frequency = rootf(CHAIN_STIFFNESS * maxf(iterations, 1) * joint->stiffness / (2 - joint->stiffness));
    joint->hertz = frequency / RADIANS_A_TICK_PER_HERTZ;
    joint->damping_ratio = CHAIN_DAMPING;
    if (joint->length >= SHORTEST_ROD) {
        clt_add_row(joint, MEASURE_DISTANCE, ROLE_SPRING);
        return;
    }
    joint->axis = vec(1, 0);
    clt_add_row(joint, MEASURE_ALONG, ROLE_SPRING);
    clt_add_row(joint, MEASURE_ACROSS, ROLE_SPRING);
}

const clt_joint_type clt_constraint_type = {
    .add_rows = add_rows, .add_stretchy_rows = add_stretchy_rows, .yields = true, .is_line = true};

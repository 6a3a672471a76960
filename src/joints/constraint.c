// Matter.js's constraint. A stiff one is a rod or a pin. A soft one has no rows, and is left to springs.c.
#include "joints/joints.h"

/// Matter.js's constraints this stiff are rigid.
#define RIGID_STIFFNESS 0.5f

static void add_rows(clt_joint *joint) {
    if (joint->stiffness < RIGID_STIFFNESS) return;
    clt_add_row(joint, joint->length < SHORTEST_ROD ? MEASURE_POINT : MEASURE_DISTANCE, ROLE_HOLD);
}

const clt_joint_type clt_constraint_type = {.add_rows = add_rows, .is_line = true};

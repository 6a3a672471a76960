// A hinge: two bodies share a point, and may turn about it.
#include "joints/joints.h"

static void add_rows(const clt_world *world, clt_joint *joint) {
    (void)world;
    clt_add_row(joint, MEASURE_ANGLE, ROLE_MOTOR);
    clt_add_limits(joint, MEASURE_ANGLE);
    clt_add_row(joint, MEASURE_POINT, ROLE_HOLD);
}

const clt_joint_type clt_hinge_type = {.add_rows = add_rows};

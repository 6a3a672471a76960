// A slider: B moves along an axis on A, and does not turn.
#include "joints/joints.h"

static void add_rows(const clt_world *world, clt_joint *joint) {
    (void)world;
    clt_add_row(joint, MEASURE_ALONG, ROLE_MOTOR);
    clt_add_limits(joint, MEASURE_ALONG);
    clt_add_row(joint, MEASURE_ANGLE, ROLE_HOLD);
    clt_add_row(joint, MEASURE_ACROSS, ROLE_HOLD);
}

const clt_joint_type clt_slider_type = {.add_rows = add_rows, .needs_axis = true};

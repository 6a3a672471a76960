// A slider: B moves along an axis on A, and does not turn.
#include "joints/joints.h"

CLT_COLD static float reduced_mass(const clt_world *world, const clt_joint *joint, clt_joint_end a, clt_joint_end b) {
    (void)world;
    (void)joint;
    return inverse_or_zero(a.inverse_mass + b.inverse_mass);
}

static void add_rows(const clt_world *world, clt_joint *joint) {
    (void)world;
    clt_add_row(joint, MEASURE_ALONG, ROLE_MOTOR);
    clt_add_row(joint, MEASURE_ALONG, ROLE_SPRING);
    clt_add_limits(joint, MEASURE_ALONG);
    clt_add_row(joint, MEASURE_ACROSS, ROLE_HOLD);
    clt_add_row(joint, MEASURE_ANGLE, ROLE_HOLD);
}

const clt_joint_type clt_slider_type = {.add_rows = add_rows, .sprung_mass = reduced_mass, .needs_axis = true};

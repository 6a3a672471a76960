// A gear: B turns `ratio` times as far as A. It holds nothing else, so each body needs an axle of its own.
#include "joints/joints.h"

// The teeth mesh as the bodies stand, so engaging a gear or changing its ratio makes no body jump.
static void engage(const clt_world *world, clt_joint *joint, const clt_joint_options *def, const clt_joint *old) {
    joint->ratio = (float)def->ratio;
    double angles[2] = {0, 0};
    for (int side = 0; side < 2; side++) {
        int32_t slot = find_body(world, joint->handles[side]);
        if (slot >= 0) angles[side] = world->motions.at[slot].angle;
    }
    joint->reference_angle =
        old && old->ratio == joint->ratio ? old->reference_angle : angles[1] - joint->ratio * angles[0];
}

static void add_rows(const clt_world *world, clt_joint *joint) {
    (void)world;
    clt_add_row(joint, MEASURE_GEARING, ROLE_HOLD);
}

const clt_joint_type clt_gear_type = {.take_options = engage, .add_rows = add_rows};

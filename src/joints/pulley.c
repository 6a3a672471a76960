// A pulley: a rope from A over two fixed wheels to B. A's side and `ratio` times B's add up to no more than its length.
#include "joints/joints.h"

static void take_options(const clt_world *world, clt_joint *joint, const clt_joint_options *def, const clt_joint *old) {
    (void)world;
    (void)old;
    joint->ratio = (float)def->ratio;
    __builtin_memcpy(joint->grounds, &def->ground_ax, sizeof joint->grounds);
}

// An end that is hauled up to its wheel jams there, which stops the other.
static void add_rows(const clt_world *world, clt_joint *joint) {
    (void)world;
    clt_add_row(joint, MEASURE_SIDE_A, ROLE_UPPER);
    clt_add_row(joint, MEASURE_SIDE_B, ROLE_UPPER);
    clt_add_row(joint, MEASURE_SIDES, ROLE_UPPER);
}

const clt_joint_type clt_pulley_type = {.take_options = take_options, .add_rows = add_rows, .needs_ratio = true};

// A rope: slack up to its length.
#include "joints/joints.h"

static void add_rows(const clt_world *world, clt_joint *joint) {
    (void)world;
    clt_add_row(joint, MEASURE_DISTANCE, ROLE_UPPER);
}

const clt_joint_type clt_rope_type = {.add_rows = add_rows, .is_line = true};

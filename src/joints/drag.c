// The mouse's spring. At any stiffness it has no rows, and is left to springs.c.
#include "joints/joints.h"

static void add_rows(const clt_world *world, clt_joint *joint) {
    (void)world;
    (void)joint;
}

const clt_joint_type clt_drag_type = {.add_rows = add_rows};

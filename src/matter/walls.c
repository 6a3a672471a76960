// The contacts with walls, which several habits look through. In a pile they are a small share of all.
#include "matter/matter.h"

CLT_STAGE bool clt_list_wall_constraints(clt_world *world, clt_ints *walls) {
    int32_t *listed = TAKE(world, int32_t, world->constraints.count);
    if (!listed) return false;
    const clt_constraint *constraints = world->constraints.at;
    int32_t count = 0;
    // The contacts come after the joints.
    for (int32_t i = world->constraints.count - 1; i >= 0 && constraints[i].group >= GROUP_FACE; i--) {
        listed[count] = i;
        count += constraints[i].group >= GROUP_FACE_WALL;
    }
    *walls = (clt_ints){.raw = {listed, count, world->constraints.count, sizeof *listed}};
    return true;
}

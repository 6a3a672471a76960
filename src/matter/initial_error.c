// Rigid constraints that start far from their length, as most chains and ragdolls do. Closing such separations takes
// great speeds, which the solver cannot take back along a whole chain. So for the first few steps the island moves as
// the solver says, but keeps none of the speed and none of the forces.
#include "matter/matter.h"

/// px.
#define CLOSED 3.0f

CLT_COLD void clt_mark_initial_errors(clt_world *world) {
    uint32_t *flags = world->step_flags.at;
    for (int32_t i = 0; i < world->joints.count; i++) {
        clt_joint *joint = &world->joints.at[i];
        if (!joint->closing_steps || !joint_acts(world, joint)) continue;
        clt_joint_end a = joint_end(world, joint, 0);
        clt_joint_end b = joint_end(world, joint, 1);
        float error = vec_length(joint_separation(&a, &b)) - joint->length;
        joint->closing_steps =
            (joint->rows[0].role == ROLE_UPPER ? error : absf(error)) > CLOSED ? joint->closing_steps - 1 : 0;
        int32_t slot = joint->bodies[!(joint_step_flags(world, joint, 0) & STEP_MOVABLE)];
        if (joint->closing_steps) flags[island_of(world, slot)] |= STEP_GAINS_NO_SPEED;
    }
    for (int32_t i = 0; i < world->active.count; i++) {
        flags[world->active.at[i]] |= flags[island_of(world, world->active.at[i])] & STEP_GAINS_NO_SPEED;
    }
}

CLT_COLD void clt_drop_closing_forces(clt_world *world) {
    for (int32_t i = 0; i < world->joints.count; i++) {
        clt_joint *joint = &world->joints.at[i];
        if (!joint->row_count || !joint->is_live) continue;
        if (!((joint_step_flags(world, joint, 0) | joint_step_flags(world, joint, 1)) & STEP_GAINS_NO_SPEED)) continue;
        __builtin_memset(joint->forces, 0, sizeof joint->forces);
        joint->force_y = 0;
        joint->load = vec(0, 0);
    }
}

// Rigid constraints that start far from their length, as most chains and ragdolls do. Closing such separations takes
// great speeds, which the solver cannot take back along a whole chain. So for the first few steps the island moves as
// the solver says, but keeps none of the speed and none of the forces.
#include "solver/solver.h"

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
        if (joint->closing_steps) flags[clt_island_of(world, slot)] |= STEP_GAINS_NO_SPEED;
    }
    for (int32_t i = 0; i < world->active.count; i++) {
        flags[world->active.at[i]] |= flags[clt_island_of(world, world->active.at[i])] & STEP_GAINS_NO_SPEED;
    }
}

CLT_COLD f4 clt_velocity_without_gain(const clt_body *body, f4 solved, f4 gained, bool is_touching) {
    f4 unhindered = body->velocity + gained;
    if (!is_touching) {
        // Its joints may bear its weight and no more, so a chain that was thrown flies on.
        clt_vec pull = f4_xy(solved - unhindered);
        pull = vec_scale(vec_unit(pull), minf(vec_length(pull), vec_length(f4_xy(gained))));
        return unhindered + (f4){pull.x, pull.y, 0, 0};
    }
    f4 weights = {1, 1, body->max_extent, 0};
    f4 gain = (solved * solved - unhindered * unhindered) * weights * weights;
    return gain[0] + gain[1] + gain[2] > 0 ? body->velocity : solved;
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

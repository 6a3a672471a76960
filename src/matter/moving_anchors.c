// The fixed end of a rod, pin or rope that the host moves, as a hand-made drag or a winch does.
#include "matter/matter.h"

/// px. A smaller error cannot press a body hard.
#define STRAINED 0.5f
/// px. How far it may still pull into a wall.
#define PRESS 0.05f

// What walls refuse of a move that a body is asked to make.
CLT_COLD static clt_vec refused_by_walls(const clt_world *world, int32_t slot, clt_vec asked) {
    clt_vec refused = vec(0, 0);
    for (int32_t i = first_awake_contact(world); i < world->contacts.count; i++) {
        const clt_contact *contact = &world->contacts.at[i];
        if ((contact->body_a != slot && contact->body_b != slot) || !is_solid(contact)) continue;
        if (world->step_flags.at[contact->body_a] & world->step_flags.at[contact->body_b] & STEP_MOVABLE) continue;
        const clt_contact_manifold *manifold = manifold_of(world, contact);
        clt_vec inward = vec_scale(manifold->normal, contact->body_a == slot ? 1 : -1);
        float room = maxf(-depth_of(manifold), 0) + PRESS;
        float excess = vec_dot(vec_sub(asked, refused), inward) - room;
        if (excess <= 0) continue;
        refused = vec_step(refused, inward, excess);
    }
    return refused;
}

CLT_COLD static void move_anchor(clt_world *world, clt_moving_anchor *anchor) {
    const clt_joint *joint = &world->joints.at[anchor->joint];
    int side = anchor->side;
    clt_joint_end a = joint_end(world, joint, 0);
    clt_joint_end b = joint_end(world, joint, 1);
    clt_vec separation = joint_separation(&a, &b);
    clt_vec towards = vec_scale(vec_unit(separation), side ? 1 : -1);
    float error = maxf(vec_length(separation) - joint->length, joint->rows[0].role == ROLE_UPPER ? 0 : -CLT_HUGE);
    clt_vec asked = vec_scale(towards, error);

    // An end beyond a wall counts as at the wall. The solver would answer the whole error with boundless forces.
    clt_vec refused = vec(0, 0);
    if (absf(error) > STRAINED && joint_step_flags(world, joint, !side) & STEP_TOUCHING) {
        refused = refused_by_walls(world, joint->bodies[!side], asked);
        if (joint->length >= SHORTEST_ROD) refused = vec_scale(towards, vec_dot(refused, towards));
    }

    // It travels during the step, so that what hangs from it gets that speed and can be thrown. Only the error that the
    // change made counts: a slack rope, or a body that was moved too, gets nothing.
    asked = vec_sub(asked, refused);
    float most = joint->has_moving_anchor ? joint->moved_by : 0;
    anchor->displacement = vec_scale(vec_unit(asked), minf(vec_length(asked), most));
    anchor->start = vec_neg(vec_add(refused, anchor->displacement));
}

void clt_move_anchors(clt_world *world) {
    for (int32_t i = 0; i < world->moving_anchors.count; i++) move_anchor(world, &world->moving_anchors.at[i]);
}

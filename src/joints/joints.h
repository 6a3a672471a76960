// Joints: what a host does to them, their upkeep in each step, and where their ends are.
#pragma once
#include "world/world.h"

/// Matter.js's constraints this stiff are rigid.
#define RIGID_STIFFNESS 0.5f
/// A rod shorter than this, in px, is a pin: its direction would flip faster than the solver can follow.
#define SHORTEST_ROD 0.5f

typedef struct clt_joint_end {
    /// The body's centre, or the world point.
    double x, y;
    /// From there to the anchor, at the start of the step.
    clt_vec arm;
    float inverse_mass, inverse_inertia;
} clt_joint_end;

CLT_INLINE clt_joint_end joint_end(const clt_world *world, const clt_joint *joint, int side) {
    const double *anchor = joint->anchors[side];
    if (joint->bodies[side] < 0) return (clt_joint_end){anchor[0], anchor[1], {0, 0}, 0, 0};
    int32_t slot = joint->bodies[side];
    const clt_body *body = &world->bodies.at[slot];
    clt_vec arm = vec((float)anchor[0], (float)anchor[1]);
    arm = anchor[0] || anchor[1] ? vec_turn(arm, world->properties.at[slot].turn) : vec(0, 0);
    return (clt_joint_end){world->motions.at[slot].x, world->motions.at[slot].y, arm, body->inverse_mass,
                           body->inverse_inertia};
}

/// From A's anchor to B's.
CLT_INLINE clt_vec joint_separation(const clt_joint_end *a, const clt_joint_end *b) {
    return vec_add(vec((float)(b->x - a->x), (float)(b->y - a->y)), vec_sub(b->arm, a->arm));
}

CLT_INLINE uint32_t joint_flags(const clt_world *world, const clt_joint *joint, int side) {
    return joint->bodies[side] < 0 ? 0 : world->flags.at[joint->bodies[side]];
}

/// Whether it acts in this step.
CLT_INLINE bool joint_acts(const clt_world *world, const clt_joint *joint) {
    return joint->is_live && (joint_flags(world, joint, 0) | joint_flags(world, joint, 1)) & BODY_MOVABLE;
}

// joint.c
/// Finds each joint's bodies, wakes what they join to moving bodies, and lists the springs.
bool clt_resolve_joints(clt_world *world);
void clt_break_joints(clt_world *world);
/// The solver's group for one of the joint's rows.
int clt_joint_group(const clt_joint *joint, int row);

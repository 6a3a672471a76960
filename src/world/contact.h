// A contact's records.
#pragma once
#include "world/body.h"

#define USUAL_STATIC_FRICTION 0.5f

enum {
    CONTACT_TOUCHING = 1 << 0,
    /// Two bodies that are each one centred circle.
    CONTACT_BALLS = 1 << 1,
    /// One of its shapes is a sensor.
    CONTACT_SENSOR = 1 << 2,
    /// The host made it one, until it ends.
    CONTACT_MADE_SENSOR = 1 << 3,
    /// Switched off for this step.
    CONTACT_CANCELLED = 1 << 4,
    /// Going through a one-way body from the open side.
    CONTACT_PASSING = 1 << 5,
    /// One of its shapes is a circle, so it never has a second point.
    CONTACT_ROUND = 1 << 6,
    /// Its friction and restitution must be mixed again.
    CONTACT_UNMIXED = 1 << 7,
    /// One of its bodies is static, kinematic, compound or one-way: see narrow_phase.c.
    CONTACT_SPECIAL = 1 << 8,
    /// One of its bodies has a surface speed.
    CONTACT_BELT = 1 << 9,
    /// Its manifold is made afresh in the next step: for a circle that may be about to roll off a point, or a visitor
    /// that a one-way body may be about to let through.
    CONTACT_TIPPING = 1 << 10,
    /// Its friction is negative, or its static friction is more than usual: in Coulomb's model, than its kinetic.
    CONTACT_RARE_FRICTION = 1 << 11,
    /// It has overlap that no load made, as much as `world->overlaps` says.
    CONTACT_OVERLAPPED = 1 << 12,
    /// It is at the foot of a jammed arch, and gives way: see arches.c.
    CONTACT_GIVING = 1 << 13,
    CONTACT_NOT_SOLID = CONTACT_SENSOR | CONTACT_MADE_SENSOR | CONTACT_CANCELLED | CONTACT_PASSING,
};

typedef struct clt_contact_point {
    clt_vec arm;      ///< From B's centre.
    float separation; ///< px: at the start of the step, and once solved, at its end.
    float force;
} clt_contact_point;

/// A pair of shapes that may touch; B is the smaller.
typedef struct clt_contact {
    int32_t body_a, body_b, shape_a, shape_b;
    uint16_t flags, count;
    int32_t serial;
    union {
        float time;       ///< When in the step, from 0 to 1, its manifold holds.
        float separation; ///< While it does not touch: px, at the least.
    };
    float restitution;
} clt_contact;

/// The rest of a contact, which means something only while it touches. The solver loads it four floats at a time.
typedef struct clt_contact_manifold {
    clt_vec normal, origin_a;
    clt_contact_point points[2];
    float friction, rolling_arm, friction_force, rolling_torque;
} clt_contact_manifold;

CLT_INLINE bool is_solid(const clt_contact *contact) {
    return ((contact->flags & (CONTACT_TOUCHING | CONTACT_NOT_SOLID)) == CONTACT_TOUCHING) & (contact->count > 0);
}

/// px, at the deeper point; negative across a gap.
CLT_INLINE float depth_of(const clt_contact_manifold *manifold) {
    return -minf(manifold->points[0].separation, manifold->points[1].separation);
}

/// How far, or how fast, the point at `arm` opens along the normal under these motions of A and B.
CLT_INLINE float parting_at(const clt_contact_manifold *manifold, clt_vec arm, f4 of_a, f4 of_b) {
    return vec_dot(vec_sub(motion_at(of_b, arm), motion_at(of_a, vec_sub(arm, manifold->origin_a))), manifold->normal);
}

/// A manifold that was made afresh, and not carried over from the last step; or a special face whose points moved.
typedef struct clt_new_manifold {
    int32_t contact;
    float brink;   ///< See clt_manifold.
    bool is_first; ///< The shapes did not touch before.
} clt_new_manifold;

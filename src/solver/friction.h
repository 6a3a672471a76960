// What `friction` means. Matter.js's is not a coefficient: fast sliding loses a fixed speed each step whatever the
// load, and slow sliding grips far harder. This law fits both, four contacts at a time.
#pragma once
#include "solver/solver.h"

/// px/tick. Slip above this, or an approach above the next, is fast.
#define FAST_SLIP 2.45f
#define FAST_APPROACH 1.0f
/// The greatest coefficient: more would only tip a box over. Bodies that cannot turn may have the second.
#define MAX_GRIP 1.5f
#define UPRIGHT_GRIP 15.0f
/// The static coefficient, over the square root of `friction`.
#define STICKING 15.0f
/// px/tick. In the Coulomb model, slower slip is held by static friction.
#define STUCK_SLIP 0.02f

/// The friction force is at most `coefficient` times the normal force, and at most `cap`.
typedef struct clt_grip {
    f4 coefficient, cap;
} clt_grip;

/// `mass` is the pair's effective mass along the normal, and `share` that over the reduced mass of the two centres.
CLT_INLINE clt_grip matter_grip(const clt_world_options *settings, f4 friction, f4 slip, f4 approach, f4 mass, f4 share,
                                i4 is_upright) {
    f4 most = f4_pick(is_upright, f4_all(UPRIGHT_GRIP), f4_all(MAX_GRIP));
    float gravity = vec_length(vec((float)settings->gravity_x, (float)settings->gravity_y));
    float per_gravity = gravity > 0 ? STANDARD_GRAVITY / maxf(gravity, 1e-9f) : 1;
    f4 sliding = 14.4f * share * friction;
    f4 sticking = STICKING * f4_root(friction * f4_max(1 - slip * (1 / FAST_SLIP), F4_ZERO));
    f4 slow = f4_min(f4_max(sliding, sticking) * per_gravity, most);
    i4 fast = (slip >= FAST_SLIP) | (approach > FAST_APPROACH);
    return (clt_grip){f4_pick(fast, most, slow),
                      f4_pick(fast, (float)settings->friction_iterations * friction * mass, f4_all(CLT_HUGE))};
}

CLT_INLINE float coulomb_coefficient(const clt_world *world, const clt_contact *contact, float slip) {
    float friction = manifold_of(world, contact)->friction;
    if (slip > STUCK_SLIP || friction == 0) return friction;
    // Static friction belongs to the body whose friction counts: a static body's own is overwritten with 1.
    const clt_body_properties *a = &world->properties.at[contact->body_a];
    const clt_body_properties *b = &world->properties.at[contact->body_b];
    return maxf(friction, (a->friction < b->friction ? a : b)->static_friction);
}

/// B's speed over A, along perp(normal), at which the surfaces do not slip.
CLT_INLINE float belt_speed(const clt_world *world, const clt_contact *contact) {
    if (!(contact->flags & CONTACT_BELT)) return 0;
    return world->properties.at[contact->body_a].surface_speed + world->properties.at[contact->body_b].surface_speed;
}

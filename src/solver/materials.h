// What `friction` and `restitution` mean. The solver asks laws, which step.c chooses.
#pragma once
#include "world/world.h"

/// Four contacts as a step, or a bounce, finds them.
typedef struct clt_sliding {
    /// 1 + each contact's index, and 0 for an empty lane. The empty ones come last.
    const int32_t *sources;
    f4 friction;
    /// px/tick: the size of the speed along the surface, and the speed towards it.
    f4 slip, approach;
    /// The pair's effective mass along the normal; and the sums of its inverse masses and inverse inertias.
    f4 mass, inverse_mass, inverse_inertia;
} clt_sliding;

/// The friction force is at most `coefficient` times the normal force, and at most `cap`.
typedef struct clt_grip {
    f4 coefficient, cap;
} clt_grip;

typedef struct clt_material_laws {
    clt_grip (*grip)(const clt_world *world, const clt_sliding *sliding);
    /// The speed, px/tick, that a bounce loses besides what its restitution takes. `pull`, px/tick^2, is how hard
    /// forces draw the two bodies together.
    float (*bounce_loss)(const clt_world *world, const clt_contact *contact, float pull);
} clt_material_laws;

// coulomb.c
clt_grip clt_coulomb_grip(const clt_world *world, const clt_sliding *sliding);

/// B's speed over A, along perp(normal), at which the surfaces do not slip.
CLT_INLINE float belt_speed(const clt_world *world, const clt_contact *contact) {
    if (!(contact->flags & CONTACT_BELT)) return 0;
    return world->properties.at[contact->body_a].surface_speed + world->properties.at[contact->body_b].surface_speed;
}

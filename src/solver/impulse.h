// Sudden impulses between the two bodies of one contact, outside the solver.
#pragma once
#include "world/world.h"

typedef struct impact {
    f4 velocity_a, velocity_b;
    f4 mass_a, mass_b; ///< Inverse mass twice, then inverse inertia.
} impact;

/// How an impulse at a point acts on each body.
typedef struct direction {
    f4 on_a, on_b;
} direction;

CLT_INLINE float sum3(f4 a) { return a[0] + a[1] + a[2]; }

CLT_INLINE f4 inverse_masses(const clt_body *body) {
    return (f4){body->inverse_mass, body->inverse_mass, body->inverse_inertia, 0};
}

CLT_INLINE direction direction_at(const clt_contact_manifold *manifold, clt_vec arm, clt_vec way) {
    return (direction){{way.x, way.y, vec_cross(vec_sub(arm, manifold->origin_a), way), 0},
                       {way.x, way.y, vec_cross(arm, way), 0}};
}

CLT_INLINE float speed_along(const impact *hit, direction way) {
    return sum3(hit->velocity_b * way.on_b - hit->velocity_a * way.on_a);
}

/// The speed along one direction that a unit impulse along another adds.
CLT_INLINE float response(const impact *hit, direction one, direction other) {
    return sum3(one.on_a * other.on_a * hit->mass_a + one.on_b * other.on_b * hit->mass_b);
}

/// Counts the impulses at a contact's two points, in a step that measures forces.
CLT_INLINE void add_to_mean_forces(const clt_world *world, int32_t contact, clt_vec impulses) {
    world->mean_forces.at[contact] = vec_step(world->mean_forces.at[contact], impulses, 1 / world->dt);
}

CLT_INLINE void strike(impact *hit, direction way, float impulse) {
    hit->velocity_a -= way.on_a * hit->mass_a * impulse;
    hit->velocity_b += way.on_b * hit->mass_b * impulse;
}

// One contact, as the laws of friction want to see it.
#include "solver/solver.h"

CLT_COLD clt_sliding clt_sudden_sliding(const clt_world *world, const int32_t *sources, const impact *hit,
                                        direction along, float h) {
    const clt_contact *contact = &world->contacts.at[sources[0] - 1];
    const clt_contact_manifold *manifold = manifold_of(world, contact);
    const clt_contact_point *points = manifold->points;
    float normal_mass = 0;
    for (int i = 0; i < 2; i++) {
        direction across = direction_at(manifold, points[i].arm, manifold->normal);
        normal_mass += 0.5f * inverse_or_zero(response(hit, across, across));
    }
    return (clt_sliding){
        .sources = sources,
        .h = h,
        .is_round = contact->flags & CONTACT_ROUND,
        .is_sudden = true,
        .friction = {manifold->friction},
        .rolling_arm = {manifold->rolling_arm},
        .nx = {manifold->normal.x},
        .ny = {manifold->normal.y},
        .slip = {absf(speed_along(hit, along) - belt_speed(world, contact))},
        .spin = {hit->velocity_b[2] - hit->velocity_a[2]},
        .load = {points[0].force + points[1].force},
        .rise = {points[1].separation - points[0].separation},
        .normal_mass = {normal_mass},
        .tangent_mass = {inverse_or_zero(response(hit, along, along))},
        .inverse_mass_a = {hit->mass_a[0]},
        .inverse_mass_b = {hit->mass_b[0]},
    };
}

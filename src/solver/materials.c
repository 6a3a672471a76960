// Contacts as the laws of friction want to see it.
#include "solver/solver.h"

CLT_STAGE clt_sliding clt_blank_sliding(const clt_world *world, float h, bool is_round) {
    clt_vec gravity = vec((float)world->head.settings.gravity_x, (float)world->head.settings.gravity_y);
    return (clt_sliding){.h = h, .is_round = is_round, .down = vec_unit(gravity), .weight = vec_length(gravity)};
}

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
    clt_sliding sliding = clt_blank_sliding(world, h, contact->flags & CONTACT_ROUND);
    sliding.sources = sources;
    sliding.is_sudden = true;
    sliding.friction[0] = manifold->friction;
    sliding.rolling_arm[0] = manifold->rolling_arm;
    sliding.nx[0] = manifold->normal.x;
    sliding.ny[0] = manifold->normal.y;
    sliding.slip[0] = absf(speed_along(hit, along) - belt_speed(world, contact));
    sliding.spin[0] = hit->velocity_b[2] - hit->velocity_a[2];
    sliding.load[0] = points[0].force + points[1].force;
    sliding.rise[0] = points[1].separation - points[0].separation;
    sliding.normal_mass[0] = normal_mass;
    sliding.tangent_mass[0] = inverse_or_zero(response(hit, along, along));
    sliding.inverse_mass_a[0] = hit->mass_a[0];
    sliding.inverse_mass_b[0] = hit->mass_b[0];
    return sliding;
}

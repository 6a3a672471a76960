// Characters: bodies that cannot turn, and that the host drives with a velocity or a force.
//
// Matter.js moves a body first and applies friction afterwards, so a character covers the ground that it was told to,
// however firm its grip, and stops when it is left alone. Games are tuned on that. So while a character is driven along
// a surface, that contact is frictionless in the solver, and gets its friction here.
#include "matter/matter.h"

/// px/tick. A character that is driven slower than this is standing, and grips as usual.
#define STANDING 0.05f
/// The share of a step's push that friction leaves, as measured in Matter.js.
#define CARRIED 0.7f

// The speed along the surface that the host's forces add in this step. Those in line with gravity are only weight.
CLT_COLD static float push_along(const clt_world *world, const clt_contact *contact) {
    const clt_body_extra *a = &world->extras.at[contact->body_a];
    const clt_body_extra *b = &world->extras.at[contact->body_b];
    clt_vec push = vec((float)(b->ax - a->ax), (float)(b->ay - a->ay));
    clt_vec down = vec_unit(vec((float)world->head.settings.gravity_x, (float)world->head.settings.gravity_y));
    return vec_cross(manifold_of(world, contact)->normal, vec_step(push, down, -vec_dot(push, down))) * world->dt;
}

/// How the two bodies of a contact slide.
typedef struct sliding {
    impact hit;
    direction along;
    float slip; ///< px/tick.
} sliding;

CLT_COLD static sliding sliding_at(const clt_world *world, const clt_contact *contact) {
    const clt_body *a = &world->bodies.at[contact->body_a];
    const clt_body *b = &world->bodies.at[contact->body_b];
    const clt_contact_manifold *manifold = manifold_of(world, contact);
    impact hit = {a->velocity, b->velocity, inverse_masses(a), inverse_masses(b)};
    direction along = direction_at(manifold, manifold->points[0].arm, vec_perp(manifold->normal));
    return (sliding){hit, along, speed_along(&hit, along) - belt_speed(world, contact)};
}

static bool is_walking(const clt_world *world, int32_t slot) {
    const clt_body_extra *extra = &world->extras.at[slot];
    return world->step_flags.at[slot] & STEP_MOVABLE && world->bodies.at[slot].inverse_inertia == 0 &&
           (world->flags.at[slot] & BODY_DRIVEN || extra->ax || extra->ay || extra->angular_acceleration);
}

CLT_COLD void clt_start_walking(clt_world *world) {
    bool has_walkers = false;
    FOR_LISTED(clt_list_active(world, BODY_DRIVEN, STEP_FORCED), slot) has_walkers |= is_walking(world, *slot);
    if (!has_walkers) return;
    world->has_frictionless = true;
    for (int32_t i = 0; i < world->contacts.count; i++) {
        clt_contact *contact = &world->contacts.at[i];
        if (!is_solid(contact) || !(is_walking(world, contact->body_a) || is_walking(world, contact->body_b))) continue;
        if (absf(sliding_at(world, contact).slip + push_along(world, contact)) < STANDING) continue;
        contact->flags |= CONTACT_FRICTIONLESS;
        world->manifolds.at[i].friction_force = 0;
    }
}

CLT_COLD void clt_finish_walking(clt_world *world) {
    for (int32_t i = 0; i < world->contacts.count; i++) {
        clt_contact *contact = &world->contacts.at[i];
        const clt_contact_manifold *manifold = &world->manifolds.at[i];
        if (!(contact->flags & CONTACT_FRICTIONLESS)) continue;
        contact->flags &= ~CONTACT_FRICTIONLESS;
        if (manifold->points[0].force + manifold->points[1].force == 0) continue;
        sliding at = sliding_at(world, contact);
        float slowing = (float)world->head.settings.friction_iterations * manifold->friction;
        if (absf(at.slip) < FAST_SLIP) slowing = maxf(slowing, STICKING * STANDARD_GRAVITY * rootf(manifold->friction));
        slowing *= world->dt;
        float excess = at.slip - clampf(CARRIED * push_along(world, contact), minf(at.slip, 0), maxf(at.slip, 0));
        strike(&at.hit, at.along,
               clampf(-excess, -slowing, slowing) * inverse_or_zero(response(&at.hit, at.along, at.along)));
        if (world->step_flags.at[contact->body_a] & STEP_HAS_SOLVED_VELOCITY)
            world->bodies.at[contact->body_a].velocity = at.hit.velocity_a;
        if (world->step_flags.at[contact->body_b] & STEP_HAS_SOLVED_VELOCITY)
            world->bodies.at[contact->body_b].velocity = at.hit.velocity_b;
    }
}

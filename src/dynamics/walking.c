// Characters: bodies that cannot turn, and that the host drives with a velocity or a force.
//
// Matter.js moves a body first and applies friction afterwards, so a character covers the ground that it was told to,
// however firm its grip, and stops when it is left alone. Games are tuned on that. So while a character is driven along
// a surface, that contact is frictionless in the solver, and gets its friction here.
#include "dynamics/friction.h"
#include "dynamics/impact.h"

/// px/tick. A character that is driven slower than this is standing, and grips as usual.
#define STANDING 0.05f
/// The share of a step's push that friction leaves, as measured in Matter.js.
#define CARRIED 0.7f

// The speed along the surface that the host's forces add in this step. Those in line with gravity are only weight.
static float push_along(const clt_world *world, const clt_contact *contact) {
    const clt_body_state *a = &world->states.at[contact->body_a];
    const clt_body_state *b = &world->states.at[contact->body_b];
    clt_vec push = vec((float)(b->ax - a->ax), (float)(b->ay - a->ay));
    clt_vec down = vec_unit(vec((float)world->head.settings.gravity_x, (float)world->head.settings.gravity_y));
    return vec_cross(contact->normal, vec_step(push, down, -vec_dot(push, down))) * world->dt;
}

CLT_COLD void clt_walk(clt_world *world, bool is_solved) {
    for (int32_t i = 0; i < world->contacts.count; i++) {
        clt_contact *contact = &world->contacts.at[i];
        uint32_t flags_a = world->flags.at[contact->body_a];
        uint32_t flags_b = world->flags.at[contact->body_b];
        if (is_solved ? !(contact->flags & CONTACT_WALKED) : !((flags_a | flags_b) & BODY_WALKING && is_solid(contact)))
            continue;
        clt_body *a = &world->bodies.at[contact->body_a];
        clt_body *b = &world->bodies.at[contact->body_b];
        impact hit = {a->velocity, b->velocity, inverse_masses(a), inverse_masses(b)};
        direction along = direction_at(contact, contact->points[0].arm, vec_perp(contact->normal));
        float slip = speed_along(&hit, along) - belt_speed(world, contact);
        float push = push_along(world, contact);
        if (!is_solved) {
            if (absf(slip + push) < STANDING) continue;
            contact->flags |= CONTACT_WALKED;
            contact->friction_force = 0;
            continue;
        }
        contact->flags &= ~CONTACT_WALKED;
        if (contact->points[0].force + contact->points[1].force == 0) continue;
        float slowing = (float)world->head.settings.friction_iterations * contact->friction;
        if (absf(slip) < FAST_SLIP) slowing = maxf(slowing, STICKING * STANDARD_GRAVITY * rootf(contact->friction));
        slowing *= world->dt;
        float excess = slip - clampf(CARRIED * push, minf(slip, 0), maxf(slip, 0));
        strike(&hit, along, clampf(-excess, -slowing, slowing) * inverse_or_zero(response(&hit, along, along)));
        if (flags_a & BODY_PUSHED) a->velocity = hit.velocity_a;
        if (flags_b & BODY_PUSHED) b->velocity = hit.velocity_b;
    }
}

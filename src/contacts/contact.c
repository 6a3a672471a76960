// The life of a contact: who may have one, its materials, and its end.
#include "contacts/contacts.h"

CLT_STAGE bool clt_bodies_may_collide(const clt_world *world, int32_t a, int32_t b) {
    uint32_t either = world->flags.at[a] | world->flags.at[b];
    if (a == b || !(either & (BODY_DYNAMIC | BODY_KINEMATIC))) return false;
    if (filters_allow(world, a, b) == clt_pair_set_has(&world->overruled, a, b)) return false;
    // A character would pin down the dynamic body that it stands on.
    if (!(~either & (BODY_DYNAMIC | BODY_KINEMATIC)) && (clt_stands_on(world, a, b) || clt_stands_on(world, b, a)))
        return false;
    return !clt_pair_set_has(&world->joined, a, b);
}

CLT_COLD static bool reserve_contact(clt_world *world) {
    return RESERVE_MORE(world->contacts, 1) && RESERVE_MORE(world->manifolds, 1) && RESERVE_MORE(world->overlaps, 1) &&
           RESERVE_MORE(world->approaches, 1);
}

CLT_STAGE bool clt_add_contact(clt_world *world, int32_t shape_a, int32_t shape_b) {
    int32_t count = world->contacts.count;
    if ((count >= world->contacts.raw.capacity || count >= world->manifolds.raw.capacity ||
         count >= world->overlaps.raw.capacity || count >= world->approaches.raw.capacity) &&
        !reserve_contact(world))
        return false;
    clt_shape *shapes = world->shapes.at;
    if (shapes[shape_a].max_extent + shapes[shape_a].radius < shapes[shape_b].max_extent + shapes[shape_b].radius) {
        int32_t larger = shape_b;
        shape_b = shape_a;
        shape_a = larger;
    }
    if (!clt_add_partners(&world->partners, shape_b, shape_a)) return false;
    world->head.unsorted_contacts++;
    shapes[shape_a].pairs++;
    shapes[shape_b].pairs++;
    world->contacts.count = world->manifolds.count = world->overlaps.count = world->approaches.count = count + 1;
    clt_contact *contact = &world->contacts.at[count];
    *contact = (clt_contact){
        .body_a = shapes[shape_a].body, .body_b = shapes[shape_b].body, .shape_a = shape_a, .shape_b = shape_b};
    // A sensor's is never mixed, and must not be left over from whatever had this memory.
    world->manifolds.at[count].friction = 0;
    clt_classify_contact(world, contact);
    return true;
}

CLT_STAGE void clt_classify_contact(const clt_world *world, clt_contact *contact) {
    const clt_shape *a = &world->shapes.at[contact->shape_a];
    const clt_shape *b = &world->shapes.at[contact->shape_b];
    uint32_t either = world->flags.at[contact->body_a] | world->flags.at[contact->body_b];
    uint32_t both = world->flags.at[contact->body_a] & world->flags.at[contact->body_b];
    bool is_special = either & (BODY_COMPOUND | BODY_ONE_WAY) || !(both & BODY_DYNAMIC);
    uint32_t flags = contact->flags & ~(CONTACT_SENSOR | CONTACT_ROUND | CONTACT_BALLS | CONTACT_SPECIAL |
                                        CONTACT_UNMIXED | CONTACT_CANCELLED);
    flags |= either & BODY_SENSOR || a->is_sensor || b->is_sensor ? CONTACT_SENSOR : 0;
    flags |= ((a->count == 1) | (b->count == 1)) ? CONTACT_ROUND : 0;
    flags |= is_special ? CONTACT_SPECIAL : a->max_extent + b->max_extent == 0 ? CONTACT_BALLS : 0;
    // As in Matter.js, a pair stays solid or a sensor until it ends. There a rolling circle hops, which ends it.
    // A change that has to wait leaves the contact unmixed, so that it is looked at again.
    bool opens =
        flags & CONTACT_ROUND && flags & CONTACT_SENSOR && !world->paused && !(contact->flags & CONTACT_UNMIXED);
    if (flags & CONTACT_TOUCHING && (flags ^ contact->flags) & CONTACT_SENSOR && !opens)
        flags = (flags ^ CONTACT_SENSOR) | CONTACT_UNMIXED;
    contact->flags = (uint16_t)flags;
}

// Off a static body that has a mass, a bounce is what it would be if that body were free to recoil.
CLT_COLD static void allow_for_recoil(const clt_world *world, clt_contact *contact) {
    bool is_a_dynamic = world->flags.at[contact->body_a] & BODY_DYNAMIC;
    int32_t wall = is_a_dynamic ? contact->body_b : contact->body_a;
    float inverse_mass = world->properties.at[wall].inverse_mass;
    if (world->flags.at[wall] & (BODY_DYNAMIC | BODY_KINEMATIC) || inverse_mass <= LEAST_INVERSE_MASS) return;
    float ratio = inverse_mass / world->properties.at[is_a_dynamic ? contact->body_a : contact->body_b].inverse_mass;
    contact->restitution = maxf(contact->restitution - ratio, 0) / (1 + ratio);
}

CLT_STAGE void clt_mix_contact(const clt_world *world, clt_contact *contact) {
    const clt_body_properties *a = &world->properties.at[contact->body_a];
    const clt_body_properties *b = &world->properties.at[contact->body_b];
    manifold_of(world, contact)->friction = minf(a->friction, b->friction);
    contact->restitution = maxf(a->restitution, b->restitution);
    if (contact->restitution > 0 && contact->flags & CONTACT_SPECIAL && world->head.settings.static_mass)
        allow_for_recoil(world, contact);
    contact->flags &= ~(CONTACT_BELT | CONTACT_RARE_FRICTION);
    const clt_body_properties *smoother = a->friction < b->friction ? a : b;
    if (world->head.settings.coulomb
            ? smoother->static_friction > smoother->friction
            : smoother->friction < 0 || maxf(a->static_friction, b->static_friction) > USUAL_STATIC_FRICTION)
        contact->flags |= CONTACT_RARE_FRICTION;
    if (a->surface_speed || b->surface_speed) contact->flags |= CONTACT_BELT;
}

CLT_STAGE void clt_end_contact(clt_world *world, clt_contact *contact) {
    if (contact->flags & CONTACT_TOUCHING) PUSH(world->ended, contact->serial);
    contact->flags &= ~(CONTACT_TOUCHING | CONTACT_MADE_SENSOR | CONTACT_PASSING | CONTACT_OVERLAPPED | CONTACT_GIVING);
    contact->count = 0;
    contact->separation = 0;
}

CLT_STAGE void clt_remove_contact(clt_world *world, int32_t index) {
    clt_contact *contact = &world->contacts.at[index];
    if (is_solid(contact)) {
        // A dead shape's body slot may belong to another body by now.
        if (world->proxies.at[contact->shape_a] != PROXY_DEAD) clt_wake_unless_held(world, contact->body_a);
        if (world->proxies.at[contact->shape_b] != PROXY_DEAD) clt_wake_unless_held(world, contact->body_b);
    }
    clt_end_contact(world, contact);
    world->shapes.at[contact->shape_a].pairs--;
    world->shapes.at[contact->shape_b].pairs--;
    clt_remove_partners(&world->partners, contact->shape_b, contact->shape_a);
    if (index < first_awake_contact(world)) {
        move_contact(world, index, --world->head.sleeping_contacts);
        index = first_awake_contact(world);
    }
    world->manifolds.count = world->overlaps.count = world->approaches.count = --world->contacts.count;
    move_contact(world, index, world->contacts.count);
}

CLT_STAGE void clt_purge_contacts(clt_world *world) {
    if (world->head.dead_shape < 0) return;
    int32_t left = 0;
    for (int32_t index = world->head.dead_shape; index >= 0; index = world->shapes.at[index].next)
        left += world->shapes.at[index].pairs;
    for (int32_t i = world->contacts.count - 1; left > 0 && i >= 0; i--) {
        const clt_contact *contact = &world->contacts.at[i];
        bool lost_a = world->proxies.at[contact->shape_a] & PROXY_DEAD;
        bool lost_b = world->proxies.at[contact->shape_b] & PROXY_DEAD;
        if (!lost_a && !lost_b) continue;
        left -= lost_a + lost_b;
        // Losing a support wakes even a body that the host put to sleep.
        if (lost_a != lost_b && is_solid(contact) && world->head.settings.sleeping)
            clt_wake(world, lost_a ? contact->body_b : contact->body_a);
        clt_remove_contact(world, i);
    }
    clt_free_dead_shapes(world);
}

CLT_STAGE clt_sweep clt_sweep_of(const clt_world *world, int32_t shape_a, int32_t shape_b) {
    const clt_shape *a = &world->shapes.at[shape_a];
    const clt_shape *b = &world->shapes.at[shape_b];
    const clt_body *body_a = &world->bodies.at[a->body];
    const clt_body *body_b = &world->bodies.at[b->body];
    clt_sweep sweep;
    sweep.a = (clt_mover){convex_of(world, a), body_a->displacement, a->max_extent};
    sweep.b = (clt_mover){convex_of(world, b), body_b->displacement, b->max_extent};
    sweep.origin_a = origin_from(world, a->body, b->body);
    sweep.scratch = world->scratch.sweep;
    sweep.time = 0;
    return sweep;
}

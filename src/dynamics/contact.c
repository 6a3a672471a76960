// The life of a contact: who may have one, its materials, and its end.
#include "dynamics/stages.h"

CLT_STAGE bool clt_bodies_may_collide(const clt_world *world, int32_t a, int32_t b) {
    const clt_body *body_a = &world->bodies.at[a];
    const clt_body *body_b = &world->bodies.at[b];
    if (a == b || !((world->flags.at[a] | world->flags.at[b]) & (BODY_DYNAMIC | BODY_KINEMATIC))) return false;
    bool grouped = body_a->group == body_b->group && body_a->group != 0;
    bool allowed = grouped ? body_a->group > 0 : body_a->mask & body_b->category && body_b->mask & body_a->category;
    return allowed && clt_pair_map_get(&world->joined, a, b) < 0;
}

CLT_STAGE bool clt_add_contact(clt_world *world, int32_t shape_a, int32_t shape_b) {
    if (!RESERVE_MORE(world->contacts, 1) || !clt_pair_map_reserve(&world->contact_map, world->contacts.count + 1))
        return false;
    clt_shape *shapes = world->shapes.at;
    if (shapes[shape_a].swing + shapes[shape_a].radius < shapes[shape_b].swing + shapes[shape_b].radius) {
        int32_t larger = shape_b;
        shape_b = shape_a;
        shape_a = larger;
    }
    shapes[shape_a].pairs++;
    shapes[shape_b].pairs++;
    clt_pair_map_put(&world->contact_map, shape_a, shape_b, world->contacts.count);
    clt_contact *contact = &world->contacts.at[world->contacts.count++];
    *contact = (clt_contact){
        .body_a = shapes[shape_a].body, .body_b = shapes[shape_b].body, .shape_a = shape_a, .shape_b = shape_b};
    clt_mix_contact(world, contact);
    return true;
}

CLT_STAGE void clt_classify_contact(const clt_world *world, clt_contact *contact) {
    const clt_body *a = &world->bodies.at[contact->body_a];
    const clt_body *b = &world->bodies.at[contact->body_b];
    const clt_shape *shape_a = &world->shapes.at[contact->shape_a];
    const clt_shape *shape_b = &world->shapes.at[contact->shape_b];
    uint32_t either = world->flags.at[contact->body_a] | world->flags.at[contact->body_b];
    uint32_t both = world->flags.at[contact->body_a] & world->flags.at[contact->body_b];

    contact->flags &=
        ~(CONTACT_SENSOR | CONTACT_ROUND | CONTACT_SPECIAL | CONTACT_UNMIXED | CONTACT_CANCELLED | CONTACT_BELT);
    if (either & BODY_SENSOR || shape_a->is_sensor || shape_b->is_sensor) contact->flags |= CONTACT_SENSOR;
    if (shape_a->count == 1 || shape_b->count == 1) contact->flags |= CONTACT_ROUND;
    if (either & (BODY_COMPOUND | BODY_ONE_WAY) || !(both & BODY_DYNAMIC)) contact->flags |= CONTACT_SPECIAL;
    if (a->surface_speed || b->surface_speed) contact->flags |= CONTACT_BELT;
}

CLT_STAGE void clt_mix_contact(const clt_world *world, clt_contact *contact) {
    const clt_body *a = &world->bodies.at[contact->body_a];
    const clt_body *b = &world->bodies.at[contact->body_b];
    contact->friction = minf(a->friction, b->friction);
    contact->restitution = maxf(a->restitution, b->restitution);
    clt_classify_contact(world, contact);
}

CLT_STAGE void clt_end_contact(clt_world *world, clt_contact *contact) {
    if (contact->flags & CONTACT_TOUCHING) PUSH(world->ended, contact->serial);
    contact->flags &= ~(CONTACT_TOUCHING | CONTACT_STARTED | CONTACT_MADE_SENSOR | CONTACT_PASSING);
    contact->count = 0;
    contact->points[0].gap = 0;
}

CLT_STAGE void clt_remove_contact(clt_world *world, int32_t index) {
    clt_contact *contact = &world->contacts.at[index];
    if (is_solid(contact)) {
        // A dead shape's body slot may belong to another body by now.
        if (world->homes.at[contact->shape_a] != SHAPE_DEAD) clt_disturb(world, contact->body_a);
        if (world->homes.at[contact->shape_b] != SHAPE_DEAD) clt_disturb(world, contact->body_b);
    }
    clt_end_contact(world, contact);
    world->shapes.at[contact->shape_a].pairs--;
    world->shapes.at[contact->shape_b].pairs--;
    clt_pair_map_remove(&world->contact_map, contact->shape_a, contact->shape_b);
    if (index == --world->contacts.count) return;
    *contact = world->contacts.at[world->contacts.count];
    clt_pair_map_put(&world->contact_map, contact->shape_a, contact->shape_b, index);
}

CLT_STAGE void clt_purge_contacts(clt_world *world) {
    if (world->head.dead_shape < 0) return;
    for (int32_t i = world->contacts.count - 1; i >= 0; i--) {
        const clt_contact *contact = &world->contacts.at[i];
        bool lost_a = world->homes.at[contact->shape_a] & SHAPE_DEAD;
        bool lost_b = world->homes.at[contact->shape_b] & SHAPE_DEAD;
        if (!lost_a && !lost_b) continue;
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
    sweep.a = (clt_mover){convex_of(world, a), body_a->travel, a->swing};
    sweep.b = (clt_mover){convex_of(world, b), body_b->travel, b->swing};
    sweep.origin_a = origin_from(body_a, body_b);
    sweep.scratch = world->sweep_scratch.at;
    sweep.time = 0;
    return sweep;
}

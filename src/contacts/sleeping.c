// Sleeping contacts: those whose bodies take no part in steps. They lie first in `world->contacts`, and the loops of a
// step start after them. Their bodies are flagged, so that they are searched only when one of those is active again.
#include "contacts/contacts.h"

static void swap_contacts(clt_world *world, int32_t a, int32_t b) {
    clt_contact contact = world->contacts.at[a];
    clt_contact_manifold manifold = world->manifolds.at[a];
    float overlap = world->overlaps.at[a];
    float approach = world->approaches.at[a];
    move_contact(world, a, b);
    world->contacts.at[b] = contact;
    world->manifolds.at[b] = manifold;
    world->overlaps.at[b] = overlap;
    world->approaches.at[b] = approach;
}

static bool is_active(const clt_world *world, const clt_contact *contact) {
    return (world->step_flags.at[contact->body_a] | world->step_flags.at[contact->body_b]) & STEP_ACTIVE;
}

static void flag_body(clt_world *world, int32_t slot) {
    if (!(world->flags.at[slot] & BODY_HAS_SLEEPING_CONTACT)) note_change(world, slot);
    world->flags.at[slot] |= BODY_HAS_SLEEPING_CONTACT;
}

CLT_COLD void clt_sleep_contacts(clt_world *world) {
    for (int32_t i = first_awake_contact(world); i < world->contacts.count; i++) {
        const clt_contact *contact = &world->contacts.at[i];
        if (is_active(world, contact)) continue;
        flag_body(world, contact->body_a);
        flag_body(world, contact->body_b);
        swap_contacts(world, i, world->head.sleeping_contacts++);
    }
}

CLT_STAGE void clt_wake_contacts(clt_world *world) {
    if (world->head.sleeping_contacts == 0) return;
    clt_ints woken = clt_list_active(world, BODY_HAS_SLEEPING_CONTACT, 0);
    if (woken.count == 0) return;
    FOR_LISTED(woken, slot) world->flags.at[*slot] &= ~BODY_HAS_SLEEPING_CONTACT;
    for (int32_t i = world->head.sleeping_contacts - 1; i >= 0; i--) {
        if (is_active(world, &world->contacts.at[i])) swap_contacts(world, i, --world->head.sleeping_contacts);
    }
}

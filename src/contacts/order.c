// The order of the contacts.
//
// Sleeping contacts are those whose bodies take no part in steps. They lie first in `world->contacts`, and the loops of
// a step start after them. Their bodies are flagged, so that they are searched only when one of those is active again.
//
// The others are sorted by body now and then, so that every loop over them meets the bodies' records in order.
#include "contacts/contacts.h"

/// Fewer contacts than this stay in the cache in any order.
#define FEW_CONTACTS 1024
/// Bodies that count as one in the sort.
#define SORTED_TOGETHER 2

/// All that a contact keeps.
typedef struct whole_contact {
    clt_contact contact;
    clt_contact_manifold manifold;
    float overlap, approach;
} whole_contact;

CLT_INLINE whole_contact take_contact(const clt_world *world, int32_t index) {
    return (whole_contact){world->contacts.at[index], world->manifolds.at[index], world->overlaps.at[index],
                           world->approaches.at[index]};
}

CLT_INLINE void put_contact(clt_world *world, int32_t index, const whole_contact *whole) {
    world->contacts.at[index] = whole->contact;
    world->manifolds.at[index] = whole->manifold;
    world->overlaps.at[index] = whole->overlap;
    world->approaches.at[index] = whole->approach;
}

static void swap_contacts(clt_world *world, int32_t a, int32_t b) {
    whole_contact first = take_contact(world, a);
    move_contact(world, a, b);
    put_contact(world, b, &first);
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

CLT_STAGE bool clt_sort_contacts(clt_world *world) {
    int32_t first = first_awake_contact(world);
    int32_t count = world->contacts.count - first;
    if (count < FEW_CONTACTS || world->head.unsorted_contacts < (uint32_t)count / 2) return true;
    size_t mark = world->arena.used;
    int32_t keys = world->bodies.count / SORTED_TOGETHER + 2;
    int32_t *starts = TAKE(world, int32_t, keys);
    whole_contact *sorted = TAKE(world, whole_contact, count);
    if (!starts || !sorted) return false;
    __builtin_memset(starts, 0, (size_t)keys * sizeof *starts);
    // B is the smaller, and so seldom a wall.
    const clt_contact *contacts = world->contacts.at + first;
    for (int32_t i = 0; i < count; i++) starts[contacts[i].body_b / SORTED_TOGETHER + 1]++;
    for (int32_t key = 1; key < keys; key++) starts[key] += starts[key - 1];
    for (int32_t i = 0; i < count; i++)
        sorted[starts[contacts[i].body_b / SORTED_TOGETHER]++] = take_contact(world, first + i);
    for (int32_t i = 0; i < count; i++) put_contact(world, first + i, &sorted[i]);
    world->head.unsorted_contacts = 0;
    clt_arena_release(&world->arena, mark);
    return true;
}

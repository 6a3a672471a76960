// Games steer bodies by placing them a few px further in every frame. The solver removes overlap too gently for that,
// so the overlap that a placed body has is removed here, at once, and without adding velocity. As in Matter.js, two
// movable bodies give way equally, whatever their masses.
#include "solver/solver.h"

#define ROUNDS 6
/// px. The solver is left with this much.
#define LEFT 0.3f
/// px. Bodies that are still this deep have nowhere to go, and must gain no speed from it.
#define SQUEEZED 1.5f

// How far a body has been shifted. The first use sets that to nothing.
static f4 *shift_of(clt_world *world, int32_t slot) {
    if (!(world->flags.at[slot] & BODY_SHIFTED)) world->work.at[slot] = F4_ZERO;
    return &world->work.at[slot];
}

static uint32_t flags_of_either(const clt_world *world, const clt_contact *contact) {
    return world->flags.at[contact->body_a] | world->flags.at[contact->body_b];
}

CLT_COLD static bool is_involved(const clt_world *world, const clt_contact *contact) {
    uint32_t either = flags_of_either(world, contact);
    return either & (BODY_TELEPORTED | BODY_SHIFTED) && either & BODY_MOVABLE && is_solid(contact);
}

// How far the shifts so far have opened a contact, px.
CLT_COLD static float opening_of(clt_world *world, const clt_contact *contact) {
    f4 apart = *shift_of(world, contact->body_b) - *shift_of(world, contact->body_a);
    return vec_dot(f4_xy(apart), manifold_of(world, contact)->normal);
}

// Other contacts only pass a shift on. Returns whether anything moved.
CLT_COLD static bool separate(clt_world *world, const clt_contact *contact) {
    const clt_contact_manifold *manifold = manifold_of(world, contact);
    uint32_t *flags_a = &world->flags.at[contact->body_a];
    uint32_t *flags_b = &world->flags.at[contact->body_b];
    float separation = minf(manifold->points[0].separation, manifold->points[1].separation);
    float most = (*flags_a | *flags_b) & BODY_TELEPORTED ? maxf(world->shapes.at[contact->shape_b].min_extent, 2) : 0;
    float excess = minf(-LEFT - separation, most) - opening_of(world, contact);
    if (excess < 0.01f) return false;
    f4 change = (f4){manifold->normal.x, manifold->normal.y, 0, 0} *
                (*flags_a & *flags_b & BODY_MOVABLE ? 0.5f * excess : excess);
    if (*flags_a & BODY_MOVABLE) {
        world->work.at[contact->body_a] -= change;
        *flags_a |= BODY_SHIFTED;
    }
    if (*flags_b & BODY_MOVABLE) {
        world->work.at[contact->body_b] += change;
        *flags_b |= BODY_SHIFTED;
    }
    return true;
}

CLT_COLD static bool separate_all(clt_world *world) {
    bool moved = false;
    for (int32_t i = 0; i < world->contacts.count; i++)
        moved |= is_involved(world, &world->contacts.at[i]) && separate(world, &world->contacts.at[i]);
    return moved;
}

CLT_COLD static void write_separations(clt_world *world) {
    for (int32_t i = 0; i < world->contacts.count; i++) {
        const clt_contact *contact = &world->contacts.at[i];
        if (!is_involved(world, contact)) continue;
        clt_contact_point *points = world->manifolds.at[i].points;
        float opened = opening_of(world, contact);
        points[1].separation += opened;
        if ((points[0].separation += opened) > -SQUEEZED || !(flags_of_either(world, contact) & BODY_TELEPORTED))
            continue;
        for (int side = 0; side < 2; side++) {
            uint32_t *flags = &world->flags.at[side ? contact->body_b : contact->body_a];
            if (*flags & BODY_MOVABLE) *flags |= BODY_GAINS_NO_SPEED;
        }
    }
}

CLT_COLD void clt_separate_teleported(clt_world *world) {
    int rounds = 0;
    while (rounds < ROUNDS && separate_all(world)) rounds++;
    if (rounds == 0) return;
    write_separations(world);
    FOR_LISTED(clt_list_active(world, BODY_SHIFTED), slot)
    clt_own_prediction(world, *slot)->offset += world->work.at[*slot];
}

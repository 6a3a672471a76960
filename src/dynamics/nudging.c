// Games steer bodies by placing them a few px further in every frame. The solver removes overlap too gently for that,
// so the overlap that a placed body has is removed here, at once, and without adding velocity. As in Matter.js, two
// movable bodies give way equally, whatever their masses.
#include "dynamics/stages.h"

#define ROUNDS 6
/// px. The solver is left with this much.
#define LEFT 0.3f
/// px. Bodies that are still this deep have nowhere to go, and must gain no speed from it.
#define SQUEEZED 1.5f

// How far a body has been nudged. The first use sets that to nothing.
static f4 *shift_of(clt_world *world, int32_t slot) {
    if (!(world->flags.at[slot] & BODY_EJECTED)) world->work.at[slot] = F4_ZERO;
    return &world->work.at[slot];
}

// Other contacts only pass a nudge on. Returns whether anything moved.
static bool nudge(clt_world *world, const clt_contact *contact, f4 *shift_a, f4 *shift_b, float opened) {
    uint32_t *flags_a = &world->flags.at[contact->body_a];
    uint32_t *flags_b = &world->flags.at[contact->body_b];
    float gap = minf(contact->points[0].gap, contact->points[1].gap);
    float most = (*flags_a | *flags_b) & BODY_PLACED ? maxf(world->shapes.at[contact->shape_b].inner, 2) : 0;
    float excess = minf(-LEFT - gap, most) - opened;
    if (excess < 0.01f) return false;
    f4 change = (f4){contact->normal.x, contact->normal.y, 0, 0} *
                (*flags_a & *flags_b & BODY_MOVABLE ? 0.5f * excess : excess);
    if (*flags_a & BODY_MOVABLE) {
        *shift_a -= change;
        *flags_a |= BODY_EJECTED;
    }
    if (*flags_b & BODY_MOVABLE) {
        *shift_b += change;
        *flags_b |= BODY_EJECTED;
    }
    return true;
}

// The last pass writes the new gaps.
static bool run_pass(clt_world *world, bool is_last) {
    bool moved = false;
    for (int32_t i = 0; i < world->contacts.count; i++) {
        clt_contact *contact = &world->contacts.at[i];
        uint32_t either = world->flags.at[contact->body_a] | world->flags.at[contact->body_b];
        if (!(either & (BODY_PLACED | BODY_EJECTED)) || !(either & BODY_MOVABLE) || !is_solid(contact)) continue;
        f4 *shift_a = shift_of(world, contact->body_a);
        f4 *shift_b = shift_of(world, contact->body_b);
        float opened = vec_dot(f4_xy(*shift_b - *shift_a), contact->normal);
        if (!is_last) {
            moved |= nudge(world, contact, shift_a, shift_b, opened);
            continue;
        }
        contact->points[1].gap += opened;
        if ((contact->points[0].gap += opened) > -SQUEEZED || !(either & BODY_PLACED)) continue;
        for (int side = 0; side < 2; side++) {
            uint32_t *flags = &world->flags.at[side ? contact->body_b : contact->body_a];
            if (*flags & BODY_MOVABLE) *flags |= BODY_MENDING;
        }
    }
    return moved;
}

CLT_COLD void clt_nudge(clt_world *world) {
    int rounds = 0;
    while (rounds < ROUNDS && run_pass(world, false)) rounds++;
    if (rounds == 0) return;
    run_pass(world, true);
    for (int32_t i = 0; i < world->active.count; i++) {
        int32_t slot = world->active.at[i];
        if (world->flags.at[slot] & BODY_EJECTED) world->bodies.at[slot].offset += world->work.at[slot];
    }
}

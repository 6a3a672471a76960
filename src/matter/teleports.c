// Games steer bodies by placing them a few px further in every frame. The solver removes overlap too gently for that,
// so the overlap that a placed body has is removed here, at once, and without adding velocity. As in Matter.js, two
// movable bodies give way equally, whatever their masses.
#include "matter/matter.h"

#define ROUNDS 6
/// px. The solver is left with this much.
#define LEFT 0.3f
/// px. Bodies that are still this deep have nowhere to go, and must gain no speed from it.
#define SQUEEZED 1.5f

static uint32_t step_flags_of_either(const clt_world *world, const clt_contact *contact) {
    return world->step_flags.at[contact->body_a] | world->step_flags.at[contact->body_b];
}

static bool has_teleported(const clt_world *world, const clt_contact *contact) {
    return (world->flags.at[contact->body_a] | world->flags.at[contact->body_b]) & BODY_TELEPORTED;
}

CLT_COLD static bool is_involved(const clt_world *world, const clt_contact *contact) {
    uint32_t either = step_flags_of_either(world, contact);
    return (has_teleported(world, contact) || either & STEP_SHIFTED) && either & STEP_MOVABLE && is_solid(contact);
}

// How far the bodies' shifts so far have opened a contact, px.
CLT_COLD static float opening_of(const clt_world *world, const clt_contact *contact, const clt_vec *shifts) {
    return vec_dot(vec_sub(shifts[contact->body_b], shifts[contact->body_a]), manifold_of(world, contact)->normal);
}

// Other contacts only pass a shift on. Returns whether anything moved.
CLT_COLD static bool separate(clt_world *world, const clt_contact *contact, clt_vec *shifts) {
    const clt_contact_manifold *manifold = manifold_of(world, contact);
    uint32_t *flags_a = &world->step_flags.at[contact->body_a];
    uint32_t *flags_b = &world->step_flags.at[contact->body_b];
    float separation = minf(manifold->points[0].separation, manifold->points[1].separation);
    float most = has_teleported(world, contact) ? maxf(world->shapes.at[contact->shape_b].min_extent, 2) : 0;
    float excess = minf(-LEFT - separation, most) - opening_of(world, contact, shifts);
    if (excess < 0.01f) return false;
    clt_vec change = vec_scale(manifold->normal, *flags_a & *flags_b & STEP_MOVABLE ? 0.5f * excess : excess);
    if (*flags_a & STEP_MOVABLE) {
        shifts[contact->body_a] = vec_sub(shifts[contact->body_a], change);
        *flags_a |= STEP_SHIFTED;
    }
    if (*flags_b & STEP_MOVABLE) {
        shifts[contact->body_b] = vec_add(shifts[contact->body_b], change);
        *flags_b |= STEP_SHIFTED;
    }
    return true;
}

CLT_COLD static bool separate_all(clt_world *world, clt_vec *shifts) {
    bool moved = false;
    for (int32_t i = 0; i < world->contacts.count; i++)
        moved |= is_involved(world, &world->contacts.at[i]) && separate(world, &world->contacts.at[i], shifts);
    return moved;
}

CLT_COLD static void write_separations(clt_world *world, const clt_vec *shifts) {
    for (int32_t i = 0; i < world->contacts.count; i++) {
        const clt_contact *contact = &world->contacts.at[i];
        if (!is_involved(world, contact)) continue;
        clt_contact_point *points = world->manifolds.at[i].points;
        float opened = opening_of(world, contact, shifts);
        points[1].separation += opened;
        if ((points[0].separation += opened) > -SQUEEZED || !has_teleported(world, contact)) continue;
        for (int side = 0; side < 2; side++) {
            uint32_t *flags = &world->step_flags.at[side ? contact->body_b : contact->body_a];
            if (*flags & STEP_MOVABLE) *flags |= STEP_GAINS_NO_SPEED;
        }
    }
}

CLT_COLD bool clt_separate_teleported(clt_world *world) {
    size_t mark = world->arena.used;
    clt_vec *shifts = TAKE(world, clt_vec, world->bodies.count);
    if (!shifts) return false;
    __builtin_memset(shifts, 0, (size_t)world->bodies.count * sizeof *shifts);
    int rounds = 0;
    while (rounds < ROUNDS && separate_all(world, shifts)) rounds++;
    if (rounds > 0) write_separations(world, shifts);
    FOR_LISTED(clt_list_active(world, 0, STEP_SHIFTED), slot) {
        clt_own_prediction(world, *slot)->offset += (f4){shifts[*slot].x, shifts[*slot].y, 0, 0};
    }
    clt_arena_release(&world->arena, mark);
    return true;
}

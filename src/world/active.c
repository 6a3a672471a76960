// The bodies that take part in a step, and what they have for that step alone.
#include "world/world.h"

CLT_STAGE clt_ints clt_list_active(clt_world *world, uint32_t flags) {
    const uint32_t *all_flags = world->flags.at;
    int32_t *listed = world->flagged.at;
    int32_t count = 0;
    for (int32_t first = 0, end = world->flags.count; first < end; first += 16) {
        const i4 *fours = (const i4 *)&all_flags[first];
        uint32_t bits = 0;
        for (int i = 0; i < 4 && first + 4 * i < end; i++)
            bits |= i4_bits(((fours[i] & (int32_t)flags) != 0) & ((fours[i] & BODY_ACTIVE) != 0)) << 4 * i;
        for (; bits; bits &= bits - 1) listed[count++] = first + __builtin_ctz(bits);
    }
    while (count > 0 && listed[count - 1] >= world->flags.count) count--;
    world->flagged.count = count;
    return world->flagged;
}

CLT_STAGE clt_prediction *clt_own_prediction(clt_world *world, int32_t slot) {
    clt_prediction *prediction = take_prediction(world, slot);
    if (world->flags.at[slot] & BODY_HAS_PREDICTION) return prediction;
    world->flags.at[slot] |= BODY_HAS_PREDICTION;
    *prediction = world->plain_predictions[1];
    plain_velocity next =
        plain_end_velocity(&world->bodies.at[slot], &world->motions.at[slot], world->fall, world->ticks);
    *(d2 *)prediction->next = next.linear;
    prediction->next[2] = next.spin;
    return prediction;
}

CLT_STAGE clt_prediction *clt_deflect(clt_world *world, int32_t slot, f4 change) {
    clt_prediction *prediction = clt_own_prediction(world, slot);
    f4 own_change = change / prediction->time_scale;
    *(d2 *)prediction->next += d2_widen(own_change);
    prediction->next[2] += own_change[2];
    world->bodies.at[slot].velocity += change;
    world->bodies.at[slot].displacement += change * world->dt;
    return prediction;
}

// Only dynamic and kinematic bodies count as having moved.
CLT_COLD static void drop_static_bodies(clt_world *world) {
    int32_t *active = world->active.at;
    int32_t moved = 0;
    for (int32_t i = 0; i < world->active.count; i++) {
        if (world->flags.at[active[i]] & (BODY_DYNAMIC | BODY_KINEMATIC)) active[moved++] = active[i];
    }
    world->active.count = moved;
}

CLT_STAGE void clt_end_step(clt_world *world) {
    uint32_t *all_flags = world->flags.at;
    bool has_static = world->edited_in_pause;
    FOR_LISTED(clt_list_active(world, BODY_HAS_PREDICTION | BODY_ASLEEP), slot) {
        uint32_t flags = all_flags[*slot];
        if ((flags & (BODY_MOVABLE | BODY_FORCED)) != BODY_MOVABLE) {
            clt_body_extra *extra = &world->extras.at[*slot];
            extra->ax = extra->ay = extra->angular_acceleration = 0;
        }
        has_static |= !(flags & (BODY_DYNAMIC | BODY_KINEMATIC));
        if ((flags & (BODY_DYNAMIC | BODY_ASLEEP)) == BODY_DYNAMIC) continue;
        // This is how a step sees the bodies that take no part in it.
        clt_body *body = &world->bodies.at[*slot];
        body->displacement = body->velocity = F4_ZERO;
        body->inverse_mass = body->inverse_inertia = 0;
        body->first_hit = body->first_touch = 1;
    }
    if (has_static) drop_static_bodies(world);
    for (i4 *four = (i4 *)all_flags, *end = four + (world->flags.count + 3) / 4; four < end; four++)
        *four &= ~(BODY_STEP_FLAGS | (((*four & BODY_ACTIVE) != 0) & (int32_t)(BODY_DRIVEN | BODY_TELEPORTED)));
    world->paused = false;
}

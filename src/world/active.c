// The bodies that take part in a step, and what they have for that step alone.
#include "world/world.h"

CLT_STAGE clt_ints clt_list_active(clt_world *world, uint32_t flags, uint32_t step_flags) {
    const uint32_t *all_flags = world->flags.at;
    const uint32_t *all_step_flags = world->step_flags.at;
    int32_t *listed = world->scratch.listed;
    int32_t count = 0;
    int32_t end = world->flags.count;
    FOR_ACTIVE_BLOCKS(world, first) {
        const i4 *lasting = (const i4 *)&all_flags[first];
        const i4 *step = (const i4 *)&all_step_flags[first];
        i4 wanted[SLOT_BLOCK / 4];
        for (int i = 0; i < SLOT_BLOCK / 4; i++)
            wanted[i] = (lasting[i] & (int32_t)flags) | (step[i] & (int32_t)step_flags);
        if (!i4_bits((wanted[0] | wanted[1] | wanted[2] | wanted[3]) != 0)) continue;
        uint32_t bits = 0;
        for (int i = 0; i < SLOT_BLOCK / 4; i++)
            bits |= i4_bits((wanted[i] != 0) & ((step[i] & STEP_ACTIVE) != 0)) << 4 * i;
        // The last block may run past the end, though not past its cache line.
        if (end - first < SLOT_BLOCK) bits &= (1U << (end - first)) - 1;
        for (; bits; bits &= bits - 1) listed[count++] = first + __builtin_ctz(bits);
    }
    return (clt_ints){.raw = {listed, count, count, sizeof *listed}};
}

CLT_STAGE clt_prediction *clt_own_prediction(clt_world *world, int32_t slot) {
    clt_prediction *prediction = take_prediction(world, slot);
    if (world->step_flags.at[slot] & STEP_HAS_PREDICTION) return prediction;
    world->step_flags.at[slot] |= STEP_HAS_PREDICTION;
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
    FOR_LISTED(clt_list_active(world, BODY_ASLEEP, STEP_HAS_PREDICTION), slot) {
        uint32_t flags = all_flags[*slot];
        note_change(world, *slot);
        if ((world->step_flags.at[*slot] & (STEP_MOVABLE | STEP_FORCED)) != STEP_MOVABLE) {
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
    i4 *step = (i4 *)world->step_flags.at;
    int32_t fours = (world->flags.count + 3) / 4;
    FOR_ACTIVE_BLOCKS(world, first) {
        for (int32_t i = first / 4; i < (first + SLOT_BLOCK) / 4 && i < fours; i++) {
            ((i4 *)all_flags)[i] &= ~(((step[i] & STEP_ACTIVE) != 0) & (BODY_DRIVEN | BODY_TELEPORTED));
            step[i] = (i4){0, 0, 0, 0};
        }
    }
    clt_arena_release(&world->arena, 0);
    world->scratch = (clt_scratch){0};
    world->paused = false;
}

CLT_STAGE bool clt_reserve_lists(clt_world *world) {
    int32_t bodies = world->bodies.count;
    if (!RESERVE(world->predictions, world->paused ? world->predictions.count + bodies : bodies) ||
        !RESERVE(world->prediction_indices, bodies))
        return false;
    world->prediction_indices.count = bodies;
    int32_t words = bodies / SLOT_BLOCK / 32 + 1;
    if (!RESERVE(world->active_blocks, words)) return false;
    while (world->active_blocks.count < words) PUSH(world->active_blocks, UINT32_MAX);
    return RESERVE(world->active, world->paused ? world->active.count + bodies : bodies) &&
           RESERVE_MORE(world->sleep_changed, 2 * bodies) && RESERVE_MORE(world->ended, 2 * world->contacts.count) &&
           RESERVE(world->new_manifolds, world->contacts.count) && RESERVE(world->neighbours, 1);
}

CLT_STAGE bool clt_take_scratch(clt_world *world) {
    clt_scratch scratch = {0};
    scratch.listed = TAKE(world, int32_t, world->bodies.count + 1);
    scratch.found = TAKE(world, int32_t, 2 * world->shapes.count + 1);
    scratch.islands = TAKE(world, int32_t, world->bodies.count);
    scratch.has_moved = TAKE(world, bool, world->bodies.count);
    scratch.sweep = TAKE(world, float, 2 * world->head.largest_block);
    if (!scratch.listed || !scratch.found || !scratch.islands || !scratch.has_moved || !scratch.sweep) return false;
    world->scratch = scratch;
    return true;
}

CLT_COLD void clt_drop_removed_bodies(clt_world *world) {
    // A removed body's slot has no flags, or those of a new body, which waits for the next step.
    int32_t kept = 0;
    FOR_LISTED(world->active, slot) {
        if (world->step_flags.at[*slot] & STEP_ACTIVE) world->active.at[kept++] = *slot;
    }
    world->active.count = kept;
}

bool clt_begin_step(clt_world *world, double ticks) {
    world->active.count = world->ended.count = world->broken.count = world->sleep_changed.count = 0;
    world->head.started_count = world->predictions.count = world->mean_forces.count = 0;
    world->has_teleported = world->edited_in_pause = world->measures_forces = world->has_idle_contacts = false;
    world->ticks = ticks < SHORTEST_STEP ? 0 : ticks;
    world->dt = (float)world->ticks;
    if (clt_refresh_level(world) && clt_reserve_lists(world) && clt_take_scratch(world)) return true;
    clt_arena_release(&world->arena, 0);
    return false;
}

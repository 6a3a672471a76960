// The step, from top to bottom.
#include "dynamics/stages.h"

/// Waking an island changes what touches, which may wake another. Any beyond this many wake in the next step.
#define WAKING_ROUNDS 4

// Room for the lists that are filled without asking.
CLT_STAGE static bool reserve_lists(clt_world *world) {
    int32_t bodies = world->bodies.count;
    int32_t contacts = world->contacts.count;
    return RESERVE(world->active, world->paused ? world->active.count + bodies : bodies) &&
           RESERVE(world->parents, bodies) && RESERVE_MORE(world->sleep_changed, 2 * bodies) &&
           RESERVE_MORE(world->ended, 2 * contacts) && RESERVE(world->pending, contacts) &&
           RESERVE(world->found, world->shapes.count + 1) &&
           RESERVE(world->sweep_scratch, 2 * world->head.largest_block + 1);
}

CLT_INLINE double within_world(double coordinate) {
    return clampd(coordinate, -CLT_MAX_COORDINATE, CLT_MAX_COORDINATE);
}

CLT_COLD static void commit_immovable(clt_body *body, clt_body_state *state, uint32_t flags, double ticks) {
    if (flags & BODY_GLIDING) {
        state->x = body->glide_to[0];
        state->y = body->glide_to[1];
        state->angle = body->glide_to[2];
    } else if ((flags & (BODY_KINEMATIC | BODY_ASLEEP)) == BODY_KINEMATIC) {
        state->x += (state->vx = body->next[0]) * ticks;
        state->y += (state->vy = body->next[1]) * ticks;
        state->angle += (state->spin = body->next[2]) * ticks;
    }
}

CLT_COLD static void keep_within_limits(const clt_body *body, clt_body_state *state, uint32_t flags) {
    double speed = __builtin_sqrt(state->vx * state->vx + state->vy * state->vy);
    if (flags & BODY_MOVABLE && speed > body->max_speed) *(d2 *)&state->vx *= body->max_speed / speed;
    state->spin = clampd(state->spin, -CLT_MAX_SPEED, CLT_MAX_SPEED);
    state->x = within_world(state->x);
    state->y = within_world(state->y);
    if (__builtin_fabs(state->angle) > 1e6 * CLT_MAX_COORDINATE) state->angle = 1e6 * within_world(state->angle * 1e-6);
}

CLT_INLINE void commit_movable(clt_body *body, clt_body_state *state, uint32_t flags, double ticks) {
    d2 velocity = *(d2 *)body->next;
    double spin = body->next[2];
    if (flags & BODY_STEERED) {
        *(d2 *)&state->x += d2_widen(body->travel);
        state->angle += body->travel[2];
    } else {
        *(d2 *)&state->x += velocity * ticks + d2_widen(body->offset);
        state->angle += spin * ticks + body->offset[2];
    }
    if (flags & BODY_PUSHED) {
        f4 solved = body->velocity / body->time_scale;
        velocity = d2_widen(solved);
        spin = solved[2];
    }
    *(d2 *)&state->vx = velocity;
    state->spin = spin;
}

CLT_STAGE static void commit(clt_world *world) {
    clt_body *bodies = world->bodies.at;
    clt_body_state *states = world->states.at;
    uint32_t *all_flags = world->flags.at;
    double ticks = world->ticks;
    // A centred circle looks the same at any angle, but joints need its turn.
    float least_swing = world->joints.count > 0 ? -1 : 0;
    for (const int32_t *slot = world->active.at, *end = slot + world->active.count; slot < end; slot++) {
        clt_body *body = &bodies[*slot];
        clt_body_state *state = &states[*slot];
        uint32_t flags = all_flags[*slot];
        double angle = state->angle;
        if (flags & BODY_MOVABLE) {
            commit_movable(body, state, flags, ticks * body->time_scale);
        } else {
            commit_immovable(body, state, flags, ticks * body->time_scale);
            all_flags[*slot] &= ~BODY_GLIDING;
        }
        f4 pose = f4_narrow(*(d2 *)&state->x, (d2){state->angle, 0});
        f4 velocity = f4_narrow(*(d2 *)&state->vx, (d2){state->spin, 0});
        if (i4_bits((f4_abs(pose) > 0.5f * (float)CLT_MAX_COORDINATE) | (f4_abs(velocity) * 2 > body->max_speed)))
            keep_within_limits(body, state, flags);
        *(d2 *)&body->x = *(d2 *)&state->x;
        if (body->swing > least_swing && state->angle != angle) clt_turn_shapes(world, *slot);
    }
}

// Between steps every body looks immovable, which is how a step sees the ones that take no part in it.
CLT_STAGE static void end_step(clt_world *world) {
    int32_t *active = world->active.at;
    uint32_t *all_flags = world->flags.at;
    int32_t moved = 0;
    for (int32_t i = 0, count = world->active.count; i < count; i++) {
        int32_t slot = active[i];
        uint32_t was = all_flags[slot];
        uint32_t flags = all_flags[slot] = was & ~(BODY_STEP_FLAGS | BODY_DRIVEN | BODY_PLACED);
        if ((was & (BODY_MOVABLE | BODY_FORCED)) != BODY_MOVABLE) {
            clt_body_state *state = &world->states.at[slot];
            state->ax = state->ay = state->angular_acceleration = 0;
        }
        if (flags & (BODY_DYNAMIC | BODY_KINEMATIC)) active[moved++] = slot;
        // An awake dynamic body is predicted afresh anyway.
        if ((flags & (BODY_DYNAMIC | BODY_ASLEEP)) == BODY_DYNAMIC) continue;
        clt_body *body = &world->bodies.at[slot];
        body->travel = body->velocity = body->acceleration = body->kick = body->offset = F4_ZERO;
        body->inverse_mass = body->inverse_inertia = 0;
        body->first_hit = body->first_touch = 1;
    }
    world->active.count = moved;
    world->paused = false;
}

CLT_STAGE static bool collide(clt_world *world) {
    for (int32_t i = 0; world->head.has_started && i < world->contacts.count; i++)
        world->contacts.at[i].flags &= ~CONTACT_STARTED;
    world->head.has_started = false;
    clt_purge_contacts(world);
    clt_predict_all(world);
    if (!clt_resolve_joints(world)) return false;
    clt_wake_islands(world);
    if (!clt_apply_springs(world) || !clt_find_pairs(world) || !reserve_lists(world)) return false;
    for (int round = 1; world->active.count > 0; round++) {
        clt_update_contacts(world);
        uint32_t *flags = world->flags.at;
        for (const int32_t *slot = world->active.at, *end = slot + world->active.count; slot < end; slot++) {
            flags[*slot] = (flags[*slot] | BODY_SEEN) & ~BODY_EDITED;
        }
        if (round == WAKING_ROUNDS || !clt_wake_islands(world)) break;
    }
    world->head.has_started = world->started_count > 0;
    return true;
}

int32_t clt_world_collide(clt_world *world, double ticks) {
    static const float limits[][2] = {{0, CLT_MAX_STEP}};
    clt_status status = world ? clt_check_ranges(&ticks, limits, 1) : CLT_STALE_HANDLE;
    if (status) return status;
    if (world->paused) return CLT_WRONG_PHASE;
    world->active.count = world->ended.count = world->broken.count = world->sleep_changed.count = 0;
    world->started_count = 0;
    world->has_walkers = world->has_placed = false;
    world->ticks = ticks < SHORTEST_STEP ? 0 : ticks;
    world->dt = (float)world->ticks;
    if (!reserve_lists(world) || !collide(world)) {
        world->head.has_started = true;
        end_step(world);
        return CLT_OUT_OF_MEMORY;
    }
    world->paused = true;
    world->edited_in_pause = false;
    return world->started_count;
}

// Takes in what the host changed while the step was paused.
CLT_COLD static bool absorb_edits(clt_world *world) {
    if (!reserve_lists(world)) return false;
    // A removed body's slot has no flags, or those of a new body, which waits for the next step.
    int32_t kept = 0;
    for (int32_t i = 0; i < world->active.count; i++) {
        if (world->flags.at[world->active.at[i]] & BODY_ACTIVE) world->active.at[kept++] = world->active.at[i];
    }
    world->active.count = kept;
    clt_purge_contacts(world);
    for (int32_t i = 0; i < kept; i++) {
        int32_t slot = world->active.at[i];
        if (world->flags.at[slot] & BODY_EDITED) clt_predict(world, slot);
    }
    if (!clt_resolve_joints(world)) return false;
    clt_wake_islands(world);
    clt_refresh_contacts(world);
    return true;
}

CLT_COLD static void hold_arrivals(clt_world *world) {
    for (int32_t i = 0; i < world->active.count; i++) {
        uint32_t *flags = &world->flags.at[world->active.at[i]];
        if ((*flags & (BODY_ARRIVED | BODY_MOVABLE | BODY_PUSHED | BODY_DEFLECTED)) != (BODY_ARRIVED | BODY_MOVABLE))
            continue;
        world->bodies.at[world->active.at[i]].travel = F4_ZERO;
        *flags |= BODY_STEERED;
    }
}

clt_status clt_world_solve(clt_world *world) {
    if (!world) return CLT_STALE_HANDLE;
    if (!world->paused) return CLT_WRONG_PHASE;
    bool solved = (!world->edited_in_pause || absorb_edits(world)) &&
                  (world->dt == 0 || world->active.count == 0 || clt_solve(world));
    if (solved && world->active.count > 0) {
        if (world->edited_in_pause) hold_arrivals(world);
        if (world->dt > 0) clt_guard(world);
        commit(world);
        clt_break_joints(world);
        if (world->head.settings.sleeping && world->dt > 0) clt_update_sleep(world);
    }
    end_step(world);
    world->head.steps++;
    return solved ? CLT_OK : CLT_OUT_OF_MEMORY;
}

clt_status clt_world_step(clt_world *world, double ticks) {
    int32_t started = clt_world_collide(world, ticks);
    return started < 0 ? (clt_status)started : clt_world_solve(world);
}

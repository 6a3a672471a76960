// Free flight: where each body goes in this step if it meets nothing. The formula is Matter.js's, in doubles.
#include "dynamics/stages.h"

/// Anything beyond this, in px/tick^2, would pass the speed limit in the shortest step.
#define MAX_ACCELERATION 1e10

// Drag acts once, on the old velocity.
CLT_INLINE double fly(double velocity, double acceleration, double drag, double ticks) {
    double kept = 1 - drag * ticks;
    return velocity * (kept > 0 ? kept : 0) + acceleration * ticks;
}

// Hosts write accelerations unchecked.
CLT_COLD static double tamed(double value, double limit) { return value == value ? clampd(value, -limit, limit) : 0; }

CLT_COLD static void limit_speed(clt_body *body) {
    double speed = __builtin_sqrt(body->next[0] * body->next[0] + body->next[1] * body->next[1]);
    for (int i = 0; i < 2 && speed > body->max_speed; i++) body->next[i] *= body->max_speed / speed;
    body->next[2] = clampd(body->next[2], -CLT_MAX_SPEED, CLT_MAX_SPEED);
}

CLT_INLINE f4 motion_of(double x, double y, double angle) { return (f4){(float)x, (float)y, (float)angle, 0}; }

CLT_INLINE void predict_movable(clt_world *world, clt_body *body, const clt_body_state *state, bool coasting) {
    double scale = body->time_scale;
    double ticks = world->ticks * scale;
    double ax = state->ax + world->head.settings.gravity_x * body->gravity_scale;
    double ay = state->ay + world->head.settings.gravity_y * body->gravity_scale;
    double alpha = state->angular_acceleration;
    double drag = body->drag;
    if (!(__builtin_fabs(ax) + __builtin_fabs(ay) + __builtin_fabs(alpha) < MAX_ACCELERATION)) {
        ax = tamed(ax, MAX_ACCELERATION);
        ay = tamed(ay, MAX_ACCELERATION);
        alpha = tamed(alpha, MAX_ACCELERATION);
    }
    if (coasting) ax = ay = alpha = drag = 0;
    double vx = body->next[0] = fly(state->vx, ax, drag, ticks);
    double vy = body->next[1] = fly(state->vy, ay, drag, ticks);
    double spin = body->next[2] = fly(state->spin, alpha, drag, ticks);
    if (vx * vx + vy * vy + spin * spin > (double)body->max_speed * body->max_speed) {
        limit_speed(body);
        vx = body->next[0];
        vy = body->next[1];
        spin = body->next[2];
    }
    f4 end = motion_of(vx, vy, spin) * body->time_scale;
    body->acceleration = motion_of(ax, ay, alpha) * (body->time_scale * body->time_scale);
    body->velocity = end - body->acceleration * world->dt;
    body->travel = end * world->dt;
    body->inverse_mass = body->own_inverse_mass;
    body->inverse_inertia = body->own_inverse_inertia;
}

// Static, kinematic, frozen and sleeping bodies.
CLT_COLD static void predict_immovable(clt_world *world, clt_body *body, const clt_body_state *state, uint32_t flags) {
    body->next[0] = state->vx;
    body->next[1] = state->vy;
    body->next[2] = state->spin;
    body->inverse_mass = body->inverse_inertia = 0;
    body->acceleration = body->velocity = body->travel = F4_ZERO;
    if (flags & BODY_GLIDING) {
        body->travel =
            motion_of(body->glide_to[0] - state->x, body->glide_to[1] - state->y, body->glide_to[2] - state->angle);
        if (world->dt > 0)
            body->velocity = f4_clamp(body->travel / world->dt, f4_all(-CLT_MAX_SPEED), f4_all(CLT_MAX_SPEED));
    } else if (flags & BODY_CONVEYOR) {
        body->velocity = motion_of(state->vx, state->vy, state->spin);
    } else if ((flags & (BODY_KINEMATIC | BODY_ASLEEP)) == BODY_KINEMATIC) {
        limit_speed(body);
        body->velocity = motion_of(body->next[0], body->next[1], body->next[2]) * body->time_scale;
        body->travel = body->velocity * world->dt;
    }
}

CLT_INLINE bool is_stirring(const clt_body *body, float dt) {
    return i4_bits(f4_abs(body->velocity) * (f4){1, 1, body->swing, 0} * dt > RESTED_TRAVEL);
}

CLT_STAGE void clt_predict(clt_world *world, int32_t slot) {
    clt_body *body = &world->bodies.at[slot];
    uint32_t flags = world->flags.at[slot];
    if (!(flags & BODY_ACTIVE)) PUSH(world->active, slot);
    flags = (flags | BODY_ACTIVE) & ~BODY_MOVABLE;
    if (flags & BODY_PLACED) world->has_placed = true;
    body->kick = body->offset = F4_ZERO;
    body->first_hit = body->first_touch = 1;
    if ((flags & (BODY_DYNAMIC | BODY_ASLEEP)) == BODY_DYNAMIC && body->time_scale > 0) {
        const clt_body_state *state = &world->states.at[slot];
        flags |= BODY_MOVABLE | (state->ax || state->ay || state->angular_acceleration ? BODY_FORCED : 0);
        predict_movable(world, body, state, flags & BODY_COASTING);
        if (flags & (BODY_DRIVEN | BODY_FORCED) && body->inverse_inertia == 0 && !world->head.settings.coulomb) {
            flags |= BODY_WALKING;
            world->has_walkers = true;
        }
        if (is_stirring(body, world->dt)) flags |= BODY_STIRRED;
    } else {
        predict_immovable(world, body, &world->states.at[slot], flags);
    }
    if ((flags & (BODY_MOVABLE | BODY_RESTED | BODY_EDITED | BODY_FORCED)) != (BODY_MOVABLE | BODY_RESTED))
        flags |= BODY_STIRRED;
    world->flags.at[slot] = flags & ~BODY_RESTED;
}

// What clt_predict does for the usual body: awake, under gravity alone, in the world's time and below its speed limit.
CLT_INLINE bool predict_plain(clt_body *body, const clt_body_state *state, d2 gravity, double ticks) {
    double kept = 1 - body->drag * ticks;
    if (body->time_scale != 1 || kept < 0 || state->ax || state->ay || state->angular_acceleration) return false;
    d2 pull = gravity * (double)body->gravity_scale;
    d2 next = *(const d2 *)&state->vx * kept + pull * ticks;
    double spin = state->spin * kept;
    f4 end = f4_narrow(next, (d2){spin, 0});
    if (i4_bits(f4_abs(end) * 2 > body->max_speed)) return false;
    *(d2 *)body->next = next;
    body->next[2] = spin;
    f4 acceleration = body->acceleration = f4_narrow(pull, (d2){0, 0});
    body->velocity = end - acceleration * (float)ticks;
    body->travel = end * (float)ticks;
    body->kick = body->offset = F4_ZERO;
    body->first_hit = body->first_touch = 1;
    body->inverse_mass = body->own_inverse_mass;
    body->inverse_inertia = body->own_inverse_inertia;
    return true;
}

CLT_STAGE void clt_predict_all(clt_world *world) {
    const uint32_t unusual = BODY_ASLEEP | BODY_EDITED | BODY_DRIVEN | BODY_PLACED;
    uint32_t *all_flags = world->flags.at;
    clt_body *bodies = world->bodies.at;
    const clt_body_state *states = world->states.at;
    d2 gravity = {world->head.settings.gravity_x, world->head.settings.gravity_y};
    double ticks = world->ticks;
    world->active.count = 0;
    for (int32_t slot = 0, count = world->flags.count; slot < count; slot++) {
        uint32_t flags = all_flags[slot];
        if ((flags & (BODY_DYNAMIC | unusual)) == BODY_DYNAMIC &&
            predict_plain(&bodies[slot], &states[slot], gravity, ticks)) {
            bool is_calm = flags & BODY_RESTED && !is_stirring(&bodies[slot], (float)ticks);
            all_flags[slot] = (flags & ~BODY_RESTED) | BODY_ACTIVE | BODY_MOVABLE | (is_calm ? 0 : BODY_STIRRED);
            PUSH(world->active, slot);
        } else if (is_awake(flags) || flags & (BODY_EDITED | BODY_GLIDING | BODY_CONVEYOR)) {
            clt_predict(world, slot);
        }
    }
}

CLT_STAGE void clt_deflect(clt_world *world, clt_body *body, f4 change) {
    for (int i = 0; i < 3; i++) body->next[i] += change[i] / body->time_scale;
    body->velocity += change;
    body->travel += change * world->dt;
}

CLT_COLD clt_status clt_state_advance(clt_body_state *state, double drag, double ticks) {
    static const float limits[][2] = {{-1e30f, 1e30f}};
    double values[11] = {[9] = drag, [10] = ticks};
    if (!state) return CLT_STALE_HANDLE;
    __builtin_memcpy(values, state, 9 * sizeof(double));
    for (int i = 0; i < 11; i++) {
        clt_status status = clt_check_ranges(values + i, limits, 1);
        if (status) return status;
    }
    for (int i = 0; i < 3; i++) {
        values[3 + i] = tamed(fly(values[3 + i], values[6 + i], drag, ticks), CLT_MAX_SPEED);
        values[i] = tamed(values[i] + values[3 + i] * ticks, i < 2 ? CLT_MAX_COORDINATE : 1e6 * CLT_MAX_COORDINATE);
    }
    __builtin_memcpy(state, values, 6 * sizeof(double));
    return CLT_OK;
}

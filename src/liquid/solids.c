// The bodies' stand-ins.
//
// The liquid goes first in a step, and moves each solid by gravity, by its own pressure and by its ties. The pressure's
// total then goes into the body's prediction. So a body that rests, hangs or carries a load behaves in the liquid as it
// will in the solver, and what difference there is gets swept up afterwards.
#include "liquid/flow.h"

/// px. A body that is placed no further than this from where it was pushes the liquid on its way.
#define LONGEST_PLACING 32.0f
/// The share of a reaction that is forgotten in a tick, so that one which a tie has taken over does not stay.
#define FORGETTING 0.05f

CLT_INLINE f4 motion_of(const double *values) { return f4_narrow(*(const d2 *)values, (d2){values[2], 0}); }

// Where the liquid last saw a body, from where it is.
CLT_STAGE static f4 lag_of(const clt_world *world, const clt_wet_body *wet, int32_t slot) {
    const clt_body_motion *now = &world->motions.at[slot];
    return f4_narrow(*(const d2 *)wet->pose - position_of(now), (d2){wet->pose[2] - now->angle, 0});
}

CLT_STAGE static float travel_of(const clt_world *world, int32_t slot, f4 motion) {
    return vec_length(f4_xy(motion)) + absf(motion[2]) * world->bodies.at[slot].max_extent;
}

CLT_STAGE float clt_greatest_lag(const clt_world *world) {
    float greatest = 0;
    for (const clt_wet_body *wet = world->wet_bodies.at; wet < world->wet_bodies.at + world->wet_bodies.count; wet++) {
        int32_t slot = find_body(world, wet->handle);
        float lag = slot < 0 ? 0 : travel_of(world, slot, lag_of(world, wet, slot));
        if (lag <= LONGEST_PLACING) greatest = maxf(greatest, lag);
    }
    return greatest;
}

// The liquids that a body may meet in this step.
static uint64_t liquids_near(const clt_flow *flow, int32_t slot) {
    const clt_world *world = flow->world;
    const clt_body *body = &world->bodies.at[slot];
    if ((world->flags.at[slot] & (BODY_USED | BODY_SENSOR)) != BODY_USED) return 0;
    clt_box box = f4_all(CLT_HUGE);
    FOR_SHAPES(world, body, index) box = box_union(box, world->shapes.at[index].box);
    box -= travel_of(world, slot, body->displacement) + LONGEST_PLACING;
    if (body->first_shape < 0 || !box_overlaps(box_place(box, position_of(&world->motions.at[slot])), flow->bounds))
        return 0;
    const clt_body_properties *properties = &world->properties.at[slot];
    uint64_t meets = 0;
    for (int32_t i = 0; i < world->liquids.count; i++)
        meets |=
            (uint64_t)filter_allows(&world->liquids.at[i], properties->group, properties->category, properties->mask)
            << i;
    return meets;
}

// Extreme masses or arms can overflow single precision.
static f4 within_reason(f4 motion) { return f4_keep(f4_abs(motion) <= (float)CLT_MAX_SPEED, motion); }

CLT_COLD static void set_in_motion(const clt_flow *flow, clt_stand_in *solid, f4 reaction) {
    const clt_world *world = flow->world;
    const clt_body *body = &world->bodies.at[solid->slot];
    const clt_prediction *prediction = prediction_of(world, solid->slot);
    if (world->step_flags.at[solid->slot] & STEP_MOVABLE) {
        solid->velocity = within_reason(body->velocity);
        solid->drift += within_reason(prediction->offset / world->dt);
        solid->acceleration = within_reason(prediction->acceleration + reaction);
        solid->inverse_mass = body->inverse_mass * flow->mass_unit;
        solid->inverse_inertia = body->inverse_inertia * flow->mass_unit;
    } else {
        solid->drift += within_reason(body->displacement / world->dt);
        solid->belt = within_reason(body->velocity - body->displacement / world->dt);
    }
    solid->belt[3] = world->properties.at[solid->slot].surface_speed;
}

CLT_STAGE bool clt_gather_solids(clt_flow *flow, float ticks, bool are_moving) {
    clt_world *world = flow->world;
    int32_t *slots = TAKE(world, int32_t, world->bodies.count);
    if (!slots) return false;
    int32_t count = 0;
    for (int32_t slot = 0; slot < world->bodies.count; slot++) {
        if (liquids_near(flow, slot)) slots[count++] = slot;
    }
    int32_t old_count = world->wet_bodies.count;
    clt_wet_body *old = TAKE(world, clt_wet_body, old_count);
    flow->solids = TAKE(world, clt_stand_in, count + 1);
    if (!old || !flow->solids || !RESERVE(world->wet_bodies, count + 1) || !RESERVE(world->expectations, count + 1))
        return false;
    flow->solids[count] = (clt_stand_in){0};
    if (old_count > 0) __builtin_memcpy(old, world->wet_bodies.at, (size_t)old_count * sizeof *old);
    const clt_wet_body *old_end = old + old_count;
    world->wet_bodies.count = flow->solid_count = count;
    for (int32_t i = 0; i < count; i++) {
        int32_t slot = slots[i];
        clt_stand_in *solid = &flow->solids[i];
        clt_wet_body *wet = &world->wet_bodies.at[i];
        *solid = (clt_stand_in){.meets = liquids_near(flow, slot), .slot = slot};
        __builtin_memset(wet, 0, sizeof *wet);
        wet->handle = make_handle(slot, world->properties.at[slot].generation);
        __builtin_memcpy(wet->pose, &world->motions.at[slot], sizeof wet->pose);
        while (old < old_end && (old->handle & CLT_SLOT_MASK) < slot) old++;
        if (old < old_end && old->handle == wet->handle) {
            f4 lag = lag_of(world, old, slot);
            // The angle of a centred circle is of no account, and may be anything.
            if (world->bodies.at[slot].max_extent == 0) lag[2] = 0;
            if (travel_of(world, slot, lag) <= LONGEST_PLACING) solid->shift = lag;
            wet->reaction = old->reaction;
        }
        solid->drift = within_reason(-solid->shift / ticks);
        solid->turn = turn_of(solid->shift[2]);
        if (are_moving) set_in_motion(flow, solid, wet->reaction);
    }
    return true;
}

// A solid that is lighter than the particles that it presses on would overshoot. So it moves as if it had their mass.
CLT_INLINE f4 yield_under(f4 load) {
    f4 yield = {1, 1, 1 / maxf(load[2], 1), 0};
    float trace = load[0] + load[1];
    if (!(trace > 1)) return yield;
    // Divided through by the trace, so that nothing overflows.
    float own = maxf(1 / trace, 1e-20f);
    f4 mass = load * (own * (1 - own)) + (f4){1, 1, 0, 0} * maxf(own, 1e-3f);
    float scale = own / (mass[0] * mass[1] - mass[3] * mass[3]);
    return (f4){mass[1] * scale, mass[0] * scale, yield[2], -mass[3] * scale};
}

CLT_STAGE void clt_accelerate_solids(const clt_flow *flow, float h) {
    clt_stand_in *end = flow->solids + flow->solid_count;
    for (clt_stand_in *solid = flow->solids; solid < end; solid++) {
        solid->is_wet |= solid->load[0] + solid->load[1] > 0;
        if (!is_movable(solid)) continue;
        if (solid->film.most > 0 && h > 0) clt_even_out_film(flow, solid);
        solid->yield = yield_under(solid->load * inverses_of(solid));
        solid->velocity +=
            yielded(solid, solid->acceleration * h + (solid->impulse + solid->seepage * h) * inverses_of(solid));
        solid->impulse = solid->load = F4_ZERO;
    }
    if (h > 0) clt_solve_ties(flow);
    for (clt_stand_in *solid = flow->solids; solid <= end; solid++) solid->velocity = within_reason(solid->velocity);
}

CLT_STAGE void clt_move_solids(const clt_flow *flow) {
    for (clt_stand_in *solid = flow->solids; solid < flow->solids + flow->solid_count; solid++) {
        f4 motion = solid->velocity + solid->drift;
        solid->shift += motion * flow->h;
        if (motion[2] != 0) solid->turn = turn_of(solid->shift[2]);
    }
}

CLT_COLD static void push_body(clt_world *world, const clt_stand_in *solid, int32_t index) {
    clt_body *body = &world->bodies.at[solid->slot];
    f4 change = within_reason(solid->velocity - (body->velocity + solid->acceleration * world->dt + solid->held));
    if (solid->is_wet) {
        clt_deflect(world, solid->slot, change)->acceleration += change / world->dt;
        body->velocity -= change;
        world->step_flags.at[solid->slot] |= STEP_NEEDS_COLLIDE;
    }
    f4 pressed =
        f4_abs(prediction_of(world, solid->slot)->acceleration) + (f4_abs(change) + f4_abs(solid->held)) / world->dt;
    bool is_free = solid->is_wet && !i4_bits((world->wet_bodies.at[index].reaction != 0) | (solid->held != 0));
    PUSH(world->expectations,
         ((clt_expectation){solid->velocity, {vec_length(f4_xy(pressed)), pressed[2]}, index, is_free}));
}

CLT_STAGE void clt_hand_on_pressure(const clt_flow *flow) {
    clt_world *world = flow->world;
    for (int32_t i = 0; i < flow->solid_count; i++) {
        const clt_stand_in *solid = &flow->solids[i];
        clt_wet_body *wet = &world->wet_bodies.at[i];
        // Far from the liquid, it does not matter where a solid went wrong.
        f4 shift = solid->is_touched ? solid->shift : world->bodies.at[solid->slot].displacement;
        for (int axis = 0; axis < 3; axis++) wet->pose[axis] += within_reason(shift)[axis];
        if ((solid->is_wet || solid->is_tied) && is_movable(solid)) {
            push_body(world, solid, i);
        } else {
            wet->reaction = F4_ZERO;
        }
        // A liquid never sleeps, and may drain away from under a body at any time.
        if (solid->is_wet && world->head.settings.sleeping && world->flags.at[solid->slot] & BODY_DYNAMIC)
            clt_wake(world, solid->slot);
    }
}

// NOLINTBEGIN(bugprone-macro-parentheses): `expected` is the name that it declares.
#define FOR_EXPECTATIONS(world, expected)                                                                              \
    for (const clt_expectation *expected = (world)->expectations.at;                                                   \
         (expected) < (world)->expectations.at + (world)->expectations.count; (expected)++)
// NOLINTEND(bugprone-macro-parentheses)

CLT_STAGE void clt_follow_liquids(clt_world *world) {
    const uint32_t others = STEP_HAS_SOLVED_VELOCITY | STEP_TOUCHING | STEP_JOINTED | STEP_BOUNCED | STEP_SHIFTED;
    FOR_EXPECTATIONS(world, expected) {
        const clt_wet_body *wet = &world->wet_bodies.at[expected->wet_body];
        int32_t slot = expected->is_free ? find_body(world, wet->handle) : -1;
        if (slot < 0 || (world->step_flags.at[slot] & (STEP_MOVABLE | others)) != STEP_MOVABLE) continue;
        if (world->flags.at[slot] & BODY_EDITED) continue;
        world->bodies.at[slot].displacement = lag_of(world, wet, slot);
        world->step_flags.at[slot] |= STEP_HAS_SOLVED_MOTION;
    }
}

// A blow is not repeated. So a reaction is no greater than the forces that it may have been holding back.
CLT_STAGE void clt_note_reactions(clt_world *world) {
    FOR_EXPECTATIONS(world, expected) {
        clt_wet_body *wet = &world->wet_bodies.at[expected->wet_body];
        int32_t slot = find_body(world, wet->handle);
        f4 reaction = F4_ZERO;
        if (slot >= 0 && world->step_flags.at[slot] & (STEP_HAS_SOLVED_VELOCITY | STEP_BOUNCED)) {
            f4 velocity = motion_of(&world->motions.at[slot].vx) * world->properties.at[slot].time_scale;
            reaction = wet->reaction * (1 - FORGETTING * world->dt) + (velocity - expected->velocity) / world->dt;
            float linear = minf(expected->most_reaction[0] * inverse_or_zero(vec_length(f4_xy(reaction))), 1);
            reaction *=
                (f4){linear, linear, minf(expected->most_reaction[1] * inverse_or_zero(absf(reaction[2])), 1), 0};
        }
        wet->reaction = within_reason(reaction);
    }
    world->expectations.count = 0;
}

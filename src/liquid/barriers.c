// What keeps a particle out of a shape when pressure does not. A convex shape lies behind its nearest tangent, so a
// particle that does not cross that in a substep cannot have crossed the shape, however thin it is.
#include "liquid/flow.h"

/// Spacings a tick at which a particle that is too near, or inside, is moved out.
#define RECOVERY 0.3f
/// Tangents that are nearer to parallel than this make no corner to slide into.
#define PARALLEL 0.02f

// The least speed along the normal that keeps the particle clear.
CLT_INLINE float least_speed(const clt_flow *flow, const clt_touch *touch, float spacing) {
    const clt_stand_in *solid = &flow->solids[touch->solid];
    if (touch->is_open) return -CLT_HUGE;
    float wanted = minf((WALL_CLEARANCE * spacing - touch->separation) / flow->h, RECOVERY * spacing);
    return vec_dot(motion_at(solid->velocity + solid->drift, touch->arm), touch->normal) + wanted;
}

CLT_INLINE float shortfall_of(const clt_flow *flow, const clt_touch *touch, clt_vec velocity, float spacing) {
    return least_speed(flow, touch, spacing) - vec_dot(velocity, touch->normal);
}

// Gives a solid its part of the impulse that changed a particle's velocity.
CLT_STAGE static void react(const clt_flow *flow, const clt_touch *touch, clt_vec change, float mass) {
    clt_stand_in *solid = &flow->solids[touch->solid];
    solid->impulse -= lever(touch->arm, touch->normal) * (mass * maxf(vec_dot(change, touch->normal), 0));
    load_solid(solid, touch->arm, touch->normal, mass);
}

// The nearest velocity that clears one shape, and still clears those before it. Where there is none, they come first.
CLT_STAGE static clt_vec clear_of(const clt_flow *flow, int32_t rank, const clt_touch *shape, clt_vec velocity,
                                  float shortfall) {
    const clt_kind *kind = kind_of(flow, rank);
    clt_vec tangent = vec_perp(shape->normal);
    clt_vec wanted = vec_step(velocity, shape->normal, shortfall);
    float low = -flow->speed_limit;
    float high = flow->speed_limit;
    FOR_TOUCHES(flow, rank, touch) {
        if (touch == shape) break;
        float lack = shortfall_of(flow, touch, wanted, kind->spacing);
        float gain = vec_dot(tangent, touch->normal);
        if (gain > PARALLEL) low = maxf(low, lack / gain);
        if (gain < -PARALLEL) high = minf(high, lack / gain);
    }
    if (low <= high) wanted = vec_step(wanted, tangent, clampf(0, low, high));
    // The old velocity cleared the others, so some share of the change does too.
    clt_vec change = vec_sub(wanted, velocity);
    float share = 1;
    FOR_TOUCHES(flow, rank, touch) {
        if (touch == shape) break;
        float spare = -shortfall_of(flow, touch, velocity, kind->spacing);
        float loss = -vec_dot(change, touch->normal);
        spare = maxf(spare, 0) + 1e-3f;
        if (loss * share > spare) share = spare / loss;
    }
    change = vec_scale(change, share);
    react(flow, shape, change, kind->traits[TRAIT_MASS]);
    return vec_add(velocity, change);
}

// Any side that the particle is outside of will do for a tangent. This takes the one that hinders it least, or the
// corner of each tile would trip a particle that slides along the floor.
CLT_STAGE static void choose_side(const clt_flow *flow, clt_touch *touch, clt_vec velocity, float spacing) {
    clt_convex shape = convex_of(flow->world, &flow->world->shapes.at[touch->shape]);
    clt_vec turn = flow->solids[touch->solid].turn;
    clt_vec point = vec_unturn(touch->arm, turn);
    clt_touch side = *touch;
    for (int32_t i = 0; shape.count > 1 && i < shape.count; i++) {
        side.separation = vec_dot(vec_sub(point, convex_point(&shape, i)), convex_normal(&shape, i)) - shape.radius;
        if (side.separation < 0.5f * WALL_CLEARANCE * spacing) continue;
        side.normal = vec_turn(convex_normal(&shape, i), turn);
        if (shortfall_of(flow, &side, velocity, spacing) < shortfall_of(flow, touch, velocity, spacing)) *touch = side;
    }
}

CLT_STAGE void clt_keep_out_of_solids(const clt_flow *flow) {
    for (const int32_t *rank = flow->touched; rank < flow->touched + flow->touched_count; rank++) {
        float spacing = kind_of(flow, *rank)->spacing;
        clt_vec velocity = velocity_of(flow, *rank);
        // A shape's pressure may have taken it past the limit.
        if (vec_dot(velocity, velocity) > flow->speed_limit * flow->speed_limit)
            velocity = vec_scale(vec_unit(velocity), flow->speed_limit);
        FOR_TOUCHES(flow, *rank, touch) {
            if (!(shortfall_of(flow, touch, velocity, spacing) > 0)) continue;
            choose_side(flow, touch, velocity, spacing);
            float shortfall = shortfall_of(flow, touch, velocity, spacing);
            if (shortfall > 0) velocity = clear_of(flow, *rank, touch, velocity, minf(shortfall, FASTEST_SOLID));
        }
        set_velocity(flow, *rank, velocity);
    }
}

// Bodies that travel together are not predicted to touch. If the solver stops one, those behind would run into it, and
// a falling column would end up inside itself. So a free body is held back where it meets one that was stopped. It
// keeps its velocity, and the next step finds the contact.
#include "solver/solver.h"

/// px. A follower is left between these depths in the body ahead.
#define LEAST_DEPTH 0.05f
#define GREATEST_DEPTH 0.15f

static bool is_free(const clt_world *world, int32_t slot) {
    uint32_t flags = world->step_flags.at[slot];
    return flags & STEP_MOVABLE && (flags & STEP_HELD_BACK || !(flags & STEP_HAS_SOLVED_MOTION));
}

static bool is_solid_shape(const clt_world *world, const clt_shape *shape) {
    return !shape->is_sensor && !(world->flags.at[shape->body] & (BODY_SENSOR | BODY_ONE_WAY));
}

// Returns whether it held the follower back by enough to matter to those behind.
CLT_STAGE static bool hold_back(clt_world *world, int32_t ahead, int32_t follower) {
    clt_sweep sweep = clt_sweep_of(world, ahead, follower);
    clt_sweep_look(&sweep, 0, 1);
    if (sweep.manifold.separation < -LEAST_DEPTH ||
        clt_sweep_run(&sweep, -LEAST_DEPTH, -GREATEST_DEPTH) != CLT_SWEEP_HIT)
        return false;
    clt_vec normal = sweep.manifold.normal;
    float closing = vec_dot(f4_xy(sweep.a.displacement - sweep.b.displacement), normal);
    float excess = minf(closing * (1 - sweep.time), -vec_dot(f4_xy(sweep.b.displacement), normal));
    if (excess <= 0) return false;
    int32_t slot = world->shapes.at[follower].body;
    world->bodies.at[slot].displacement += (f4){normal.x, normal.y, 0, 0} * excess;
    world->step_flags.at[slot] |= STEP_HAS_SOLVED_MOTION | STEP_HELD_BACK;
    return excess > STOPPED_BY;
}

// Adds to `stopped` the followers that it stops in turn.
static void hold_followers_of(clt_world *world, int32_t index, clt_ints *stopped) {
    const clt_shape *shape = &world->shapes.at[index];
    f4 displacement = world->bodies.at[shape->body].displacement;
    clt_box path =
        box_place(shape->box + f4_min(box_shift(displacement), F4_ZERO), position_of(&world->motions.at[shape->body]));
    int32_t count = find_movers(world, path);
    for (int32_t i = 0; i < count; i++) {
        int32_t other = world->scratch.found[i];
        int32_t slot = world->shapes.at[other].body;
        if (!is_free(world, slot) || !is_solid_shape(world, &world->shapes.at[other])) continue;
        if (!clt_bodies_may_collide(world, shape->body, slot) || clt_pair_set_has(&world->ignored_pairs, index, other))
            continue;
        if (!hold_back(world, index, other) || world->step_flags.at[slot] & STEP_STOPPED) continue;
        world->step_flags.at[slot] |= STEP_STOPPED;
        PUSH(*stopped, slot);
    }
}

CLT_STAGE void clt_hold_followers(clt_world *world) {
    clt_ints stopped = clt_list_active(world, 0, STEP_STOPPED);
    if (stopped.count == 0 || !clt_refresh_grid(world)) return;
    for (int32_t i = 0; i < stopped.count; i++) {
        FOR_SHAPES(world, &world->bodies.at[stopped.at[i]], index) {
            if (is_solid_shape(world, &world->shapes.at[index])) hold_followers_of(world, index, &stopped);
        }
    }
}

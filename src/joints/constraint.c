// Matter.js's constraint. A stiff one is a rod or a pin. A soft one has no rows, and is left to matter/springs.c.
#include "joints/joints.h"

/// Matter.js's constraints this stiff are rigid.
#define RIGID_STIFFNESS 0.5f
/// From here to there, a spring between moving bodies loses its give by degrees.
#define HARD_STIFFNESS 0.45f
/// A spring this stiff between two moving bodies is solved together with their contacts. Worked out before them, it
/// would answer each blow a step late, and a soft body would fold through itself. The two methods agree here to about a
/// tenth. They cannot be blended: side by side, they shake a body that hangs by several corners.
#define FIRM_STIFFNESS 0.1f
/// (radians/tick)^2 for each iteration: how stiff Matter.js's constraints are, over `stiffness`, while that is small.
#define SPRING_RATE (10.0f / 3)
/// Ticks. The substeps damp a spring by this much for each radian a tick of its frequency.
#define SOLVER_DAMPING 0.08f
/// px. A rod that holds its bodies deeper in each other than this could never win or lose against their contact.
#define FORCED_DEPTH 1.0f

static void add_spring(clt_joint *joint, float frequency, float damping_ratio) {
    joint->hertz = frequency / RADIANS_A_TICK_PER_HERTZ;
    joint->damping_ratio = damping_ratio;
    if (joint->length >= SHORTEST_ROD) {
        clt_add_row(joint, MEASURE_DISTANCE, ROLE_SPRING);
        return;
    }
    joint->axis = vec(1, 0);
    clt_add_row(joint, MEASURE_ALONG, ROLE_SPRING);
    clt_add_row(joint, MEASURE_ACROSS, ROLE_SPRING);
}

static bool joins_dynamic_bodies(const clt_world *world, const clt_joint *joint) {
    int32_t a = find_body(world, joint->handles[0]);
    int32_t b = find_body(world, joint->handles[1]);
    return a >= 0 && b >= 0 && world->flags.at[a] & world->flags.at[b] & BODY_DYNAMIC;
}

// How far inside its body an anchor is, px; negative if it is outside.
static float depth_of_anchor(const clt_world *world, const clt_joint *joint, int side) {
    int32_t slot = find_body(world, joint->handles[side]);
    float depth = -CLT_HUGE;
    if (slot < 0) return depth;
    clt_vec arm = vec((float)joint->anchors[side][0], (float)joint->anchors[side][1]);
    const clt_convex point = {NULL, 1, 0, vec_turn(arm, turn_of(world->motions.at[slot].angle))};
    FOR_SHAPES(world, &world->bodies.at[slot], index) {
        if (world->shapes.at[index].is_sensor || world->flags.at[slot] & BODY_SENSOR) continue;
        clt_convex shape = convex_of(world, &world->shapes.at[index]);
        clt_manifold manifold;
        clt_collide_shapes(&shape, &point, vec(0, 0), 0, &manifold);
        depth = maxf(depth, -manifold.separation);
    }
    return depth;
}

static void add_rows(const clt_world *world, clt_joint *joint) {
    const clt_world_options *settings = &world->head.settings;
    float stiffness = joint->stiffness;
    float iterations = (float)settings->spring_iterations;
    if (stiffness < RIGID_STIFFNESS) {
        if (stiffness < FIRM_STIFFNESS || joint->length < 0 || iterations < 1 || !joins_dynamic_bodies(world, joint))
            return;
        float natural = rootf(SPRING_RATE * iterations * stiffness);
        float frequency = natural / rootf(1 - stiffness);
        float hardness = maxf(stiffness - HARD_STIFFNESS, 0) / (RIGID_STIFFNESS - HARD_STIFFNESS);
        float rod_give = settings->stretchy_rods ? (1 - 0.5f * stiffness) / (1 - stiffness) : 1e-3f;
        add_spring(joint, frequency / rootf(1 + (rod_give - 1) * hardness),
                   natural / 3 + iterations * joint->damping / frequency - SOLVER_DAMPING * frequency);
        return;
    }
    joint->yields = true;
    if (depth_of_anchor(world, joint, 0) + depth_of_anchor(world, joint, 1) > maxf(joint->length, 0) + FORCED_DEPTH)
        joint->collide = false;
    // The stiffness of a link in one of Matter.js's long chains.
    if (settings->stretchy_rods)
        add_spring(joint, rootf(SPRING_RATE * maxf(iterations, 1) * stiffness / (1 - 0.5f * stiffness)), 1);
    else clt_add_row(joint, joint->length < SHORTEST_ROD ? MEASURE_POINT : MEASURE_DISTANCE, ROLE_HOLD);
}

const clt_joint_type clt_constraint_type = {.add_rows = add_rows, .is_line = true};

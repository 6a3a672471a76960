// What a host does to joints, and their upkeep in each step.
#include "joints/joints.h"

#define CLOSING_STEPS 10
/// A pointer may report less often than the world steps.
#define MOVING_STEPS 4

static int32_t find_joint(const clt_world *world, clt_handle handle) {
    int32_t slot = handle & CLT_SLOT_MASK;
    if (!world || slot >= world->joints.count || !world->joints.at[slot].is_used) return -1;
    return world->joints.at[slot].generation == handle >> 20 ? slot : -1;
}

CLT_COLD static clt_status check_def(const clt_world *world, const clt_joint_def *def) {
    static const float limits[][2] = {
        {0, CLT_ROPE},
        {0, 3e9f},
        {0, 3e9f},
        {-1e9f, 1e9f},
        {-1e9f, 1e9f},
        {-1e9f, 1e9f},
        {-1e9f, 1e9f},
        {0, 4e9f},
        {0, 1},
        {0, 1},
        {0, 1},
        {0, UNLIMITED},
        {0, 1},
        {-1e9f, 1e9f},
        {-1e9f, 1e9f},
        {-4e15f, 4e15f},
        {-UNLIMITED, 1e9f},
        {-1e9f, UNLIMITED},
        {-1e6f, 1e6f},
        {0, UNLIMITED},
        {0, 1e6f},
        {0, 1e6f},
    };
    _Static_assert(sizeof limits / sizeof *limits == sizeof *def / sizeof(double), "A pair of limits for each field");
    if (!world) return CLT_STALE_HANDLE;
    clt_status status = clt_check_ranges((const double *)def, limits, sizeof limits / sizeof *limits);
    if (status) return status;
    const double handles[] = {def->body_a, def->body_b};
    for (int side = 0; side < 2; side++) {
        if (handles[side] > INT32_MAX || (handles[side] && find_body(world, (clt_handle)handles[side]) < 0))
            return CLT_STALE_HANDLE;
    }
    int kind = (int)def->kind;
    bool lacks_axis =
        (kind == CLT_SLIDER || kind == CLT_WHEEL) && __builtin_fabs(def->axis_x) + __builtin_fabs(def->axis_y) < 1e-9;
    return def->lower > def->upper || lacks_axis ? CLT_OUT_OF_RANGE : CLT_OK;
}

CLT_INLINE bool is_centred(const clt_joint *joint, int side) {
    return !joint->handles[side] || (joint->anchors[side][0] == 0 && joint->anchors[side][1] == 0);
}

CLT_COLD int clt_joint_group(const clt_joint *joint, int row) {
    if (row == ROW_MAIN) {
        if (joint->kind == CLT_ROPE) return GROUP_ROD;
        if (joint->kind != CLT_CONSTRAINT || joint->length < SHORTEST_ROD) return GROUP_PIN;
        return is_centred(joint, 0) && is_centred(joint, 1) ? GROUP_CENTRE_ROD : GROUP_ROD;
    }
    bool turns = row == ROW_ANGLE || joint->kind == CLT_HINGE || (row == ROW_MOTOR && joint->kind == CLT_WHEEL);
    return turns ? GROUP_ANGLE : GROUP_AXIS;
}

static uint8_t rows_needed(const clt_joint *joint) {
    int extras = (joint->motor_strength > 0) << ROW_MOTOR | (joint->lower > -CLT_HUGE) << ROW_LOWER |
                 (joint->upper < CLT_HUGE) << ROW_UPPER;
    switch (joint->kind) {
    case CLT_CONSTRAINT: return (uint8_t)((joint->stiffness >= RIGID_STIFFNESS) << ROW_MAIN);
    case CLT_HINGE: return (uint8_t)(extras | 1 << ROW_MAIN);
    case CLT_SLIDER: return (uint8_t)(extras | 1 << ROW_ANGLE | 1 << ROW_ACROSS);
    case CLT_WHEEL: return (uint8_t)(extras | (joint->hertz > 0) << ROW_SPRING | 1 << ROW_ACROSS);
    case CLT_WELD: return 1 << ROW_ANGLE | 1 << ROW_MAIN;
    case CLT_ROPE: return 1 << ROW_MAIN;
    default: return 0;
    }
}

// Wakes its bodies, and makes them reconsider their pairs if the joint has a say in those.
CLT_COLD static void note_change(clt_world *world, const clt_joint *joint, bool affects_pairs) {
    for (int side = 0; side < 2; side++) {
        int32_t slot = find_body(world, joint->handles[side]);
        if (slot < 0) continue;
        clt_wake_unless_held(world, slot);
        // A world with no joints does not keep its bodies' turns.
        world->properties.at[slot].turn = turn_of(world->motions.at[slot].angle);
        if (!affects_pairs || joint->collide) continue;
        world->flags.at[slot] |= BODY_EDITED;
        world->head.joined_stale = true;
        clt_reinsert_proxies(world, slot);
    }
    note_edit(world);
}

static float narrow(double value) { return (float)clampd(value, -CLT_HUGE, CLT_HUGE); }

// Changes in close succession are a drag or a winch, whose speed the body takes. One on its own is only an error to
// close.
static void note_anchor_move(clt_joint *joint, const clt_joint *old, uint32_t step) {
    int side = !joint->handles[1];
    clt_vec moved = vec((float)(joint->anchors[side][0] - old->anchors[side][0]),
                        (float)(joint->anchors[side][1] - old->anchors[side][1]));
    float change = (joint->handles[side] ? 0 : vec_length(moved)) + absf(joint->length - old->length);
    joint->moved_by = old->moved_by;
    joint->moved_at = old->moved_at;
    joint->has_moving_anchor = old->has_moving_anchor;
    if (change == 0) return;
    if (old->moved_by == 0 || step != old->moved_at) {
        joint->has_moving_anchor = old->moved_by > 0 && step - old->moved_at <= MOVING_STEPS;
        joint->moved_by = 0;
    }
    joint->moved_by += change;
    joint->moved_at = step;
    joint->closing_steps = joint->has_moving_anchor ? 0 : CLOSING_STEPS;
}

CLT_COLD static void apply_def(clt_world *world, clt_joint *joint, const clt_joint_def *def) {
    clt_joint old = *joint;
    *joint = (clt_joint){
        .handles = {(clt_handle)def->body_a, (clt_handle)def->body_b},
        .bodies = {-1, -1},
        .kind = (uint8_t)def->kind,
        .is_used = true,
        .collide = def->collide != 0,
        .generation = old.generation,
        .length = (float)def->length,
        .turning = (float)(1 - def->angular_stiffness),
        .anchors = {{def->anchor_ax, def->anchor_ay}, {def->anchor_bx, def->anchor_by}},
        .break_force = def->break_force > 0 ? narrow(def->break_force) : CLT_HUGE,
        .stiffness = (float)def->stiffness,
        .damping = (float)def->damping,
        .reference_angle = def->reference_angle,
        .axis = vec_unit(vec((float)def->axis_x, (float)def->axis_y)),
        .lower = narrow(def->lower),
        .upper = narrow(def->upper),
        .motor_speed = (float)def->motor_speed,
        .motor_strength = narrow(def->motor_strength),
        .hertz = (float)def->hertz,
        .damping_ratio = (float)def->damping_ratio,
    };
    joint->rows = rows_needed(joint);
    joint->main_group = (uint8_t)clt_joint_group(joint, ROW_MAIN);
    joint->is_line = joint->rows && (joint->kind == CLT_CONSTRAINT || joint->kind == CLT_ROPE);
    bool same_ends = old.handles[0] == joint->handles[0] && old.handles[1] == joint->handles[1] &&
                     old.kind == joint->kind && old.collide == joint->collide && !old.is_broken;
    if (same_ends) {
        uint32_t kept = joint->rows | (joint->rows >> ROW_MAIN & 1U) << ROW_MAIN_Y;
        for (int row = 0; row < JOINT_ROWS; row++) joint->forces[row] = kept >> row & 1 ? old.forces[row] : 0;
        joint->load = old.load;
        joint->closing_steps = old.closing_steps;
        if (joint->is_line) note_anchor_move(joint, &old, world->head.steps);
    } else {
        joint->closing_steps = joint->is_line ? CLOSING_STEPS : 0;
        note_change(world, &old, true);
    }
    note_change(world, joint, !same_ends);
}

CLT_COLD clt_handle clt_joint_create(clt_world *world, const clt_joint_def *def) {
    clt_status status = check_def(world, def);
    if (status) return status;
    if (world->free_joints.count == 0) {
        if (world->joints.count >= CLT_MAX_BODIES) return CLT_OVER_LIMIT;
        if (!RESERVE_MORE(world->joints, 1) || !RESERVE(world->free_joints, 1)) return CLT_OUT_OF_MEMORY;
        PUSH(world->free_joints, world->joints.count);
        PUSH(world->joints, (clt_joint){0});
    }
    int32_t slot = world->free_joints.at[--world->free_joints.count];
    clt_joint *joint = &world->joints.at[slot];
    *joint = (clt_joint){.generation = (uint16_t)next_generation(joint->generation)};
    apply_def(world, joint, def);
    return make_handle(slot, joint->generation);
}

CLT_COLD clt_status clt_joint_configure(clt_world *world, clt_handle joint, const clt_joint_def *def) {
    int32_t slot = find_joint(world, joint);
    clt_status status = slot < 0 ? CLT_STALE_HANDLE : check_def(world, def);
    if (!status) apply_def(world, &world->joints.at[slot], def);
    return status;
}

CLT_COLD clt_status clt_joint_remove(clt_world *world, clt_handle joint) {
    int32_t slot = find_joint(world, joint);
    if (slot < 0) return CLT_STALE_HANDLE;
    if (!RESERVE_MORE(world->free_joints, 1)) return CLT_OUT_OF_MEMORY;
    note_change(world, &world->joints.at[slot], true);
    world->joints.at[slot].is_used = world->joints.at[slot].is_live = false;
    PUSH(world->free_joints, slot);
    return CLT_OK;
}

double clt_joint_force(clt_world *world, clt_handle joint) {
    int32_t slot = find_joint(world, joint);
    return slot < 0 ? CLT_STALE_HANDLE : (double)vec_length(world->joints.at[slot].load);
}

CLT_COLD static bool list_joined(clt_world *world) {
    world->joined.count = 0;
    if (!clt_pair_set_reserve(&world->joined, world->joints.count)) return false;

    for (int32_t i = 0; i < world->joints.count; i++) {
        const clt_joint *joint = &world->joints.at[i];
        if (!joint->is_live || joint->collide || joint->bodies[0] < 0 || joint->bodies[1] < 0) continue;
        clt_pair_set_add(&world->joined, joint->bodies[0], joint->bodies[1]);
    }
    world->head.joined_stale = false;
    return true;
}

// Looks its bodies up. A joint that loses one lets go of the other.
CLT_COLD static void attach(clt_world *world, clt_joint *joint) {
    bool is_live = joint->handles[0] != joint->handles[1];
    for (int side = 0; side < 2; side++) {
        joint->bodies[side] = find_body(world, joint->handles[side]);
        is_live &= joint->bodies[side] >= 0 || !joint->handles[side];
    }
    if (joint->is_live && !is_live) note_change(world, joint, false);
    joint->is_live = is_live;
    if (is_live) return;
    joint->load = vec(0, 0);
    joint->is_broken = true;
}

CLT_STAGE static void resolve(clt_world *world, int32_t index) {
    clt_joint *joint = &world->joints.at[index];
    // A body that was removed has no flags, and one that took its slot is still marked as edited.
    uint32_t flags[2] = {joint_flags(world, joint, 0), joint_flags(world, joint, 1)};
    if (!joint->is_live || (flags[0] | flags[1]) & BODY_EDITED || !(flags[0] & flags[1] & BODY_USED))
        attach(world, joint);
    if (!joint->is_live) return;
    world->has_breakable |= joint->break_force < CLT_HUGE;
    world->has_initial_error |= joint->closing_steps > 0;
    if (joint->closing_steps || !joint->rows) world->joints_are_settled = false;
    if (!joint->rows) PUSH(world->springs, index);
    for (int side = 0; side < 2; side++) {
        if (!(joint_flags(world, joint, side) & BODY_ASLEEP)) continue;
        world->joints_are_settled = false;
        if (joint_flags(world, joint, !side) & BODY_ACTIVE)
            clt_wake_by(world, joint->bodies[side], joint->bodies[!side]);
    }
}

CLT_STAGE bool clt_resolve_joints(clt_world *world) {
    if (world->joints_are_settled) return true;
    world->springs.count = 0;
    world->has_breakable = world->has_initial_error = false;
    if (!RESERVE(world->springs, world->joints.count) || !RESERVE(world->broken, world->joints.count)) return false;
    world->joints_are_settled = true;
    clt_joint *joints = world->joints.at;
    const uint32_t *flags = world->flags.at;
    for (int32_t i = 0, count = world->joints.count; i < count; i++) {
        clt_joint *joint = &joints[i];
        if (joint->is_live && (joint->bodies[0] | joint->bodies[1]) >= 0 && joint->rows && !joint->closing_steps &&
            joint->break_force == CLT_HUGE) {
            uint32_t a = flags[joint->bodies[0]];
            uint32_t b = flags[joint->bodies[1]];
            if (a & b & BODY_USED && !((a | b) & (BODY_EDITED | BODY_ASLEEP))) continue;
        }
        if (joint->is_used && !joint->is_broken) resolve(world, i);
    }
    if (!world->head.joined_stale || list_joined(world)) return true;
    return world->joints_are_settled = false;
}

CLT_STAGE void clt_break_joints(clt_world *world) {
    for (int32_t i = 0; world->has_breakable && i < world->joints.count; i++) {
        clt_joint *joint = &world->joints.at[i];
        if (!joint->is_live || vec_length(joint->load) <= joint->break_force) continue;
        joint->is_broken = true;
        joint->is_live = false;
        note_change(world, joint, true);
        PUSH(world->broken, make_handle(i, joint->generation));
    }
}

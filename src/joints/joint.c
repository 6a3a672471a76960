// What a host does to joints.
#include "joints/joints.h"

/// A pointer may report less often than the world steps.
#define MOVING_STEPS 4

static int32_t find_joint(const clt_world *world, clt_handle handle) {
    int32_t slot = handle & CLT_SLOT_MASK;
    if (!world || slot >= world->joints.count || !world->joints.at[slot].is_used) return -1;
    return world->joints.at[slot].generation == handle >> 20 ? slot : -1;
}

CLT_COLD static clt_status read_def(const clt_world *world, const clt_joint_options *given, clt_joint_options *def) {
    clt_status status = world ? clt_joint_options_read(given, def) : CLT_STALE_HANDLE;
    if (status) return status;
    const clt_joint_type *type = clt_joint_type_of((int)def->kind);
    if (!type) return CLT_OUT_OF_RANGE;
    const double handles[] = {def->body_a, def->body_b};
    for (int side = 0; side < 2; side++) {
        if (handles[side] > INT32_MAX || (handles[side] && find_body(world, (clt_handle)handles[side]) < 0))
            return CLT_STALE_HANDLE;
    }
    bool lacks_axis = type->needs_axis && __builtin_fabs(def->axis_x) + __builtin_fabs(def->axis_y) < 1e-9;
    bool lacks_ratio = type->needs_ratio && def->ratio < CLT_LEAST_PULLEY_RATIO;
    return def->lower > def->upper || lacks_axis || lacks_ratio ? CLT_OUT_OF_RANGE : CLT_OK;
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
    joint->grown_by = (step == old->moved_at ? old->grown_by : 0) + (joint->length - old->length);
    joint->is_growing = joint->grown_by != 0;
    if (change == 0) return;
    if (old->moved_by == 0 || step != old->moved_at) {
        joint->has_moving_anchor = old->moved_by > 0 && step - old->moved_at <= MOVING_STEPS;
        joint->moved_by = 0;
    }
    joint->moved_by += change;
    joint->moved_at = step;
}

CLT_COLD static void apply_def(clt_world *world, clt_joint *joint, const clt_joint_options *def) {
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
        .break_torque = def->break_torque > 0 ? narrow(def->break_torque) : CLT_HUGE,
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
    bool same_ends = old.handles[0] == joint->handles[0] && old.handles[1] == joint->handles[1] &&
                     old.kind == joint->kind && !old.is_broken;
    const clt_joint_type *type = clt_joint_type_of(joint->kind);
    joint->can_break = minf(joint->break_force, joint->break_torque) < CLT_HUGE;
    joint->is_coupled = same_ends && old.is_coupled;
    if (!type->is_line) joint->target = (float)def->target;
    if (type->take_options) type->take_options(world, joint, def, same_ends ? &old : NULL);
    clt_make_rows(world, joint, same_ends ? &old : NULL);
    same_ends &= old.collide == joint->collide;
    if (same_ends) {
        joint->load = old.load;
        joint->torque = old.torque;
        if (joint->is_line) note_anchor_move(joint, &old, world->head.steps);
    } else {
        clt_note_joint_change(world, &old, true);
    }
    clt_note_joint_change(world, joint, !same_ends);
}

CLT_COLD clt_handle clt_joint_create_with(clt_world *world, const clt_joint_options *options) {
    clt_joint_options def;
    clt_status status = read_def(world, options, &def);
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
    apply_def(world, joint, &def);
    return make_handle(slot, joint->generation);
}

CLT_COLD clt_handle clt_joint_create(clt_world *world, const clt_joint_def *def) {
    return clt_joint_create_with(world, clt_tag_record(def, sizeof *def, &(clt_joint_options){0}));
}

CLT_COLD clt_status clt_joint_configure_with(clt_world *world, clt_handle joint, const clt_joint_options *options) {
    clt_joint_options def;
    int32_t slot = find_joint(world, joint);
    clt_status status = slot < 0 ? CLT_STALE_HANDLE : read_def(world, options, &def);
    if (!status) apply_def(world, &world->joints.at[slot], &def);
    return status;
}

CLT_COLD clt_status clt_joint_configure(clt_world *world, clt_handle joint, const clt_joint_def *def) {
    return clt_joint_configure_with(world, joint, clt_tag_record(def, sizeof *def, &(clt_joint_options){0}));
}

CLT_COLD clt_status clt_joint_remove(clt_world *world, clt_handle joint) {
    int32_t slot = find_joint(world, joint);
    if (slot < 0) return CLT_STALE_HANDLE;
    if (!RESERVE_MORE(world->free_joints, 1)) return CLT_OUT_OF_MEMORY;
    clt_note_joint_change(world, &world->joints.at[slot], true);
    world->joints.at[slot].is_used = world->joints.at[slot].is_live = false;
    PUSH(world->free_joints, slot);
    return CLT_OK;
}

double clt_joint_force(clt_world *world, clt_handle joint) {
    int32_t slot = find_joint(world, joint);
    return slot < 0 ? CLT_STALE_HANDLE : (double)vec_length(world->joints.at[slot].load);
}

CLT_COLD clt_status clt_joint_read(clt_world *world, clt_handle joint, clt_joint_state *state) {
    int32_t slot = find_joint(world, joint);
    if (slot < 0 || !state) return CLT_STALE_HANDLE;
    // Its slots are those of the last step, if it has had one.
    clt_joint now = world->joints.at[slot];
    for (int side = 0; side < 2; side++) now.bodies[side] = find_body(world, now.handles[side]);
    *state = (clt_joint_state){vec_length(now.load), absf(now.torque), 0, 0};
    if ((now.handles[0] && now.bodies[0] < 0) || (now.handles[1] && now.bodies[1] < 0)) return CLT_OK;
    state->angle = joint_angle(world, &now, now.kind == CLT_GEAR ? now.ratio : 1);
    if (!clt_joint_type_of(now.kind)->needs_axis) return CLT_OK;
    clt_joint_end a = joint_end(world, &now, 0);
    clt_joint_end b = joint_end(world, &now, 1);
    state->travel = vec_dot(joint_axis(world, &now), joint_separation(&a, &b));
    return CLT_OK;
}

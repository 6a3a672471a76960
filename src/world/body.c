// What a host does to bodies.
#include "world/world.h"

#define TYPE_FLAGS (BODY_DYNAMIC | BODY_KINEMATIC)
#define DEF_FLAGS (TYPE_FLAGS | BODY_BULLET | BODY_SENSOR | BODY_ONE_WAY | BODY_HAS_FILTER)

// For a pose, a velocity or a force.
CLT_STAGE static clt_status check_three(int32_t slot, double a, double b, double c, double limit) {
    if (slot < 0) return CLT_STALE_HANDLE;
    if (__builtin_fabs(a) <= limit && __builtin_fabs(b) <= limit && __builtin_fabs(c) <= 1e6 * limit) return CLT_OK;
    return __builtin_isfinite(a) && __builtin_isfinite(b) && __builtin_isfinite(c) ? CLT_OUT_OF_RANGE : CLT_NOT_FINITE;
}

static void mark_edited(clt_world *world, int32_t slot) {
    world->flags.at[slot] |= BODY_EDITED;
    note_edit(world);
    clt_wake_unless_held(world, slot);
}

static void mark_restless(clt_world *world, int32_t slot) {
    if (!(world->flags.at[slot] & BODY_DYNAMIC)) world->properties.at[slot].edited_at = (uint16_t)world->head.steps;
}

static void mark_conveyor(clt_world *world, int32_t slot) {
    const clt_body_motion *now = &world->motions.at[slot];
    uint32_t *flags = &world->flags.at[slot];
    bool runs = now->vx || now->vy || now->spin || world->properties.at[slot].surface_speed;
    *flags = (*flags & ~BODY_CONVEYOR) | (runs && !(*flags & TYPE_FLAGS) ? BODY_CONVEYOR : 0);
}

/// px. Two places this near differ only by rounding.
#define SAME_PLACE 1e-3f

// Null unless the body takes part in a paused step.
static clt_prediction *paused_prediction(clt_world *world, int32_t slot) {
    return world->step_flags.at[slot] & STEP_ACTIVE ? clt_own_prediction(world, slot) : NULL;
}

// Returns whether it is another.
static bool take_filter(clt_body_properties *properties, const clt_body_options *def) {
    int32_t group = (int32_t)(int64_t)def->group;
    uint32_t category = (uint32_t)(int64_t)def->category;
    uint32_t mask = (uint32_t)(int64_t)def->mask;
    bool differs = group != properties->group || category != properties->category || mask != properties->mask;
    properties->group = group;
    properties->category = category;
    properties->mask = mask;
    return differs;
}

CLT_COLD static void apply_def(clt_world *world, int32_t slot, const clt_body_options *def) {
    clt_body_properties *properties = &world->properties.at[slot];
    // A body of infinite mass still falls, and the floor must be able to stop it.
    properties->inverse_mass = maxf((float)def->inverse_mass, LEAST_INVERSE_MASS);
    properties->inverse_inertia = (float)def->inverse_inertia;
    properties->friction = (float)clampd(def->friction, -1e6, 1e6);
    properties->static_friction = (float)clampd(def->static_friction, 0, 1e6);
    properties->restitution = (float)def->restitution;
    properties->drag = (float)def->drag;
    properties->time_scale = def->time_scale < 1e-6 ? 0 : (float)def->time_scale;
    properties->gravity_scale = (float)def->gravity_scale;
    properties->max_speed = (float)clampd(def->max_speed, 0, CLT_MAX_SPEED);
    properties->surface_speed = (float)def->surface_speed;
    properties->sleep_ticks = def->sleep_ticks > 0 && def->sleep_ticks < CLT_HUGE ? (float)def->sleep_ticks : CLT_HUGE;
    bool has_new_filter = take_filter(properties, def);
    properties->one_way = vec_unit(vec((float)def->one_way_x, (float)def->one_way_y));
    bool is_plain =
        properties->time_scale == 1 && properties->gravity_scale == 1 && properties->max_speed == CLT_MAX_SPEED;
    world->bodies.at[slot].plain_drag = is_plain ? properties->drag : CLT_HUGE;

    uint32_t old = world->flags.at[slot];
    int type = (int)def->type;
    uint32_t flags = (old & ~DEF_FLAGS) | (type == CLT_DYNAMIC ? BODY_DYNAMIC : 0) |
                     (type == CLT_KINEMATIC ? BODY_KINEMATIC : 0) | (def->is_bullet ? BODY_BULLET : 0) |
                     (def->is_sensor ? BODY_SENSOR : 0) |
                     (properties->one_way.x || properties->one_way.y ? BODY_ONE_WAY : 0) |
                     (properties->group < 0 || !(properties->category & properties->mask & 1) ? BODY_HAS_FILTER : 0);
    if ((flags ^ old) & TYPE_FLAGS) {
        flags &= ~(BODY_GLIDING | BODY_HAS_SPRING | BODY_LEVEL);
        properties->replay = F4_ZERO;
        properties->level_hold = 0;
    }
    world->flags.at[slot] = flags;
    mark_conveyor(world, slot);
    mark_edited(world, slot);
    // Games change a drag or a friction in every frame, and that makes no new pair.
    if (has_new_filter || (flags ^ old) & DEF_FLAGS) clt_reinsert_proxies(world, slot);
}

CLT_STAGE static void set_pose(clt_world *world, int32_t slot, double x, double y, double angle) {
    clt_body_motion *now = &world->motions.at[slot];
    now->x = x;
    now->y = y;
    now->angle = angle;
    clt_turn_shapes(world, slot);
    clt_note_moved(world, slot);
}

CLT_COLD clt_status clt_world_reserve(clt_world *world, int32_t bodies) {
    if (!world) return CLT_STALE_HANDLE;
    if (bodies < 0) return CLT_OUT_OF_RANGE;
    int32_t more = bodies - world->free_bodies.count;
    if (more > CLT_MAX_BODIES - world->bodies.count) return CLT_OVER_LIMIT;
    bool has_room = RESERVE_MORE(world->flags, more) && RESERVE_MORE(world->step_flags, more) &&
                    RESERVE_MORE(world->bodies, more) && RESERVE_MORE(world->motions, more) &&
                    RESERVE_MORE(world->extras, more) && RESERVE_MORE(world->properties, more) &&
                    RESERVE_MORE(world->unsaved, more) && clt_reserve_shapes(world, more);
    return has_room ? CLT_OK : CLT_OUT_OF_MEMORY;
}

CLT_COLD clt_handle clt_body_create_with(clt_world *world, const clt_body_options *options, double x, double y,
                                         double angle) {
    clt_body_options def;
    clt_status status = check_three(world ? 0 : -1, x, y, angle, CLT_MAX_COORDINATE);
    if (!status) status = clt_body_options_read(options, &def);
    if (!status) status = clt_world_reserve(world, 1);
    if (status || !world) return status;
    int32_t slot = world->bodies.count;
    int32_t generation = 1;
    if (world->free_bodies.count > 0) {
        slot = world->free_bodies.at[--world->free_bodies.count];
        generation = next_generation(world->properties.at[slot].generation);
        world->unsaved_free = true;
    } else {
        world->flags.count = world->bodies.count = world->motions.count = slot + 1;
        world->step_flags.count = world->extras.count = world->properties.count = world->unsaved.count = slot + 1;
    }
    clt_body_properties *properties = &world->properties.at[slot];
    *properties = (clt_body_properties){.generation = (uint16_t)generation};
    world->bodies.at[slot] = (clt_body){.first_shape = -1, .first_hit = 1, .first_touch = 1};
    world->motions.at[slot] = (clt_body_motion){0};
    world->extras.at[slot] = (clt_body_extra){0};
    world->flags.at[slot] = BODY_USED;
    world->step_flags.at[slot] = world->unsaved.at[slot] = 0;
    apply_def(world, slot, &def);
    note_change(world, slot);
    if (!(world->flags.at[slot] & BODY_DYNAMIC)) properties->edited_at = (uint16_t)(world->head.steps - RESTLESS_STEPS);
    set_pose(world, slot, x, y, angle);
    return make_handle(slot, generation);
}

CLT_COLD clt_handle clt_body_create(clt_world *world, const clt_body_def *def, double x, double y, double angle) {
    return clt_body_create_with(world, clt_tag_record(def, sizeof *def, &(clt_body_options){0}), x, y, angle);
}

CLT_COLD clt_status clt_body_remove(clt_world *world, clt_handle body) {
    int32_t slot = find_to_change(world, body);
    if (slot < 0) return CLT_STALE_HANDLE;
    if (!RESERVE_MORE(world->free_bodies, 1)) return CLT_OUT_OF_MEMORY;
    clt_retire_shapes(world, world->bodies.at[slot].first_shape);
    world->bodies.at[slot].first_shape = -1;
    world->flags.at[slot] = world->step_flags.at[slot] = 0;
    note_edit(world);
    world->head.joined_stale |= world->joined.count > 0;
    PUSH(world->free_bodies, slot);
    world->unsaved_free = true;
    return CLT_OK;
}

CLT_COLD clt_status clt_body_configure_with(clt_world *world, clt_handle body, const clt_body_options *options) {
    clt_body_options def;
    int32_t slot = find_to_change(world, body);
    clt_status status = slot < 0 ? CLT_STALE_HANDLE : clt_body_options_read(options, &def);
    if (status) return status;
    double rest = world->extras.at[slot].rest;
    float sleep_ticks = world->properties.at[slot].sleep_ticks;
    apply_def(world, slot, &def);
    // A new threshold is compared with the rest that the body has had.
    if (world->properties.at[slot].sleep_ticks != sleep_ticks) world->extras.at[slot].rest = rest;
    mark_restless(world, slot);
    return CLT_OK;
}

CLT_COLD clt_status clt_body_configure(clt_world *world, clt_handle body, const clt_body_def *def) {
    return clt_body_configure_with(world, body, clt_tag_record(def, sizeof *def, &(clt_body_options){0}));
}

clt_status clt_body_place(clt_world *world, clt_handle body, double x, double y, double angle) {
    int32_t slot = find_to_change(world, body);
    clt_status status = check_three(slot, x, y, angle, CLT_MAX_COORDINATE);
    if (status) return status;
    const clt_body_motion *now = &world->motions.at[slot];
    f4 jump = {(float)(x - now->x), (float)(y - now->y), (float)(angle - now->angle), 0};
    note_teleport(world, slot, jump);
    world->flags.at[slot] &= ~BODY_GLIDING;
    clt_prediction *prediction = paused_prediction(world, slot);
    if (prediction) {
        const clt_body *placed = &world->bodies.at[slot];
        float detour = vec_length(f4_xy(jump - placed->displacement * placed->first_touch));
        prediction->spent = detour < SAME_PLACE ? placed->first_touch : 1;
    }
    mark_restless(world, slot);
    set_pose(world, slot, x, y, angle);
    mark_edited(world, slot);
    return CLT_OK;
}

CLT_COLD clt_status clt_body_glide(clt_world *world, clt_handle body, double x, double y, double angle) {
    int32_t slot = find_to_change(world, body);
    clt_status status = check_three(slot, x, y, angle, CLT_MAX_COORDINATE);
    if (status) return status;
    if (world->paused) return CLT_WRONG_PHASE;
    if (world->flags.at[slot] & BODY_DYNAMIC) return CLT_OUT_OF_RANGE;
    clt_body_properties *glider = &world->properties.at[slot];
    glider->glide_to[0] = x;
    glider->glide_to[1] = y;
    glider->glide_to[2] = angle;
    mark_restless(world, slot);
    world->flags.at[slot] |= BODY_GLIDING;
    clt_note_moved(world, slot);
    return CLT_OK;
}

clt_status clt_body_set_velocity(clt_world *world, clt_handle body, double vx, double vy, double spin) {
    int32_t slot = find_to_change(world, body);
    clt_status status = check_three(slot, vx, vy, spin, 1e30);
    if (status) return status;
    clt_body_motion *state = &world->motions.at[slot];
    state->vx = clampd(vx, -CLT_MAX_SPEED, CLT_MAX_SPEED);
    state->vy = clampd(vy, -CLT_MAX_SPEED, CLT_MAX_SPEED);
    state->spin = clampd(spin, -CLT_MAX_SPEED, CLT_MAX_SPEED);
    mark_conveyor(world, slot);
    if (world->paused) {
        clt_prediction *prediction = paused_prediction(world, slot);
        if (prediction) prediction->is_coasting = true;
        world->flags.at[slot] |= BODY_EDITED;
        note_edit(world);
    }
    world->flags.at[slot] |= BODY_DRIVEN;
    if (vx || vy || spin) clt_wake(world, slot);
    return CLT_OK;
}

CLT_COLD clt_status clt_body_apply_force(clt_world *world, clt_handle body, double fx, double fy, double torque) {
    int32_t slot = find_to_change(world, body);
    clt_status status = check_three(slot, fx, fy, torque, 1e30);
    if (status || !(world->flags.at[slot] & BODY_DYNAMIC)) return status;
    clt_body_extra *extra = &clt_world_extras(world)[slot];
    const clt_body_properties *properties = &world->properties.at[slot];
    extra->ax += fx * properties->inverse_mass;
    extra->ay += fy * properties->inverse_mass;
    extra->angular_acceleration += torque * properties->inverse_inertia;
    clt_wake(world, slot);
    return CLT_OK;
}

CLT_COLD clt_status clt_body_set_asleep(clt_world *world, clt_handle body, int32_t asleep) {
    int32_t slot = find_to_change(world, body);
    if (slot < 0) return CLT_STALE_HANDLE;
    if (!asleep) {
        clt_wake(world, slot);
        return CLT_OK;
    }
    clt_put_to_sleep(world, slot, -1);
    world->flags.at[slot] |= BODY_HELD_ASLEEP | BODY_EDITED;
    note_edit(world);
    return CLT_OK;
}

_Static_assert(sizeof(clt_body_state) == sizeof(clt_body_motion) + sizeof(clt_body_extra), "One after the other");

CLT_STAGE clt_status clt_body_read(clt_world *world, clt_handle body, clt_body_state *state) {
    int32_t slot = find_body(world, body);
    if (slot < 0 || !state) return CLT_STALE_HANDLE;
    __builtin_memcpy(state, &world->motions.at[slot], sizeof(clt_body_motion));
    __builtin_memcpy((char *)state + sizeof(clt_body_motion), &world->extras.at[slot], sizeof(clt_body_extra));
    return CLT_OK;
}

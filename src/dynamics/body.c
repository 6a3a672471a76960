// What a host does to bodies.
#include "dynamics/stages.h"

#define TYPE_FLAGS (BODY_DYNAMIC | BODY_KINEMATIC)
#define DEF_FLAGS (TYPE_FLAGS | BODY_BULLET | BODY_SENSOR | BODY_ONE_WAY)

static clt_status check_def(const clt_body_def *def) {
    static const float limits[][2] = {
        {0, 2},    {0, 1e12f},     {0, 1e12f},     {0, UNLIMITED}, {0, UNLIMITED}, {0, 1e6f},     {-1e6f, 1e6f},
        {0, 1e6f}, {-1e6f, 1e6f},  {0, UNLIMITED}, {-1e6f, 1e6f},  {-1e9f, 1e9f},  {-1e9f, 1e9f}, {0, 1},
        {0, 1},    {0, UNLIMITED}, {-5e9f, 5e9f},  {-5e9f, 5e9f},  {-5e9f, 5e9f},
    };
    _Static_assert(sizeof limits / sizeof *limits == sizeof *def / sizeof(double), "A pair of limits for each field");
    return clt_check_ranges((const double *)def, limits, sizeof limits / sizeof *limits);
}

// For a pose, a velocity or a force.
CLT_STAGE static clt_status check_three(int32_t slot, double a, double b, double c, double limit) {
    if (slot < 0) return CLT_STALE_HANDLE;
    if (__builtin_fabs(a) <= limit && __builtin_fabs(b) <= limit && __builtin_fabs(c) <= 1e6 * limit) return CLT_OK;
    return __builtin_isfinite(a) && __builtin_isfinite(b) && __builtin_isfinite(c) ? CLT_OUT_OF_RANGE : CLT_NOT_FINITE;
}

static void mark_edited(clt_world *world, int32_t slot) {
    world->flags.at[slot] |= BODY_EDITED;
    world->edited_in_pause = true;
    clt_disturb(world, slot);
}

static void mark_restless(clt_world *world, int32_t slot) {
    if (!(world->flags.at[slot] & BODY_DYNAMIC)) world->bodies.at[slot].edited_at = (uint16_t)world->head.steps;
}

static void mark_conveyor(clt_world *world, int32_t slot) {
    const clt_body_state *state = &world->states.at[slot];
    uint32_t *flags = &world->flags.at[slot];
    bool runs = state->vx || state->vy || state->spin || world->bodies.at[slot].surface_speed;
    *flags = (*flags & ~BODY_CONVEYOR) | (runs && !(*flags & TYPE_FLAGS) ? BODY_CONVEYOR : 0);
}

CLT_COLD static void apply_def(clt_world *world, int32_t slot, const clt_body_def *def) {
    clt_body *body = &world->bodies.at[slot];
    uint32_t old = world->flags.at[slot];
    int type = (int)def->type;
    body->one_way = vec_unit(vec((float)def->one_way_x, (float)def->one_way_y));
    uint32_t flags = (old & ~DEF_FLAGS) | (type == CLT_DYNAMIC ? BODY_DYNAMIC : 0) |
                     (type == CLT_KINEMATIC ? BODY_KINEMATIC : 0) | (def->is_bullet ? BODY_BULLET : 0) |
                     (def->is_sensor ? BODY_SENSOR : 0) | (body->one_way.x || body->one_way.y ? BODY_ONE_WAY : 0);
    if ((flags ^ old) & TYPE_FLAGS) {
        flags &= ~(BODY_GLIDING | BODY_TUGGED);
        body->replay = F4_ZERO;
        body->reaction = vec(0, 0);
        body->tier = body->tier_hold = 0;
    }
    world->flags.at[slot] = flags;
    // A body of infinite mass still falls, and the floor must be able to stop it.
    body->own_inverse_mass = maxf((float)def->inverse_mass, 1e-12f);
    body->own_inverse_inertia = (float)def->inverse_inertia;
    body->friction = (float)clampd(def->friction, 0, 1e6);
    body->static_friction = (float)clampd(def->static_friction, 0, 1e6);
    body->restitution = (float)def->restitution;
    body->drag = (float)def->drag;
    body->time_scale = def->time_scale < 1e-6 ? 0 : (float)def->time_scale;
    body->gravity_scale = (float)def->gravity_scale;
    body->max_speed = (float)clampd(def->max_speed, 0, CLT_MAX_SPEED);
    body->surface_speed = (float)def->surface_speed;
    body->sleep_ticks = def->sleep_ticks > 0 && def->sleep_ticks < CLT_HUGE ? (float)def->sleep_ticks : CLT_HUGE;
    body->group = (int32_t)(int64_t)def->group;
    body->category = (uint32_t)(int64_t)def->category;
    body->mask = (uint32_t)(int64_t)def->mask;
    mark_conveyor(world, slot);
    mark_edited(world, slot);
    clt_refile_shapes(world, slot);
}

CLT_STAGE static void set_pose(clt_world *world, int32_t slot, double x, double y, double angle) {
    clt_body *body = &world->bodies.at[slot];
    clt_body_state *state = &world->states.at[slot];
    body->x = state->x = x;
    body->y = state->y = y;
    state->angle = angle;
    clt_turn_shapes(world, slot);
}

CLT_COLD clt_handle clt_body_create(clt_world *world, const clt_body_def *def, double x, double y, double angle) {
    clt_status status = check_three(world ? 0 : -1, x, y, angle, CLT_MAX_COORDINATE);
    if (!status) status = check_def(def);
    if (status || !world) return status;
    if (world->free_bodies.count == 0) {
        int32_t total = world->bodies.count + 1;
        if (total > CLT_MAX_BODIES) return CLT_OVER_LIMIT;
        if (!RESERVE(world->flags, total) || !RESERVE(world->bodies, total) || !RESERVE(world->states, total) ||
            !RESERVE(world->free_bodies, 1)) {
            return CLT_OUT_OF_MEMORY;
        }
        world->bodies.at[total - 1].generation = 0;
        world->flags.count = world->bodies.count = world->states.count = total;
        PUSH(world->free_bodies, total - 1);
    }
    int32_t slot = world->free_bodies.at[--world->free_bodies.count];
    clt_body *body = &world->bodies.at[slot];
    int32_t generation = next_generation(body->generation);
    __builtin_memset(body, 0, sizeof *body);
    body->generation = (uint16_t)generation;
    body->first_shape = -1;
    body->first_hit = body->first_touch = 1;
    world->states.at[slot] = (clt_body_state){0};
    world->flags.at[slot] = BODY_USED;
    apply_def(world, slot, def);
    if (!(world->flags.at[slot] & BODY_DYNAMIC)) body->edited_at = (uint16_t)(world->head.steps - RESTLESS_STEPS);
    set_pose(world, slot, x, y, angle);
    return make_handle(slot, generation);
}

CLT_COLD clt_status clt_body_remove(clt_world *world, clt_handle body) {
    int32_t slot = find_body(world, body);
    if (slot < 0) return CLT_STALE_HANDLE;
    if (!RESERVE_MORE(world->free_bodies, 1)) return CLT_OUT_OF_MEMORY;
    clt_retire_shapes(world, world->bodies.at[slot].first_shape);
    world->bodies.at[slot].first_shape = -1;
    world->flags.at[slot] = 0;
    world->edited_in_pause = true;
    world->head.joined_stale |= world->joined.count > 0;
    PUSH(world->free_bodies, slot);
    return CLT_OK;
}

CLT_COLD clt_status clt_body_configure(clt_world *world, clt_handle body, const clt_body_def *def) {
    int32_t slot = find_body(world, body);
    clt_status status = slot < 0 ? CLT_STALE_HANDLE : check_def(def);
    if (status) return status;
    double rest = world->states.at[slot].rest;
    float sleep_ticks = world->bodies.at[slot].sleep_ticks;
    apply_def(world, slot, def);
    // A new threshold is compared with the rest that the body has had.
    if (world->bodies.at[slot].sleep_ticks != sleep_ticks) world->states.at[slot].rest = rest;
    mark_restless(world, slot);
    return CLT_OK;
}

clt_status clt_body_place(clt_world *world, clt_handle body, double x, double y, double angle) {
    int32_t slot = find_body(world, body);
    clt_status status = check_three(slot, x, y, angle, CLT_MAX_COORDINATE);
    if (status) return status;
    world->flags.at[slot] = (world->flags.at[slot] & ~BODY_GLIDING) | BODY_PLACED;
    if (world->paused && world->flags.at[slot] & BODY_ACTIVE) world->flags.at[slot] |= BODY_ARRIVED;
    mark_restless(world, slot);
    set_pose(world, slot, x, y, angle);
    mark_edited(world, slot);
    return CLT_OK;
}

CLT_COLD clt_status clt_body_glide(clt_world *world, clt_handle body, double x, double y, double angle) {
    int32_t slot = find_body(world, body);
    clt_status status = check_three(slot, x, y, angle, CLT_MAX_COORDINATE);
    if (status) return status;
    if (world->paused) return CLT_WRONG_PHASE;
    if (world->flags.at[slot] & TYPE_FLAGS) return CLT_OUT_OF_RANGE;
    clt_body *glider = &world->bodies.at[slot];
    glider->glide_to[0] = x;
    glider->glide_to[1] = y;
    glider->glide_to[2] = angle;
    mark_restless(world, slot);
    world->flags.at[slot] |= BODY_GLIDING;
    return CLT_OK;
}

clt_status clt_body_set_velocity(clt_world *world, clt_handle body, double vx, double vy, double spin) {
    int32_t slot = find_body(world, body);
    clt_status status = check_three(slot, vx, vy, spin, 1e30);
    if (status) return status;
    clt_body_state *state = &world->states.at[slot];
    state->vx = clampd(vx, -CLT_MAX_SPEED, CLT_MAX_SPEED);
    state->vy = clampd(vy, -CLT_MAX_SPEED, CLT_MAX_SPEED);
    state->spin = clampd(spin, -CLT_MAX_SPEED, CLT_MAX_SPEED);
    mark_conveyor(world, slot);
    if (world->paused) {
        world->flags.at[slot] |= BODY_EDITED | (world->flags.at[slot] & BODY_ACTIVE ? BODY_COASTING : 0);
        world->edited_in_pause = true;
    }
    world->flags.at[slot] |= BODY_DRIVEN;
    if (vx || vy || spin) clt_wake(world, slot);
    return CLT_OK;
}

CLT_COLD clt_status clt_body_apply_force(clt_world *world, clt_handle body, double fx, double fy, double torque) {
    int32_t slot = find_body(world, body);
    clt_status status = check_three(slot, fx, fy, torque, 1e30);
    if (status || !(world->flags.at[slot] & BODY_DYNAMIC)) return status;
    clt_body_state *state = &world->states.at[slot];
    state->ax += fx * world->bodies.at[slot].own_inverse_mass;
    state->ay += fy * world->bodies.at[slot].own_inverse_mass;
    state->angular_acceleration += torque * world->bodies.at[slot].own_inverse_inertia;
    clt_wake(world, slot);
    return CLT_OK;
}

CLT_COLD clt_status clt_body_set_asleep(clt_world *world, clt_handle body, int32_t asleep) {
    int32_t slot = find_body(world, body);
    if (slot < 0) return CLT_STALE_HANDLE;
    if (!asleep) {
        clt_wake(world, slot);
        return CLT_OK;
    }
    clt_put_to_sleep(world, slot, -1);
    world->flags.at[slot] |= BODY_HELD | BODY_EDITED;
    world->edited_in_pause = true;
    return CLT_OK;
}

CLT_COLD clt_status clt_body_read(clt_world *world, clt_handle body, clt_body_state *state) {
    int32_t slot = find_body(world, body);
    if (slot < 0 || !state) return CLT_STALE_HANDLE;
    *state = world->states.at[slot];
    return CLT_OK;
}

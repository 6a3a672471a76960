// Reads any bytes as a sequence of calls on one world, and checks after each that the world is sound, that a refused
// call changed nothing, and that a snapshot replays. Seeded tests and the fuzzer share it.
#pragma once
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "history.h"
#include "validator.h"

enum { CAST = 24, MOST_POINTS = 9, MOST_PARTS = 3, MOST_PARTICLES = 70 };

typedef struct caller {
    const uint8_t *next, *end;
    /// Lets numbers be extreme or not finite, and allocations fail.
    bool is_wild;
    bool has_liquids;
    clt_world *world;
    /// Removed ones stay here, as stale handles.
    clt_handle bodies[CAST], joints[CAST];
    history history;
    const char *fault;
} caller;

// Fresh memory holds NaN, so a world's own bytes are refused if they have a field that was never written.
// NOLINTNEXTLINE(bugprone-reserved-identifier): AddressSanitizer asks for it by this name.
const char *__asan_default_options(void) { return "malloc_fill_byte=255:max_malloc_fill_size=65536"; }

static int draw(caller *from, int choices) { return from->next < from->end ? *from->next++ % choices : 0; }

static double number(caller *from, double low, double high) {
    static const double extremes[] = {NAN, INFINITY, -INFINITY, 1e300, -1e9, 1e9, 1e6, -1e6, 1e12, 1e-12, 1e-30, -1, 0};
    int byte = draw(from, 256);
    if (from->is_wild && byte >= 250) return extremes[draw(from, sizeof extremes / sizeof *extremes)];
    return low + (high - low) * (byte % 241) / 240;
}

static double rarely(caller *from, double usual, double low, double high) {
    return draw(from, 8) == 7 ? number(from, low, high) : usual;
}

// Statements, because the order in which initialisers and arguments are evaluated is up to the compiler.
static clt_body_def body_def(caller *from) {
    static const double types[] = {CLT_DYNAMIC, CLT_DYNAMIC, CLT_DYNAMIC, CLT_DYNAMIC, CLT_STATIC, CLT_KINEMATIC};
    clt_body_def def = {.type = types[draw(from, 6)], .static_friction = 0.5, .category = 1};
    def.inverse_mass = rarely(from, 1, 0, 20);
    def.inverse_inertia = rarely(from, 1e-3, 0, 0.01);
    def.friction = rarely(from, 0.1, 0, 1);
    def.restitution = rarely(from, 0, 0, 1.2);
    def.drag = rarely(from, 0.01, 0, 1);
    def.time_scale = rarely(from, 1, 0, 2);
    def.gravity_scale = rarely(from, 1, -2, 2);
    def.max_speed = rarely(from, INFINITY, 0, 10);
    def.surface_speed = rarely(from, 0, -5, 5);
    def.one_way_y = rarely(from, 0, -1, 1);
    def.is_bullet = draw(from, 8) == 7;
    def.is_sensor = draw(from, 8) == 7;
    def.sleep_ticks = rarely(from, 4, 0, 60);
    def.group = rarely(from, 0, -2, 2);
    def.mask = rarely(from, -1, 0, 2);
    return def;
}

static clt_joint_def joint_def(caller *from) {
    clt_joint_def def = {.kind = draw(from, CLT_ROPE + 1)};
    def.body_a = draw(from, 4) ? from->bodies[draw(from, CAST)] : 0;
    def.body_b = from->bodies[draw(from, CAST)];
    def.anchor_ax = rarely(from, 0, -30, 30);
    def.anchor_by = rarely(from, 0, -30, 30);
    def.length = number(from, 0, 120);
    def.stiffness = number(from, 0, 1);
    def.damping = rarely(from, 0, 0, 1);
    def.angular_stiffness = rarely(from, 0, 0, 1);
    def.break_force = rarely(from, 0, 0, 3);
    def.collide = draw(from, 2);
    def.axis_x = number(from, -1, 1);
    def.axis_y = rarely(from, 1, -1, 1);
    def.lower = rarely(from, -INFINITY, -2, 0);
    def.upper = rarely(from, INFINITY, 0, 2);
    def.motor_speed = number(from, -0.3, 0.3);
    def.motor_strength = rarely(from, 0, 0, 1000);
    def.hertz = number(from, 0, 20);
    def.damping_ratio = rarely(from, 0.7, 0, 3);
    return def;
}

static clt_status give_parts(caller *from, clt_handle body) {
    double parts[MOST_PARTS * (3 + 2 * MOST_POINTS)];
    int32_t length = 0;
    for (int left = draw(from, 3) ? 1 : draw(from, MOST_PARTS + 1); left > 0; left--) {
        int count = draw(from, 3) ? 1 + draw(from, MOST_POINTS) : 1;
        parts[length++] = count;
        parts[length++] = count < 3 ? number(from, 0, 30) : rarely(from, 0, 0, 5);
        parts[length++] = draw(from, 16) == 15;
        for (int i = 0; i < 2 * count; i++)
            parts[length++] = count > 1 ? number(from, -40, 40) : rarely(from, 0, -9, 9);
    }
    if (from->is_wild && draw(from, 32) == 31) length--;
    return clt_body_set_parts(from->world, body, parts, length);
}

static clt_status edit_pair(caller *from) {
    int32_t count = clt_world_gather(from->world, draw(from, 2) ? CLT_STARTED : CLT_TOUCHING);
    if (count <= 0) return (clt_status)count;
    const clt_pair *pair = (const clt_pair *)clt_world_list(from->world, CLT_TOUCHING) + draw(from, count);
    int switches = draw(from, 4);
    double material = number(from, 0, 1);
    return clt_pair_edit(from->world, (int32_t)pair->serial, (int32_t)pair->hint, switches & 1, switches >> 1, material,
                         material);
}

static clt_status configure(caller *from) {
    clt_settings settings = {.sleeping = draw(from, 2), .friction_iterations = 4, .bounce_speed = 2};
    settings.gravity_x = rarely(from, 0, -1, 1);
    settings.gravity_y = rarely(from, 0.28, -1, 1);
    settings.coulomb = draw(from, 4) == 3;
    settings.spring_iterations = rarely(from, 2, 0, 6);
    return clt_world_configure(from->world, &settings);
}

static uint32_t future(clt_world *world) {
    for (int i = 0; i < 3; i++) clt_world_step(world, 1);
    return clt_world_hash(world);
}

// Carries on in a new world that was loaded from this one, once both have had the same future.
static clt_status replay(caller *from) {
    clt_allocation_budget = -1;
    bool as_stranger = draw(from, 2);
    int32_t size = as_stranger ? clt_world_export(from->world, NULL, 0, NULL, 0) : clt_world_save(from->world, NULL, 0);
    if (size < 0) return (clt_status)size;
    void *bytes = malloc((size_t)size);
    clt_world *copy = clt_world_create();
    if (as_stranger) clt_world_export(from->world, NULL, 0, bytes, size);
    else clt_world_save(from->world, bytes, size);
    if ((as_stranger ? clt_world_import(copy, bytes, size) : clt_world_load(copy, bytes, size)) < 0)
        from->fault = "a world's own bytes are refused";
    else if (future(copy) != future(from->world)) from->fault = "a replay differs";
    clt_world_destroy(from->world);
    from->world = copy;
    free(bytes);
    return CLT_OK;
}

static clt_status roll_back(caller *from) {
    clt_allocation_budget = -1;
    if (from->world->paused) return CLT_OK;
    int moment = draw(from, MOMENTS);
    from->fault =
        draw(from, 3) ? remember(&from->history, from->world, moment) : go_back(&from->history, from->world, moment);
    return CLT_OK;
}

static int32_t keep(clt_handle *kept, clt_handle made) {
    if (made > 0) *kept = made;
    return made;
}

static int32_t call_on_body(caller *from, clt_handle *body) {
    clt_world *world = from->world;
    double x = number(from, -120, 120);
    double y = number(from, -120, 120);
    double turn = rarely(from, 0, -4, 4);
    int choice = *body ? draw(from, 12) : 0;
    if (choice <= 1) {
        clt_body_def def = body_def(from);
        if (choice == 1) return clt_body_configure(world, *body, &def);
        int32_t made = keep(body, clt_body_create(world, &def, x, y, turn));
        if (made > 0) give_parts(from, made);
        return made;
    }
    switch (choice) {
    case 2: return clt_body_remove(world, *body);
    case 3: return give_parts(from, *body);
    case 4: return clt_body_place(world, *body, x, y, turn);
    case 5: return clt_body_glide(world, *body, x, y, turn);
    case 6: return clt_body_set_velocity(world, *body, x, y, turn);
    case 7: return clt_body_set_velocity(world, *body, x / 50, y / 50, 0);
    case 8: return clt_body_apply_force(world, *body, x / 50, y / 50, turn);
    case 9: return clt_body_apply_impulse(world, *body, x, y, turn, number(from, -9, 9));
    case 10: return clt_world_explode(world, x, y, number(from, 0, 200), number(from, -9, 9), -1);
    default: return clt_body_set_asleep(world, *body, draw(from, 2));
    }
}

static int32_t call_on_joint(caller *from, clt_handle *joint) {
    int choice = *joint ? draw(from, 3) : 0;
    if (choice == 2) return clt_joint_remove(from->world, *joint);
    clt_joint_def def = joint_def(from);
    return choice ? clt_joint_configure(from->world, *joint, &def) : keep(joint, clt_joint_create(from->world, &def));
}

static int32_t advance(caller *from) {
    if (from->world->paused && draw(from, 2)) clt_world_measure_forces(from->world);
    if (from->world->paused) return clt_world_solve(from->world);
    double ticks = rarely(from, 1, 0, CLT_MAX_STEP);
    if (draw(from, 2)) return clt_world_collide(from->world, ticks);
    clt_status status = clt_world_step(from->world, ticks);
    for (int more = status ? 0 : draw(from, 6); more > 0; more--) clt_world_step(from->world, ticks);
    return status;
}

static int32_t overrule(caller *from) {
    clt_verdict verdicts[CAST];
    int32_t count = clt_world_foresee(from->world, rarely(from, 1, 0, CLT_MAX_STEP), verdicts, CAST);
    if (count < 0) return count;
    if (count > CAST) count = CAST;
    for (int32_t i = 0; i < count; i++) verdicts[i].collides = draw(from, 2);
    if (count > 0) verdicts[0].slot_a = rarely(from, verdicts[0].slot_a, 0, CAST);
    return clt_world_overrule(from->world, verdicts, count);
}

// How far a ray gets among the bodies of one part, by trying them all.
static double brute_ray(const clt_world *world, clt_xy start, clt_xy end) {
    double nearest = INFINITY;
    for (int32_t slot = 0; slot < world->bodies.count; slot++) {
        int32_t index = world->bodies.at[slot].first_shape;
        if (index < 0 || world->flags.at[slot] & (BODY_COMPOUND | BODY_GLIDING)) continue;
        const clt_shape *shape = &world->shapes.at[index];
        const clt_body_motion *now = &world->motions.at[slot];
        clt_xy core[MOST_POINTS];
        double radius = clt_exact_core(world, shape, core);
        for (int i = 0; i < shape->count; i++)
            core[i] = clt_xy_add((clt_xy){now->x, now->y},
                                 clt_xy_rotate(core[i], (clt_xy){cos(now->angle), sin(now->angle)}));
        double out[7];
        if (clt_query_raycast(&core->x, shape->count, radius, start.x, start.y, end.x, end.y, out) == CLT_QUERY_HIT &&
            out[0] > 1e-6)
            nearest = fmin(nearest, out[0]);
    }
    return nearest;
}

static int32_t query_or_move(caller *from) {
    clt_world *world = from->world;
    clt_handle body = from->bodies[draw(from, CAST)];
    clt_xy ends[2];
    for (int i = 0; i < 2; i++) {
        ends[i].x = number(from, -120.3, 120);
        ends[i].y = number(from, -120.7, 160);
    }
    int choice = draw(from, 5);
    if (choice == 0) return clt_body_sweep(world, body, ends[0].x, ends[0].y, NULL);
    if (choice == 1) {
        int32_t count = clt_world_raycast(world, ends[0].x, ends[0].y, ends[1].x, ends[1].y, NULL);
        double distance = count > 0 ? clt_world_hits(world)->distance : INFINITY;
        if (!from->is_wild && distance > brute_ray(world, ends[0], ends[1]) + 1e-6) from->fault = "a ray missed a body";
        return count;
    }
    for (int i = 0; i < CAST; i++) {
        int32_t slot = find_body(world, from->bodies[i]);
        if (choice > 2 && slot >= 0 && world->flags.at[slot] & BODY_KINEMATIC) body = from->bodies[i];
    }
    clt_move_options options = clt_move_options_default();
    options.up_y = rarely(from, -1, -1, 1);
    options.max_slope = rarely(from, 0.8, 0, 1.57);
    options.step_height = number(from, 0, 12);
    options.snap = rarely(from, 0, 0, 12);
    options.push_mass = number(from, 0, 2);
    options.mass = options.push_mass;
    return clt_character_move(world, body, ends[0].x / 4, ends[0].y, &options, &(clt_move_result){0});
}

// Adds particles to a liquid, in a block or on one point.
static int32_t pour(caller *from, int32_t liquid) {
    int32_t first = clt_liquid_count(from->world, liquid);
    int32_t more = draw(from, 24) - 2;
    clt_status status = clt_liquid_resize(from->world, liquid, first + more < MOST_PARTICLES ? first + more : 9);
    if (status) return status;
    double corner[4];
    for (int i = 0; i < 4; i++) corner[i] = i < 2 ? number(from, -120, 120) : rarely(from, 0, -70, 70);
    double apart = number(from, 0, 8);
    double strain = rarely(from, draw(from, 2) ? 0 : CLT_JUST_FILLED, -2, 2);
    clt_particle *particles = clt_liquid_particles(from->world, liquid);
    for (int32_t i = first, column = 0, row = 0; i < clt_liquid_count(from->world, liquid); i++) {
        particles[i] = (clt_particle){
            corner[0] + apart * column, corner[1] + apart * row, corner[2], corner[3], strain, {strain, 0}};
        row += (column = (column + 1) % 5) == 0;
    }
    return CLT_OK;
}

static int32_t fill_outline(caller *from) {
    double outline[2 * MOST_POINTS];
    double points[2 * MOST_PARTICLES];
    int32_t corners = draw(from, MOST_POINTS + 1);
    for (int i = 0; i < 2 * corners; i++) outline[i] = number(from, -40, 40);
    int32_t count = clt_outline_fill(outline, corners, number(from, 2, 12), points, MOST_PARTICLES);
    double part[3 + 2 * 3] = {0};
    for (size_t i = 0; i < sizeof part / sizeof *part; i++)
        part[i] = i == 0 ? rarely(from, 3, 0, 4) : i == 2 ? 0 : number(from, -9, 30);
    return count < 0 ? count : clt_fill_leave_out(points, count < MOST_PARTICLES ? count : MOST_PARTICLES, part, 9);
}

static int32_t call_on_liquid(caller *from) {
    int32_t liquid = draw(from, 3);
    int choice = draw(from, 12);
    if (choice == 0) return clt_liquid_remove(from->world, liquid);
    if (choice == 1) return fill_outline(from);
    if (choice > 2 && clt_liquid_count(from->world, liquid) >= 0) return pour(from, liquid);
    clt_liquid_options options = clt_liquid_options_default();
    options.spacing = rarely(from, 8, 0.5, 40);
    options.density = rarely(from, 0.001, 1e-6, 0.05);
    options.viscosity = draw(from, 2) ? 0 : number(from, 0, 1);
    options.damping = rarely(from, 0.01, 0, 1);
    options.stiffness = rarely(from, 1, 0.25, 16);
    options.mask = rarely(from, -1, 0, 2);
    return clt_liquid_configure(from->world, liquid, &options);
}

static int32_t call_any(caller *from) {
    if (from->has_liquids && draw(from, 5) == 4) return call_on_liquid(from);
    if (draw(from, 6) == 5) return query_or_move(from);
    int choice = draw(from, 24);
    if (choice >= 22) return roll_back(from);
    if (choice == 21) return overrule(from);
    if (choice == 20) return clt_world_reserve(from->world, draw(from, 40) - 2);
    if (choice < 9) return call_on_body(from, &from->bodies[draw(from, CAST)]);
    if (choice < 15) return advance(from);
    if (choice < 17) return call_on_joint(from, &from->joints[draw(from, CAST)]);
    return choice == 17 ? edit_pair(from) : choice == 18 ? configure(from) : replay(from);
}

/// What went wrong, or null. With `kept`, the world is handed over instead of destroyed.
static const char *run_calls(const uint8_t *data, size_t size, clt_world **kept) {
    caller from = {data, data + size, .world = clt_world_create()};
    int manner = draw(&from, 8);
    from.is_wild = manner & 1;
    from.has_liquids = manner >= 6;
    const clt_body_def floor = {.type = CLT_STATIC, .friction = 1, .time_scale = 1, .category = 1, .mask = -1};
    from.bodies[0] = clt_body_create(from.world, &floor, 0, 150, 0);
    clt_body_set_parts(from.world, from.bodies[0], (const double[]){2, 20, 0, -900, 0, 900, 0}, 7);
    while (from.next < from.end && !from.fault) {
        uint32_t before = clt_world_hash(from.world);
        clt_allocation_budget = from.is_wild && draw(&from, 16) == 15 ? draw(&from, 8) : -1;
        int32_t result = call_any(&from);
        clt_allocation_budget = -1;
        // A step that runs out of memory may have woken bodies.
        if (result < 0 && result != CLT_OUT_OF_MEMORY && clt_world_hash(from.world) != before)
            from.fault = "a refused call changed the world";
        if (!from.fault) from.fault = clt_world_fault(from.world);
    }
    forget(&from.history);
    if (kept) *kept = from.world;
    else clt_world_destroy(from.world);
    return from.fault;
}

// Particles near shapes. A shape counts as liquid at rest that fills the far side of its nearest tangent, so pressure
// pushes on it as on any neighbour, and a body is buoyed up by the weight of what it displaces.
#include "liquid/flow.h"

/// A shape adds WALL_DENSITY (1 - d / WALL_REACH)^3 at d spacings, which at half a spacing is what the rest of a
/// lattice would add. Below WALL_KNEE it goes on in a straight line, since steeper would need shorter substeps.
#define WALL_DENSITY 0.68f
#define WALL_KNEE 0.45f
/// The rate at which a particle takes on the speed of a shape beside it, as a share of the speed of sound.
#define WALL_FRICTION 0.004f
/// The shapes that may add to one particle's density.
#define MOST_FELT 4
/// In a stint, no particle gets faster than the fastest particle or solid by more than this share of the speed of
/// sound. That says how far off a shape may matter.
#define SPEEDING 0.25f
/// How much of a particle's stiffness counts in a solid's load.
#define LOAD_SHARE 0.6f

// The distance of a point from a shape, negative inside, and the way out.
CLT_INLINE float separation_from(const clt_convex *shape, clt_vec point, clt_vec *normal) {
    clt_vec nearest = shape->centre;
    *normal = vec(0, -1);
    if (shape->count > 1) {
        int32_t stride = convex_stride(shape->count);
        int32_t edge = 0;
        float highest = -CLT_HUGE;
        for (int32_t i = 0; i < stride; i += 4) {
            const float *at = shape->block + i;
            f4 heights = (point.x - f4_load(at)) * f4_load(at + 2 * stride) +
                         (point.y - f4_load(at + stride)) * f4_load(at + 3 * stride);
            f4 greatest = f4_greatest(heights);
            edge = greatest[0] > highest ? i + __builtin_ctz(i4_bits(heights == greatest) | 8) : edge;
            highest = maxf(highest, greatest[0]);
        }
        edge = edge < shape->count ? edge : shape->count - 1;
        *normal = convex_normal(shape, edge);
        clt_vec start = convex_point(shape, edge);
        clt_vec end = convex_point(shape, convex_next(shape, edge));
        bool is_before = vec_dot(vec_sub(point, start), vec_sub(end, start)) < 0;
        bool is_after = vec_dot(vec_sub(point, end), vec_sub(end, start)) > 0;
        if (!(is_before | is_after) || (highest < 0 && shape->count > 2)) return highest - shape->radius;
        nearest = is_before ? start : end;
    }
    float distance = vec_length(vec_sub(point, nearest));
    if (distance > 1e-6f) *normal = vec_scale(vec_sub(point, nearest), 1 / distance);
    return distance - shape->radius;
}

CLT_STAGE static void measure(const clt_flow *flow, clt_touch *touch) {
    clt_convex shape = convex_of(flow->world, &flow->world->shapes.at[touch->shape]);
    clt_vec turn = flow->solids[touch->solid].turn;
    clt_vec normal;
    touch->separation = separation_from(&shape, vec_unturn(touch->arm, turn), &normal);
    touch->normal = vec_turn(normal, turn);
    int32_t slot = flow->solids[touch->solid].slot;
    touch->is_open = flow->world->flags.at[slot] & BODY_ONE_WAY &&
                     (touch->separation < 0 || vec_dot(touch->normal, flow->world->properties.at[slot].one_way) < 0.3f);
}

// ---- Finding them

typedef struct seeker {
    int32_t solid, shape;
    d2 origin;
    f4 motion;
    clt_box box; ///< Around the origin: where a particle must be.
    float slack; ///< px
} seeker;

CLT_STAGE static bool try_particles(clt_flow *flow, const seeker *from, int32_t first, int32_t end) {
    clt_world *world = flow->world;
    if (!RESERVE_MORE(world->touches, end - first)) return false;
    for (int32_t rank = first; rank < end; rank++) {
        int32_t next = flow->first_touches[rank];
        f4 arm = f4_narrow_two(*(const d2 *)&world->particles.at[flow->particle_of[rank]].x - from->origin);
        if (!box_holds(from->box, box_shift(arm)) || !(flow->solids[from->solid].meets >> flow->kind_of[rank] & 1))
            continue;
        // Two rows of cells may share a part of the table.
        if (next >= 0 && world->touches.at[next].shape == from->shape) continue;
        clt_touch *touch = &world->touches.at[world->touches.count];
        *touch = (clt_touch){.arm = f4_xy(arm), .rank = rank, .solid = from->solid, .shape = from->shape, .next = next};
        measure(flow, touch);
        // A convex shape stays behind its tangent.
        float closing = vec_dot(motion_at(from->motion, touch->arm), touch->normal);
        if (touch->separation > from->slack + maxf(closing, 0) * flow->length) continue;
        flow->solids[from->solid].is_touched = true;
        flow->first_touches[rank] = world->touches.count++;
    }
    return true;
}

static bool find_for_shape(clt_flow *flow, int32_t solid_index, int32_t index) {
    const clt_stand_in *solid = &flow->solids[solid_index];
    const clt_shape *shape = &flow->world->shapes.at[index];
    seeker from = {.solid = solid_index, .shape = index, .motion = solid->velocity + solid->drift};
    from.origin = position_of(&flow->world->motions.at[solid->slot]) + d2_widen(solid->shift);
    float turning = absf(from.motion[2]) * flow->length;
    from.slack = maxf(WALL_CLEARANCE * flow->most_spacing + flow->speed_limit * flow->length,
                      (WALL_REACH + WALL_CLEARANCE) * flow->most_spacing);
    from.slack += minf(turning * turning, 2) * shape->max_extent;
    from.box = f4_max(shape->box - minf(absf(solid->shift[2]) + turning, 2) * shape->max_extent,
                      f4_all(-shape->max_extent - shape->radius));
    from.box += f4_min(box_shift(from.motion * flow->length), F4_ZERO) - from.slack;

    // The particles are sorted by where they will be, and none is far outside their bounds.
    clt_box box = f4_max(box_place(from.box - 0.5f * flow->top_speed * flow->length, from.origin), flow->bounds);
    f4 limits = box_limits(box);
    if (box[0] > limits[0] || box[1] > limits[1]) return true;
    u4 low = cell_at(flow, d2_widen(box));
    u4 spans = cell_at(flow, d2_widen(limits)) - low + 1;
    if ((float)spans[0] * (float)spans[1] > 0.5f * (float)flow->mask) return try_particles(flow, &from, 0, flow->count);
    for (uint32_t row = 0; row < spans[1]; row++) {
        uint32_t cell = ((low[1] + row) * flow->row_step + low[0]) & flow->mask;
        int32_t first = flow->starts[cell];
        if (cell + spans[0] > flow->mask) {
            if (!try_particles(flow, &from, first, flow->count)) return false;
            first = 0;
        }
        if (!try_particles(flow, &from, first, flow->starts[(cell + spans[0]) & flow->mask])) return false;
    }
    return true;
}

CLT_STAGE bool clt_find_touches(clt_flow *flow) {
    const clt_world *world = flow->world;
    flow->world->touches.count = 0;
    __builtin_memset(flow->first_touches, 0xff, (size_t)flow->count * sizeof *flow->first_touches);
    float fastest = flow->top_speed;
    for (const clt_stand_in *solid = flow->solids; solid < flow->solids + flow->solid_count; solid++) {
        f4 motion = solid->velocity + solid->drift;
        float speed = vec_length(f4_xy(motion)) + absf(motion[2]) * world->bodies.at[solid->slot].max_extent;
        fastest = maxf(fastest, speed);
    }
    flow->speed_limit = minf(fastest + SPEEDING * flow->sound, CLT_MAX_PARTICLE_SPEED);
    // A particle's touches end up in the order of this search reversed, so those of walls come first.
    for (int is_wall = 0; is_wall < 2; is_wall++) {
        for (int32_t i = 0; i < flow->solid_count; i++) {
            const clt_stand_in *solid = &flow->solids[i];
            bool is_still = !i4_bits(solid->drift != 0) && !(world->flags.at[solid->slot] & BODY_DYNAMIC);
            if (is_still != is_wall) continue;
            FOR_SHAPES(world, &world->bodies.at[solid->slot], index) {
                if (!world->shapes.at[index].is_sensor && !find_for_shape(flow, i, index)) return false;
            }
        }
    }
    return true;
}

// ---- In each substep

// A touch that is far off keeps its tangent, which the shape is still behind.
CLT_STAGE void clt_measure_touches(clt_flow *flow, bool are_new) {
    const clt_world *world = flow->world;
    uint8_t *is_touched = flow->is_touched;
    int32_t count = 0;
    float h = flow->h;
    float near = maxf(WALL_REACH * flow->most_spacing, WALL_CLEARANCE * flow->most_spacing + flow->speed_limit * h);
    for (clt_touch *touch = world->touches.at, *end = touch + world->touches.count; touch < end; touch++) {
        const clt_stand_in *solid = &flow->solids[touch->solid];
        f4 motion = solid->velocity + solid->drift;
        float advance = vec_dot(motion_at(motion, touch->arm), touch->normal) * h;
        if (!are_new) {
            clt_vec velocity = velocity_of(flow, touch->rank);
            touch->arm = vec_step(touch->arm, vec_sub(velocity, f4_xy(motion)), h);
            touch->separation += vec_dot(velocity, touch->normal) * h - advance;
        }
        if (touch->separation > near + maxf(advance, 0) + absf(motion[2]) * (4 * near * h)) continue;
        if (!are_new) measure(flow, touch);
        flow->touched[count] = touch->rank;
        count += !is_touched[touch->rank];
        is_touched[touch->rank] = true;
    }
    flow->touched_count = count;
    while (count > 0) is_touched[flow->touched[--count]] = false;
}

// Lists the nearest touches within reach, nearest first. Returns how many.
CLT_INLINE int list_felt(const clt_flow *flow, int32_t rank, float reach, clt_touch **felt) {
    int count = 0;
    FOR_TOUCHES(flow, rank, touch) {
        touch->slope = 0;
        if (touch->separation >= reach || touch->is_open) continue;
        int at = count;
        for (; at > 0 && felt[at - 1]->separation > touch->separation; at--) felt[at] = felt[at - 1];
        felt[at] = touch;
        count += count < MOST_FELT;
    }
    return count;
}

// The share of a shape that is not behind the tangent of a nearer one. So tiles count as one floor, and a corner as
// two.
CLT_INLINE float exposure(clt_touch *const *felt, int index, float least) {
    float share = 1;
    for (int i = 0; i < index; i++) {
        float depth = maxf(felt[index]->separation, least) * vec_dot(felt[index]->normal, felt[i]->normal);
        share *= clampf(1 - depth / maxf(felt[i]->separation, least), 0, 1);
    }
    return share;
}

// The velocity of a shape's surface, as the particle sees it.
CLT_INLINE clt_vec slip_of(const clt_flow *flow, const clt_touch *touch, clt_vec velocity) {
    const clt_stand_in *solid = &flow->solids[touch->solid];
    clt_vec tangent = vec_perp(touch->normal);
    float belt = vec_dot(motion_at(solid->belt, touch->arm), tangent) + solid->belt[3];
    return vec_sub(vec_step(motion_at(solid->velocity + solid->drift, touch->arm), tangent, belt), velocity);
}

CLT_STAGE void clt_weigh_touches(const clt_flow *flow, bool is_whole) {
    for (clt_quad *quad = flow->quads, *end = quad + flow->quad_count; quad < end; quad++) {
        quad->density = quad->own_density;
        if (is_whole)
            quad->density_rate = quad->grain[0] = quad->grain[1] = quad->shear_rates[0] = quad->shear_rates[1] =
                F4_ZERO;
    }
    for (const int32_t *rank = flow->touched; rank < flow->touched + flow->touched_count; rank++) {
        float spacing = kind_of(flow, *rank)->spacing;
        float reach = WALL_REACH * spacing;
        clt_quad *quad = &flow->quads[*rank >> 2];
        clt_touch *felt[MOST_FELT + 1];
        for (int i = 0, count = list_felt(flow, *rank, reach, felt); i < count; i++) {
            clt_touch *touch = felt[i];
            float nearness = 1 - maxf(touch->separation, 0) / reach;
            float curved = minf(nearness, 1 - WALL_KNEE / WALL_REACH);
            float weight = WALL_DENSITY * curved * curved * exposure(felt, i, 0.1f * spacing);
            touch->slope = 3 * weight / reach;
            *lane_of(&quad->density, *rank) += weight * (3 * nearness - 2 * curved);
            if (!is_whole) continue;
            clt_vec way = vec_scale(touch->normal, touch->slope);
            clt_vec slip = slip_of(flow, touch, velocity_of(flow, *rank));
            clt_vec span = vec_scale(touch->normal, maxf(touch->separation, 0));
            *lane_of(&quad->grain[0], *rank) += 0.5f * (way.x * span.x - way.y * span.y);
            *lane_of(&quad->grain[1], *rank) += way.x * span.y;
            *lane_of(&quad->density_rate, *rank) += vec_dot(way, slip);
            *lane_of(&quad->shear_rates[0], *rank) += way.y * slip.y - way.x * slip.x;
            *lane_of(&quad->shear_rates[1], *rank) -= way.x * slip.y + way.y * slip.x;
        }
    }
}

CLT_STAGE void clt_press_touches(const clt_flow *flow) {
    float friction = WALL_FRICTION * flow->sound * flow->h;
    float stiffness = LOAD_SHARE * flow->modulus * flow->h * flow->h;
    for (const int32_t *rank = flow->touched; rank < flow->touched + flow->touched_count; rank++) {
        f4 traits = kind_of(flow, *rank)->traits;
        float pressure = flow->stresses[*rank][2];
        float stretch = stretch_in(flow->stresses[*rank])[3];
        float skew = skew_in(flow->stresses[*rank])[3];
        clt_vec velocity = velocity_of(flow, *rank);
        FOR_TOUCHES(flow, *rank, touch) {
            if (touch->slope == 0) continue;
            clt_vec normal = touch->normal;
            clt_vec stress = vec((pressure - stretch) * normal.x - skew * normal.y,
                                 (pressure + stretch) * normal.y - skew * normal.x);
            clt_vec impulse = vec_step(vec_scale(stress, traits[TRAIT_AREA] * flow->h), slip_of(flow, touch, velocity),
                                       traits[TRAIT_MASS] * friction);
            impulse = vec_scale(impulse, touch->slope);
            velocity = vec_step(velocity, impulse, 1 / traits[TRAIT_MASS]);
            clt_stand_in *solid = &flow->solids[touch->solid];
            float load = stiffness * traits[TRAIT_AREA] * touch->slope * touch->slope;
            solid->impulse -= lever(touch->arm, impulse);
            load_solid(solid, touch->arm, normal, load);
            if (traits[TRAIT_MEMORY] > 0) load_solid(solid, touch->arm, vec_perp(normal), RIGIDITY * load);
        }
        set_velocity(flow, *rank, velocity);
    }
}

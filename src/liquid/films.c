// Films of liquid between a sunken body and a floor. In a gap of a few spacings the particles lie in layers, and a
// whole layer bears a good share of the pressure around it, either way. That would hold a stone off the floor and a
// plank on it. So there a body's lift is brought to what Archimedes gives it, by no more than layers could account for.
// The last layer stays, and passes on the floor's friction.
#include "liquid/flow.h"

/// Spacings. Layers matter less and less between these gaps.
#define THIN 3.0f
#define THICK 5.0f
/// The share of the pressure that layers may bear.
#define LAYERING 0.6f
/// px/tick. The film resists the body's speed as if it had to move this much liquid in a tick, for each px of its
/// width.
#define DRAG 1.0f

/// Spacings. A body on the last layer would roll on it, so over one spacing below this gap it gets the floor's grip.
#define LAST_LAYER 2.0f
/// The coefficient of that grip, which is about that of Matter.js's friction on a slope.
#define GRIP_PER_FRICTION 7.0f
#define MOST_GRIP 0.7f

/// Lanes of the sums over the particles on top of a body, each of which counts for the width that it covers; and how
/// much lies beside or under it.
enum { TOP_WIDTH, TOP_PRESSURE, TOP_DENSITY, ELSEWHERE };

/// Of a shape.
typedef struct bulk {
    float area, width;
} bulk;

CLT_COLD static bulk bulk_of(const clt_convex *shape, clt_vec up) {
    bulk sum = {3.14159265f * shape->radius * shape->radius, 2 * shape->radius};
    for (int32_t i = 0; shape->count > 1 && i < shape->count; i++) {
        clt_vec start = convex_point(shape, i);
        clt_vec edge = vec_sub(convex_point(shape, convex_next(shape, i)), start);
        sum.area += 0.5f * vec_cross(start, edge) + vec_length(edge) * shape->radius;
        sum.width += 0.5f * absf(vec_cross(edge, up));
    }
    return sum;
}

// How much a floor below the shape matters, from 0 to 1. Notes that floor in the film, with its coefficient as the
// grip.
CLT_COLD static float nearness_of_floor(const clt_flow *flow, clt_stand_in *solid, const clt_shape *shape, clt_vec up) {
    clt_world *world = flow->world;
    float spacing = flow->most_spacing;
    clt_convex own = convex_of(world, shape);
    clt_box box = box_place(shape->box - THICK * spacing, position_of(&world->motions.at[solid->slot]));
    int32_t count = clt_find_walls(world, box, 0);
    float most = 0;
    for (const int32_t *index = world->scratch.found; index < world->scratch.found + count; index++) {
        const clt_shape *wall = &world->shapes.at[*index];
        if (wall->is_sensor || world->flags.at[wall->body] & BODY_SENSOR ||
            !filters_allow(world, solid->slot, wall->body))
            continue;
        clt_convex floor = convex_of(world, wall);
        clt_manifold gap;
        clt_collide_shapes(&floor, &own, origin_from(world, wall->body, solid->slot), CLT_HUGE, &gap);
        float nearness =
            minf((THICK - gap.separation / spacing) / (THICK - THIN), 1) * maxf(vec_dot(gap.normal, up), 0);
        if (nearness <= most) continue;
        most = nearness;
        solid->film.floor_velocity = f4_xy(world->bodies.at[wall->body].velocity);
        solid->film.along = vec_perp(gap.normal);
        float friction = minf(world->properties.at[wall->body].friction, world->properties.at[solid->slot].friction);
        bool is_borne = shape->count > 1 && gap.separation > WALL_CLEARANCE * spacing;
        solid->film.grip = is_borne ? clampf(GRIP_PER_FRICTION * friction, 0, MOST_GRIP) *
                                          clampf(LAST_LAYER - gap.separation / spacing, 0, 1)
                                    : 0;
    }
    return most;
}

CLT_COLD static void find_film(const clt_flow *flow, clt_stand_in *solid, f4 top, clt_vec up) {
    const clt_world *world = flow->world;
    const clt_shape *shape = &world->shapes.at[world->bodies.at[solid->slot].first_shape];
    // What a compound displaces is unknown, since it may hold air.
    if (shape->next >= 0) return;
    // A lid is dry underneath.
    if (top[ELSEWHERE] == 0 && !(vec_dot(f4_xy(solid->seepage), up) > 0)) return;
    clt_convex convex = convex_of(world, shape);
    bulk body = bulk_of(&convex, up);
    f4 mean = top / top[TOP_WIDTH];
    float cover = minf(4 * top[TOP_WIDTH] / body.width - 2, 1);
    if (!(cover > 0)) return;
    float nearness = nearness_of_floor(flow, solid, shape, up);
    solid->film.lift = mean[TOP_DENSITY] * body.area * vec_length(flow->gravity);
    float weight = -vec_dot(f4_xy(solid->acceleration), up) * inverse_or_zero(solid->inverse_mass);
    solid->film.grip *= maxf(weight - solid->film.lift, 0);
    solid->film.drag = mean[TOP_DENSITY] * body.width * DRAG;
    solid->film.most = LAYERING * cover * nearness * (mean[TOP_PRESSURE] * body.width + solid->film.lift);
}

CLT_STAGE bool clt_find_films(const clt_flow *flow) {
    clt_world *world = flow->world;
    size_t mark = world->arena.used;
    f4 *tops = TAKE(world, f4, flow->solid_count);
    if (!tops) return false;
    __builtin_memset(tops, 0, (size_t)flow->solid_count * sizeof *tops);
    clt_vec up = vec_neg(vec_unit(flow->gravity));
    for (const int32_t *rank = flow->touched; rank < flow->touched + flow->touched_count; rank++) {
        const clt_kind *kind = kind_of(flow, *rank);
        float area = kind->traits[TRAIT_AREA];
        f4 own = {1, flow->stresses[*rank][2], kind->traits[TRAIT_MASS] / area, 0};
        FOR_TOUCHES(flow, *rank, touch) {
            float facing = vec_dot(touch->normal, up);
            tops[touch->solid] += (own * maxf(facing, 0) + (f4){0, 0, 0, facing < 0.5f}) * (area * touch->slope);
        }
    }
    for (int32_t i = 0; i < flow->solid_count; i++) {
        if (is_movable(&flow->solids[i]) && tops[i][TOP_WIDTH] > 0) find_film(flow, &flow->solids[i], tops[i], up);
    }
    clt_arena_release(&world->arena, mark);
    return true;
}

CLT_STAGE void clt_even_out_film(const clt_flow *flow, clt_stand_in *solid) {
    clt_vec up = vec_neg(vec_unit(flow->gravity));
    const clt_film *film = &solid->film;
    clt_vec velocity = vec_sub(f4_xy(solid->velocity + solid->drift), film->floor_velocity);
    float lift = vec_dot(f4_xy(solid->impulse / flow->h + solid->seepage), up);
    float lack = clampf(film->lift - film->drag * vec_dot(velocity, up) - lift, -film->most, film->most);
    solid->impulse += (f4){up.x, up.y, 0, 0} * (lack * flow->h);
    clt_vec momentum =
        vec_scale(vec_step(velocity, f4_xy(solid->acceleration), flow->h), inverse_or_zero(solid->inverse_mass));
    float slip = vec_dot(vec_add(momentum, f4_xy(solid->impulse)), film->along);
    solid->impulse -=
        (f4){film->along.x, film->along.y, 0, 0} * clampf(slip, -film->grip * flow->h, film->grip * flow->h);
}

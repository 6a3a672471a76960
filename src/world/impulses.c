// Blows that a host deals: to one body, or to all that are near an explosion.
#include "world/world.h"

static const clt_range RANGES[] = {{-CLT_MAX_COORDINATE, CLT_MAX_COORDINATE},
                                   {-CLT_MAX_COORDINATE, CLT_MAX_COORDINATE},
                                   {-CLT_MAX_COORDINATE, CLT_MAX_COORDINATE},
                                   {-CLT_MAX_COORDINATE, CLT_MAX_COORDINATE}};

// The arm is from the body's centre.
CLT_COLD static clt_status strike_at(clt_world *world, int32_t slot, d2 arm, d2 impulse) {
    const clt_body_motion *now = &world->motions.at[slot];
    const clt_body_properties *properties = &world->properties.at[slot];
    double spin = now->spin + (arm[0] * impulse[1] - arm[1] * impulse[0]) * properties->inverse_inertia;
    return clt_body_set_velocity(world, make_handle(slot, properties->generation),
                                 now->vx + impulse[0] * properties->inverse_mass,
                                 now->vy + impulse[1] * properties->inverse_mass, spin);
}

CLT_COLD clt_status clt_body_apply_impulse(clt_world *world, clt_handle body, double x, double y, double impulse_x,
                                           double impulse_y) {
    int32_t slot = find_body(world, body);
    if (slot < 0) return CLT_STALE_HANDLE;
    clt_status status = clt_check_ranges((const double[]){x, y, impulse_x, impulse_y}, RANGES, 4);
    if (status || !(world->flags.at[slot] & BODY_DYNAMIC)) return status;
    return strike_at(world, slot, (d2){x, y} - position_of(&world->motions.at[slot]), (d2){impulse_x, impulse_y});
}

CLT_COLD clt_status clt_body_velocity_at(clt_world *world, clt_handle body, double x, double y, double *velocity) {
    int32_t slot = find_body(world, body);
    if (slot < 0 || !velocity) return CLT_STALE_HANDLE;
    clt_status status = clt_check_ranges((const double[]){x, y}, RANGES, 2);
    if (status) return status;
    const clt_body_motion *now = &world->motions.at[slot];
    velocity[0] = now->vx - now->spin * (y - now->y);
    velocity[1] = now->vy + now->spin * (x - now->x);
    return CLT_OK;
}

// From the body's nearest shape to a point, which is given from its centre. Sensors count if it has nothing else.
CLT_COLD static clt_manifold nearest_shape(const clt_world *world, int32_t slot, clt_vec point) {
    clt_manifold nearest[2] = {{.separation = CLT_HUGE}, {.separation = CLT_HUGE}};
    FOR_SHAPES(world, &world->bodies.at[slot], index) {
        const clt_shape *shape = &world->shapes.at[index];
        clt_convex convex = convex_of(world, shape);
        clt_manifold each;
        clt_collide_shapes(&convex, &(clt_convex){NULL, 1, 0, point}, vec(0, 0), CLT_HUGE, &each);
        if (each.separation < nearest[shape->is_sensor].separation) nearest[shape->is_sensor] = each;
    }
    return nearest[nearest[0].separation == CLT_HUGE];
}

CLT_COLD int32_t clt_world_explode(clt_world *world, double x, double y, double radius, double impulse, int32_t mask) {
    if (!world) return CLT_STALE_HANDLE;
    clt_status status = clt_check_ranges((const double[]){x, y, radius, impulse}, RANGES, 4);
    if (status || radius < 0) return status ? status : CLT_OUT_OF_RANGE;
    int32_t struck = 0;
    for (int32_t slot = 0; slot < world->bodies.count; slot++) {
        if (!(world->flags.at[slot] & BODY_DYNAMIC) || !(world->properties.at[slot].category & (uint32_t)mask))
            continue;
        clt_vec blast = f4_xy(f4_narrow_two((d2){x, y} - position_of(&world->motions.at[slot])));
        clt_manifold nearest = nearest_shape(world, slot, blast);
        float distance = maxf(nearest.separation, 0);
        if (distance >= radius) continue;
        // From inside, it pushes the centre away.
        clt_vec way = vec_neg(distance > 0 ? nearest.normal : vec_unit(blast));
        double size = impulse * (1 - distance / radius);
        // The blow's line runs through the blast, so that serves as its point.
        struck += strike_at(world, slot, (d2){blast.x, blast.y}, (d2){way.x, way.y} * size) == CLT_OK;
    }
    return struck;
}

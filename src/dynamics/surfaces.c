// What makes a surface more than its convex pieces: seams, one-way sides, and shapes that cannot balance on a point.
#include "dynamics/stages.h"

/// px. A touch this near a corner is with that corner, and a shape this near the corner is joined to it.
#define AT_CORNER 1.5f
#define JOINED 0.5f
/// px. How far out along the normal a neighbour is looked for.
#define PROBE 4.0f
/// Rolling resistance, as a share of the radius: the braking of Matter.js's many-sided circles.
#define ROLLING_RESISTANCE 0.04f
/// Radians. Within the first of straight up a circle is on the crown of its support, and within the second, balanced.
#define CROWN 0.06f
#define BALANCED 1e-4f
#define TILT 0.1f
#define CORNER_TILT 0.01f

/// A place on a shape's surface, relative to its body at the start of the step.
typedef struct spot {
    int32_t shape;
    /// The shape that touches it there.
    int32_t visitor;
    clt_vec point, outward;
} spot;

/// From a point to a surface, and the direction from that surface to the point.
typedef struct nearness {
    float gap;
    clt_vec normal;
} nearness;

// From a point near the spot's body to another shape; a huge gap if that is no part of the same solid surface.
CLT_COLD static nearness near_neighbour(const clt_world *world, const spot *at, int32_t index, clt_vec point) {
    const nearness far = {CLT_HUGE, {0, 0}};
    const clt_shape *neighbour = &world->shapes.at[index];
    int32_t slot = world->shapes.at[at->shape].body;
    if (index == at->shape || neighbour->is_sensor || world->flags.at[neighbour->body] & BODY_SENSOR) return far;
    point = vec_add(point, origin_from(world, slot, neighbour->body));
    if (!box_overlaps(neighbour->box, box_shift((f4){point.x, point.y, 0, 0}) - 2 * PROBE)) return far;
    if (!clt_bodies_may_collide(world, neighbour->body, world->shapes.at[at->visitor].body)) return far;
    if (world->flags.at[neighbour->body] & ~world->flags.at[slot] & BODY_ONE_WAY) return far;
    clt_convex convex = convex_of(world, neighbour);
    clt_manifold manifold;
    clt_collide_shapes(&convex, &(clt_convex){NULL, 1, 0, point}, vec(0, 0), 0, &manifold);
    return (nearness){manifold.separation, manifold.normal};
}

// Of the shapes that are joined to the spot, the nearest to the point `distance` out from it.
CLT_COLD static nearness nearest_neighbour(clt_world *world, const spot *at, float distance) {
    int32_t slot = world->shapes.at[at->shape].body;
    const clt_body_motion *now = &world->motions.at[slot];
    int32_t count = 0;
    if (world->flags.at[slot] & BODY_DYNAMIC) {
        FOR_SHAPES(world, &world->bodies.at[slot], index) world->found.at[count++] = index;
    } else {
        count = clt_find_walls(
            world, box_place(box_shift((f4){at->point.x, at->point.y, 0, 0}) - JOINED, position_of(now)), 0);
    }
    nearness nearest = {CLT_HUGE, {0, 0}};
    for (int32_t i = 0; i < count; i++) {
        if (near_neighbour(world, at, world->found.at[i], at->point).gap > JOINED) continue;
        nearness each = near_neighbour(world, at, world->found.at[i], vec_step(at->point, at->outward, distance));
        if (each.gap < nearest.gap) nearest = each;
    }
    return nearest;
}

// Moves the spot to the shape's corner, if that is where all of the touch is.
CLT_COLD static bool snap_to_corner(const clt_convex *shape, spot *at, clt_vec second_point) {
    if (vec_length(vec_sub(at->point, second_point)) > AT_CORNER) return false;
    float least = AT_CORNER;
    clt_vec touch = at->point;
    for (int32_t i = 0; shape->count > 1 && i < shape->count; i++) {
        clt_vec corner = vec_step(convex_point(shape, i), at->outward, shape->radius);
        float distance = vec_length(vec_sub(corner, touch));
        if (distance >= least) continue;
        least = distance;
        at->point = corner;
    }
    return least < AT_CORNER;
}

// A corner is covered, for a given normal, when a joined shape is nearer to a visitor coming down that normal.
CLT_COLD bool clt_is_seam(clt_world *world, const clt_contact *contact, clt_sweep *sweep) {
    clt_manifold *manifold = &sweep->manifold;
    // A point that is far from touching says nothing of where the touch is.
    float rise = manifold->count == 2 ? manifold->gaps[1] - manifold->gaps[0] : CLT_HUGE;
    int first = rise < -AT_CORNER;
    int last = rise <= AT_CORNER;
    for (int side = 0; side < 2; side++) {
        uint32_t flags = world->flags.at[side ? contact->body_b : contact->body_a];
        if ((flags & (BODY_DYNAMIC | BODY_COMPOUND)) == BODY_DYNAMIC) continue;
        const clt_mover *own = side ? &sweep->b : &sweep->a;
        clt_vec origin =
            side ? vec(0, 0) : vec_step(sweep->origin_a, f4_xy(sweep->a.travel - sweep->b.travel), sweep->time);
        clt_vec turn = turn_of(own->travel[2] * sweep->time);
        spot at = {side ? contact->shape_b : contact->shape_a, side ? contact->shape_a : contact->shape_b,
                   vec_unturn(vec_sub(manifold->points[first], origin), turn),
                   vec_unturn(side ? vec_neg(manifold->normal) : manifold->normal, turn)};
        clt_vec second = vec_unturn(vec_sub(manifold->points[last], origin), turn);
        // A body that was placed may be deep enough to meet the covered side of the next tile, and not only its corner.
        clt_vec on_surface =
            vec_step(vec_scale(vec_add(at.point, second), 0.5f), at.outward, -0.5f * manifold->separation);
        if (!snap_to_corner(&own->shape, &at, second)) {
            if (!(world->flags.at[world->shapes.at[at.visitor].body] & BODY_PLACED)) continue;
            at.point = on_surface;
        }
        float distance = clampf(0.9f * world->shapes.at[at.visitor].inner, 0.5f, PROBE);
        nearness neighbour = nearest_neighbour(world, &at, distance);
        if (neighbour.gap < distance * 0.995f) return true;
        // So nearly in line that distances cannot tell: the neighbour's normal is the surface's.
        if (neighbour.gap < distance + 1e-3f && manifold->count == 1 && vec_dot(neighbour.normal, at.outward) > 0.99f) {
            clt_vec normal = vec_scale(vec_turn(neighbour.normal, turn), side ? -1 : 1);
            const clt_mover *visitor = side ? &sweep->a : &sweep->b;
            manifold->points[0] = vec_step(manifold->points[0], vec_sub(normal, manifold->normal),
                                           side ? visitor->shape.radius : -visitor->shape.radius);
            manifold->normal = normal;
        }
    }
    return false;
}

CLT_COLD bool clt_passes_one_way(const clt_world *world, int32_t body_a, int32_t body_b, const clt_manifold *manifold) {
    for (int side = 0; side < 2; side++) {
        int32_t slot = side ? body_b : body_a;
        if (!(world->flags.at[slot] & BODY_ONE_WAY)) continue;
        float facing = vec_dot(manifold->normal, world->traits.at[slot].one_way) * (side ? -1.0f : 1.0f);
        if (facing < 0.3f || manifold->separation < -2) return true;
    }
    return false;
}

// Leans the normal off a point on which the pair stands still and exactly upright.
CLT_COLD static void tip(clt_world *world, clt_contact *contact, float brink) {
    const clt_body *a = &world->bodies.at[contact->body_a];
    const clt_body *b = &world->bodies.at[contact->body_b];
    clt_touch *touch = touch_of(world, contact);
    clt_vec tangent = vec_perp(touch->normal);
    if (absf(vec_dot(f4_xy(b->velocity - a->velocity), tangent)) > 0.1f || touch->friction == 0) return;
    float way = brink != 0 ? brink : (float)(clt_pair_hash(contact->shape_a, contact->shape_b) & 2) - 1;
    touch->normal = vec_unit(vec_step(touch->normal, tangent, way * TILT));
    // The point moves round the circle with the normal; otherwise friction would hold the circle still.
    const clt_shape *shape_b = &world->shapes.at[contact->shape_b];
    float radius = shape_b->count == 1 ? -shape_b->radius : world->shapes.at[contact->shape_a].radius;
    touch->points[0].arm = vec_step(touch->points[0].arm, tangent, way * TILT * radius);
}

CLT_COLD void clt_tip_corner(const clt_world *world, clt_touch *touch) {
    const clt_settings *settings = &world->head.settings;
    float rise = touch->points[1].gap - touch->points[0].gap;
    clt_vec *arm = &touch->points[rise < 0].arm;
    clt_vec down = vec((float)settings->gravity_x, (float)settings->gravity_y);
    float length = vec_length(*arm);
    bool is_upright = absf(vec_cross(*arm, down)) < BALANCED * length * vec_length(down);
    if (absf(rise) > AT_CORNER && is_upright && absf(vec_cross(*arm, touch->normal)) < BALANCED * length) {
        *arm = vec_step(*arm, vec_perp(touch->normal), CORNER_TILT * length);
    }
}

// Matter.js's circle of this radius is a polygon with level top and bottom, so such circles stack.
CLT_COLD static bool stacks(const clt_world *world, const clt_shape *circle) {
    int sides = (int)__builtin_ceilf(clampf(circle->radius, 10, 25));
    return world->flags.at[circle->body] & BODY_DYNAMIC && (sides + 1) % 4 < 2;
}

CLT_STAGE void clt_shape_rolling(clt_world *world, clt_contact *contact, float brink) {
    const clt_shape *a = &world->shapes.at[contact->shape_a];
    const clt_shape *b = &world->shapes.at[contact->shape_b];
    const clt_settings *settings = &world->head.settings;
    clt_touch *touch = touch_of(world, contact);
    bool two_circles = a->count == 1 && b->count == 1;
    contact->flags &= ~CONTACT_TIPPING;
    touch->rolling_arm = 0;
    if (settings->coulomb) return;
    if (two_circles || brink != 0) {
        clt_vec down = vec_unit(vec((float)settings->gravity_x, (float)settings->gravity_y));
        float lean = down.x || down.y ? absf(vec_cross(touch->normal, down)) : 1;
        bool exposed = brink != 0 || (lean < CROWN && !(stacks(world, a) && stacks(world, b)));
        if (lean < BALANCED && brink != 0) {
            // The end of one tile is no brink if the next begins there.
            bool on_a = a->count > 1;
            spot at = {on_a ? contact->shape_a : contact->shape_b, on_a ? contact->shape_b : contact->shape_a,
                       on_a ? vec_sub(touch->points[0].arm, touch->origin_a) : touch->points[0].arm, touch->normal};
            exposed = nearest_neighbour(world, &at, 0).gap > JOINED;
        }
        if (exposed) {
            contact->flags |= CONTACT_TIPPING;
            if (lean < BALANCED) tip(world, contact, brink);
            return;
        }
    }
    float radius = two_circles ? minf(a->radius, b->radius) : a->count == 1 ? a->radius : b->radius;
    if (touch->friction > 0) touch->rolling_arm = ROLLING_RESISTANCE * radius;
}

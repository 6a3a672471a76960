// Ghost collisions: a body that slides along tiles, or along the parts of a compound, must not catch on their seams.
#include "contacts/contacts.h"

/// px. A contact this near a corner is with that corner, and a shape this near the corner is joined to it.
#define AT_CORNER 1.5f
#define JOINED 0.5f
/// px. A loaded contact this deep is no ghost.
#define PRESSED 0.5f
/// px. How far out along the normal a neighbour is looked for.
#define PROBE 4.0f

/// A place on a shape's surface, relative to its body at the start of the step.
typedef struct spot {
    int32_t shape;
    /// The shape that touches it there.
    int32_t visitor;
    clt_vec point, outward;
} spot;

/// From a point to a surface, and the direction from that surface to the point.
typedef struct nearness {
    float separation;
    clt_vec normal;
} nearness;

// From a point near the spot's body to another shape; a huge separation if that is no part of the same solid surface.
CLT_COLD static nearness near_neighbour(const clt_world *world, const spot *at, int32_t index, clt_vec point) {
    const nearness far = {CLT_HUGE, {0, 0}};
    const clt_shape *neighbour = &world->shapes.at[index];
    int32_t slot = world->shapes.at[at->shape].body;
    if (index == at->shape || neighbour->is_sensor || world->flags.at[neighbour->body] & BODY_SENSOR) return far;
    point = vec_add(point, origin_from(world, slot, neighbour->body));
    if (!box_overlaps(neighbour->box, box_shift((f4){point.x, point.y, 0, 0}) - 2 * PROBE)) return far;
    if (!clt_bodies_may_collide(world, neighbour->body, world->shapes.at[at->visitor].body)) return far;
    if (world->flags.at[neighbour->body] & ~world->flags.at[slot] & BODY_ONE_WAY &&
        !clt_is_above(world, at->visitor, index))
        return far;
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
        FOR_SHAPES(world, &world->bodies.at[slot], index) world->scratch.found[count++] = index;
    } else {
        count = clt_find_walls(
            world, box_place(box_shift((f4){at->point.x, at->point.y, 0, 0}) - JOINED, position_of(now)), 0);
    }
    nearness nearest = {CLT_HUGE, {0, 0}};
    for (int32_t i = 0; i < count; i++) {
        if (near_neighbour(world, at, world->scratch.found[i], at->point).separation > JOINED) continue;
        nearness each = near_neighbour(world, at, world->scratch.found[i], vec_step(at->point, at->outward, distance));
        if (each.separation < nearest.separation) nearest = each;
    }
    return nearest;
}

// Moves the spot to the shape's corner, if that is where all of the contact is.
CLT_COLD static bool snap_to_corner(const clt_convex *shape, spot *at, clt_vec second_point) {
    if (vec_length(vec_sub(at->point, second_point)) > AT_CORNER) return false;
    float least = AT_CORNER;
    clt_vec start = at->point;
    for (int32_t i = 0; shape->count > 1 && i < shape->count; i++) {
        clt_vec corner = vec_step(convex_point(shape, i), at->outward, shape->radius);
        float distance = vec_length(vec_sub(corner, start));
        if (distance >= least) continue;
        least = distance;
        at->point = corner;
    }
    return least < AT_CORNER;
}

// A corner is covered, for a given normal, when a joined shape is nearer to a visitor coming down that normal.
CLT_COLD bool clt_is_seam(clt_world *world, const clt_contact *contact, clt_sweep *sweep) {
    clt_manifold *manifold = &sweep->manifold;
    // A sharp body that is pressed into the crack between a floor and a wall must not lose either.
    const clt_contact_point *held = manifold_of(world, contact)->points;
    if (contact->count > 0 && held[0].force + held[1].force > 0 && manifold->separation < -PRESSED) return false;
    // A point that is far from touching says nothing of where the contact is.
    float rise = manifold->count == 2 ? manifold->separations[1] - manifold->separations[0] : CLT_HUGE;
    int first = rise < -AT_CORNER;
    int last = rise <= AT_CORNER;
    for (int side = 0; side < 2; side++) {
        uint32_t flags = world->flags.at[side ? contact->body_b : contact->body_a];
        if ((flags & (BODY_DYNAMIC | BODY_COMPOUND)) == BODY_DYNAMIC) continue;
        const clt_mover *own = side ? &sweep->b : &sweep->a;
        clt_vec origin =
            side ? vec(0, 0)
                 : vec_step(sweep->origin_a, f4_xy(sweep->a.displacement - sweep->b.displacement), sweep->time);
        clt_vec turn = turn_of(own->displacement[2] * sweep->time);
        spot at = {side ? contact->shape_b : contact->shape_a, side ? contact->shape_a : contact->shape_b,
                   vec_unturn(vec_sub(manifold->points[first], origin), turn),
                   vec_unturn(side ? vec_neg(manifold->normal) : manifold->normal, turn)};
        clt_vec second = vec_unturn(vec_sub(manifold->points[last], origin), turn);
        // A body that was placed may be deep enough to meet the covered side of the next tile, and not only its corner.
        clt_vec on_surface =
            vec_step(vec_scale(vec_add(at.point, second), 0.5f), at.outward, -0.5f * manifold->separation);
        if (!snap_to_corner(&own->shape, &at, second)) {
            if (!(world->flags.at[world->shapes.at[at.visitor].body] & BODY_TELEPORTED)) continue;
            at.point = on_surface;
        }
        float distance = clampf(0.9f * world->shapes.at[at.visitor].min_extent, 0.5f, PROBE);
        nearness neighbour = nearest_neighbour(world, &at, distance);
        if (neighbour.separation < distance * 0.995f) return true;
        // So nearly in line that distances cannot tell: the neighbour's normal is the surface's.
        if (neighbour.separation < distance + 1e-3f && manifold->count == 1 &&
            vec_dot(neighbour.normal, at.outward) > 0.99f) {
            clt_vec normal = vec_scale(vec_turn(neighbour.normal, turn), side ? -1 : 1);
            const clt_mover *visitor = side ? &sweep->a : &sweep->b;
            manifold->points[0] = vec_step(manifold->points[0], vec_sub(normal, manifold->normal),
                                           side ? visitor->shape.radius : -visitor->shape.radius);
            manifold->normal = normal;
        }
    }
    return false;
}

CLT_COLD bool clt_is_at_join(clt_world *world, const clt_contact *contact) {
    const clt_contact_manifold *manifold = manifold_of(world, contact);
    bool on_a = world->shapes.at[contact->shape_a].count > 1;
    spot at = {on_a ? contact->shape_a : contact->shape_b, on_a ? contact->shape_b : contact->shape_a,
               on_a ? vec_sub(manifold->points[0].arm, manifold->origin_a) : manifold->points[0].arm, manifold->normal};
    return nearest_neighbour(world, &at, 0).separation <= JOINED;
}

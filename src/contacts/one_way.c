// Bodies that are solid from one side only. Such a body bears a visitor that is above it as a whole, and lets any other
// through. That is judged afresh from where the two are, so a wrong guess about the step to come is not held to.
#include "contacts/contacts.h"

/// A contact as its one-way body sees it.
typedef struct visit {
    const clt_shape *surface, *part;
    float sign;  ///< Turns what leads from A to B into what leads from the surface to the visitor.
    clt_vec up;  ///< The solid side.
    float spare; ///< px of depth that do not count.
} visit;

// How far a shape reaches in a direction, from the origin of the body in `slot`.
CLT_COLD static float reach_of(const clt_world *world, const clt_shape *shape, clt_vec way, int32_t slot) {
    clt_convex convex = convex_of(world, shape);
    float most = vec_dot(convex.centre, way);
    for (int32_t i = 0; convex.count > 1 && i < convex.count; i++)
        most = maxf(most, vec_dot(convex_point(&convex, i), way));
    return most + convex.radius + vec_dot(origin_from(world, shape->body, slot), way);
}

// How the visitor's point at `arm` from B's centre moves over the surface, under the motions of A and B.
static clt_vec relative_at(const visit *at, const clt_sweep *sweep, clt_vec arm, f4 of_a, f4 of_b) {
    return vec_scale(vec_sub(motion_at(of_b, arm), motion_at(of_a, vec_sub(arm, sweep->origin_a))), at->sign);
}

static f4 teleport_of(const clt_world *world, int32_t slot) {
    const float *by = world->properties.at[slot].teleport;
    return world->flags.at[slot] & BODY_TELEPORTED ? (f4){by[0], by[1], by[2], 0} : F4_ZERO;
}

static clt_vec sideways(clt_vec motion, clt_vec up) { return vec_step(motion, up, -vec_dot(motion, up)); }

// Whether a part, moved by `shift`, would have to rise by more than `spare` to be above a shape.
CLT_COLD static bool is_under(const clt_world *world, const visit *at, int32_t part, int32_t shape, clt_vec shift) {
    const clt_shape *shapes = world->shapes.at;
    int32_t slot = shapes[part].body;
    float height =
        reach_of(world, &shapes[shape], at->up, slot) + reach_of(world, &shapes[part], vec_neg(at->up), slot);
    if (height <= at->spare) return false;
    clt_sweep fall = clt_sweep_of(world, shape, part);
    fall.origin_a = vec_step(vec_sub(fall.origin_a, shift), at->up, -height);
    fall.a.displacement = F4_ZERO;
    fall.b.displacement = (f4){at->up.x, at->up.y, 0, 0} * (at->spare - height);
    clt_sweep_look(&fall, 0, 0);
    return clt_sweep_run(&fall, -0.05f, -0.1f) == CLT_SWEEP_HIT;
}

// Lists in `scratch.found` the shapes that may belong to the same surface, around the visitor.
CLT_COLD static int32_t find_surface(clt_world *world, const visit *at, clt_vec shift) {
    int32_t count = 0;
    if (world->flags.at[at->surface->body] & BODY_DYNAMIC) {
        FOR_SHAPES(world, &world->bodies.at[at->surface->body], index) world->scratch.found[count++] = index;
        return count;
    }
    clt_box box = at->part->box;
    FOR_SHAPES(world, &world->bodies.at[at->part->body], index) box = box_union(box, world->shapes.at[index].box);
    box += box_shift((f4){shift.x, shift.y, 0, 0});
    return clt_find_walls(world, box_place(box, position_of(&world->motions.at[at->part->body])), 0);
}

// Whether a lower part of a compound is through the surface, in this piece of it or in another.
CLT_COLD static bool has_part_through(clt_world *world, const visit *at, clt_vec outward, clt_vec shift) {
    int32_t slot = at->part->body;
    clt_vec inward = vec_neg(outward);
    float sole = reach_of(world, at->part, inward, slot);
    float level = reach_of(world, at->surface, outward, slot);
    int32_t count = -1;
    FOR_SHAPES(world, &world->bodies.at[slot], part) {
        const clt_shape *lower = &world->shapes.at[part];
        if (lower->is_sensor || reach_of(world, lower, inward, slot) <= sole + at->spare) continue;
        if (count < 0) count = find_surface(world, at, shift);
        for (int32_t i = 0; i < count; i++) {
            const clt_shape *piece = &world->shapes.at[world->scratch.found[i]];
            bool is_alike = (world->flags.at[piece->body] & (BODY_ONE_WAY | BODY_SENSOR)) == BODY_ONE_WAY &&
                            !piece->is_sensor && vec_dot(world->properties.at[piece->body].one_way, at->up) > 0.9f;
            if (is_alike && reach_of(world, piece, outward, slot) > level - SAME_LEVEL &&
                -reach_of(world, piece, inward, slot) < level + SAME_LEVEL &&
                clt_bodies_may_collide(world, piece->body, slot) &&
                is_under(world, at, part, world->scratch.found[i], shift))
                return true;
        }
    }
    return false;
}

// A corner that meets the next piece level with its top, at a join or at the foot of a slope, seems to meet its end.
// Further on the two overlap widely enough to show the top. False if the visitor is lower than that, or they do not.
CLT_COLD static bool look_past_corner(const clt_world *world, const visit *at, clt_sweep *sweep, float spare) {
    const clt_manifold *met = &sweep->manifold;
    clt_vec origin = vec_step(sweep->origin_a, f4_xy(sweep->a.displacement - sweep->b.displacement), sweep->time);
    float highest = maxf(vec_dot(met->points[0], at->up), vec_dot(met->points[met->count - 1], at->up));
    if (at->sign < 0) highest -= vec_dot(origin, at->up);
    if (highest + reach_of(world, at->part, vec_neg(at->up), at->part->body) > spare) return false;
    clt_sweep_look(sweep, 1, 0);
    return met->count > 0 && at->sign * vec_dot(met->normal, at->up) >= LEAST_FACING;
}

CLT_COLD static bool bears(clt_world *world, const clt_contact *contact, clt_sweep *sweep, int side) {
    const clt_shape *surface = &world->shapes.at[side ? contact->shape_b : contact->shape_a];
    const clt_shape *part = &world->shapes.at[side ? contact->shape_a : contact->shape_b];
    visit at = {surface, part, side ? -1 : 1, world->properties.at[surface->body].one_way,
                minf(FOOTING, part->min_extent)};
    const clt_manifold *met = &sweep->manifold;
    clt_vec arm = met->points[met->count > 1 && met->separations[1] < met->separations[0]];
    clt_vec motion = relative_at(&at, sweep, arm, sweep->a.displacement, sweep->b.displacement);
    f4 teleports[2] = {teleport_of(world, contact->body_a), teleport_of(world, contact->body_b)};
    clt_vec teleport = relative_at(&at, sweep, arm, teleports[0], teleports[1]);
    clt_vec shift = sideways(vec_scale(motion, sweep->time), at.up);

    // A surface that was raised into a visitor catches it. A visitor that was lowered into a surface is inside.
    teleports[!side] = F4_ZERO;
    float raised = -vec_dot(relative_at(&at, sweep, arm, teleports[0], teleports[1]), at.up);
    float lowered = -vec_dot(teleport, at.up) - raised;
    bool is_borne = contact->flags & CONTACT_TOUCHING && lowered <= at.spare;
    at.spare += maxf(raised, 0);

    bool is_past_corner = at.sign * vec_dot(met->normal, at.up) < LEAST_FACING;
    if (is_past_corner && !look_past_corner(world, &at, sweep, at.spare)) return false;
    clt_vec outward = vec_scale(met->normal, at.sign);
    float facing = vec_dot(outward, at.up);
    bool was_passing = contact->flags & CONTACT_PASSING;
    if (was_passing && vec_dot(motion, outward) > 1e-3f) return false;

    // Going sideways into a slope is no way through it. Nor is a blow too small for continuous collision to notice.
    at.spare += maxf(-vec_dot(sideways(vec_add(motion, teleport), at.up), outward), 0) / facing;
    bool is_edited = (world->flags.at[contact->body_a] | world->flags.at[contact->body_b]) & BODY_EDITED;
    float unforeseen = was_passing || is_edited ? 0 : 0.5f * part->min_extent;
    if (!is_borne && !is_past_corner && -met->separation > at.spare * facing + unforeseen) return false;
    return !(world->flags.at[part->body] & BODY_COMPOUND) || !has_part_through(world, &at, outward, shift);
}

CLT_COLD bool clt_passes_one_way(clt_world *world, const clt_contact *contact, clt_sweep *sweep) {
    return (world->flags.at[contact->body_a] & BODY_ONE_WAY && !bears(world, contact, sweep, 0)) ||
           (world->flags.at[contact->body_b] & BODY_ONE_WAY && !bears(world, contact, sweep, 1));
}

CLT_COLD bool clt_is_wholly_above(const clt_world *world, const clt_contact *contact) {
    for (int side = 0; side < 2; side++) {
        const clt_shape *surface = &world->shapes.at[side ? contact->shape_b : contact->shape_a];
        int32_t slot = side ? contact->body_a : contact->body_b;
        if (!(world->flags.at[surface->body] & BODY_ONE_WAY)) continue;
        clt_vec up = world->properties.at[surface->body].one_way;
        float top = reach_of(world, surface, up, slot);
        FOR_SHAPES(world, &world->bodies.at[slot], index) {
            const clt_shape *part = &world->shapes.at[index];
            if (!part->is_sensor && top + reach_of(world, part, vec_neg(up), slot) > minf(FOOTING, part->min_extent))
                return false;
        }
    }
    return true;
}

CLT_COLD bool clt_is_open_side(const clt_world *world, int32_t body_a, int32_t body_b, clt_vec normal) {
    const clt_body_properties *properties = world->properties.at;
    return (world->flags.at[body_a] & BODY_ONE_WAY && vec_dot(normal, properties[body_a].one_way) < LEAST_FACING) ||
           (world->flags.at[body_b] & BODY_ONE_WAY && -vec_dot(normal, properties[body_b].one_way) < LEAST_FACING);
}

CLT_COLD bool clt_is_above(const clt_world *world, int32_t part, int32_t surface) {
    const visit at = {.up = world->properties.at[world->shapes.at[surface].body].one_way,
                      .spare = minf(FOOTING, world->shapes.at[part].min_extent)};
    return !is_under(world, &at, part, surface, vec(0, 0));
}

// Decides which contacts touch in this step, and where.
//
// A pair touches if it does now, or if the predicted displacement brings it together. Only touching pairs reach the
// solver, so each is announced before its first impulse, and a near miss has no effect at all.
#include "contacts/contacts.h"

/// px. A pair starts touching within the first separation and goes on doing so within the second.
#define START_SEPARATION 0.01f
#define KEEP_SEPARATION 0.25f
/// A predicted touch is looked at when the overlap is between these, in px, so that a handler sees a real one.
#define HIT_DEPTH 0.005f
#define HIT_AIM 0.1f
/// px. Displacement that is blocked by more than this hides what lies further on.
#define BLOCKED 1.0f
/// px. A shallower overlap with a sensor counts only if it lasts to the end of the step.
#define SENSOR_DEPTH 0.5f

/// As a share of the smaller shape's min extent: an overlap this deep comes from placing a body, and not from a blow.
#define MADE_INSIDE 0.25f
/// The same: see keep_arms.
#define STEADY_SHIFT 0.04f
/// Contacts between rested bodies take turns to be looked at, each once in this many steps.
#define RESTED_STEPS 8

// Copies the geometry in, and hands each old force to the nearest new point.
CLT_INLINE void store_manifold(clt_contact *contact, clt_contact_manifold *manifold, const clt_manifold *fresh,
                               clt_vec origin_a) {
    clt_contact_point *points = manifold->points;
    float first = points[0].force;
    float second = contact->count > 1 ? points[1].force : 0;
    if (fresh->count == 2) {
        clt_vec span = vec_sub(fresh->points[1], fresh->points[0]);
        float middle = 0.5f * vec_dot(vec_add(fresh->points[0], fresh->points[1]), span);
        float moved =
            (vec_dot(points[0].arm, span) > middle ? first : 0) + (vec_dot(points[1].arm, span) > middle ? second : 0);
        points[0] = (clt_contact_point){fresh->points[0], fresh->separations[0], first + second - moved};
        points[1] = (clt_contact_point){fresh->points[1], fresh->separations[1], moved};
    } else {
        points[0] = (clt_contact_point){fresh->points[0], fresh->separations[0], first + second};
        points[1] = (clt_contact_point){fresh->points[0], 1e9f, 0};
    }
    contact->count = (uint16_t)fresh->count;
    manifold->normal = fresh->normal;
    manifold->origin_a = origin_a;
    contact->time = 0;
}

// Soft contacts let a column lean, and the lean moves its weight further over. So a face that has hardly shifted keeps
// its arms, and takes only the new separations and normal.
CLT_INLINE bool keep_arms(const clt_contact *contact, clt_contact_manifold *manifold, const clt_manifold *fresh,
                          clt_vec origin_a, float min_extent) {
    if (fresh->count + contact->count < 4 || maxf(fresh->separations[0], fresh->separations[1]) > KEEP_SEPARATION)
        return false;
    clt_contact_point *points = manifold->points;
    f4 arms = (f4){points[0].arm.x, points[0].arm.y, points[1].arm.x, points[1].arm.y} - f4_load(&fresh->points[0].x);
    f4 origin = {manifold->origin_a.x - origin_a.x, manifold->origin_a.y - origin_a.y, 0, 0};
    if (i4_bits(f4_max(f4_abs(arms), f4_abs(origin)) > minf(STEADY_SHIFT * min_extent, 1))) return false;
    manifold->normal = fresh->normal;
    points[0].separation = fresh->separations[0];
    points[1].separation = fresh->separations[1];
    return true;
}

// Stores geometry from later in the step, with each separation traced back to its start.
CLT_STAGE static void store_sweep(clt_contact *contact, clt_contact_manifold *manifold, const clt_sweep *sweep) {
    if (contact->count == 0) *manifold = (clt_contact_manifold){.friction = manifold->friction};
    clt_vec origin_a = vec_step(sweep->origin_a, f4_xy(sweep->a.displacement - sweep->b.displacement), sweep->time);
    store_manifold(contact, manifold, &sweep->manifold, origin_a);
    contact->time = sweep->time;
    for (int i = 0; i < contact->count; i++) {
        clt_contact_point *point = &manifold->points[i];
        clt_vec apart = vec_sub(motion_at(sweep->b.displacement, point->arm),
                                motion_at(sweep->a.displacement, vec_sub(point->arm, origin_a)));
        point->separation -= vec_dot(apart, manifold->normal) * sweep->time;
    }
}

// Concentric circles part in a direction that differs from pair to pair, so that a heap of them spreads evenly.
CLT_COLD static clt_vec any_direction(const clt_contact *contact) {
    return turn_of((double)clt_pair_hash(contact->shape_a, contact->shape_b) * 1e-6);
}

// Notes that each body is stopped at `time`, unless it is by far the heavier.
CLT_STAGE static void note_hit(clt_world *world, const clt_contact *contact, float time) {
    clt_body *a = &world->bodies.at[contact->body_a];
    clt_body *b = &world->bodies.at[contact->body_b];
    if (2 * a->inverse_mass > b->inverse_mass) a->first_hit = minf(a->first_hit, time);
    if (2 * b->inverse_mass > a->inverse_mass) b->first_hit = minf(b->first_hit, time);
}

CLT_COLD static void wake_sleepers(clt_world *world, const clt_contact *contact) {
    if (world->flags.at[contact->body_a] & BODY_ASLEEP) clt_wake_by(world, contact->body_a, contact->body_b);
    if (world->flags.at[contact->body_b] & BODY_ASLEEP) clt_wake_by(world, contact->body_b, contact->body_a);
}

// Whether one body was just made or placed in the other, and leaves it within the step, as a shot leaves its gun; or
// gets past its middle, as a shot does that a slingshot is reloaded on. Such a pair does not start in this step.
CLT_COLD static bool is_leaving(const clt_world *world, const clt_contact *contact, const clt_sweep *start) {
    if (!((world->flags.at[contact->body_a] | world->flags.at[contact->body_b]) & BODY_TELEPORTED)) return false;
    const clt_manifold *now = &start->manifold;
    clt_vec approach = f4_xy(start->a.displacement - start->b.displacement);
    float closing = vec_dot(approach, now->normal);
    bool is_inside = -now->separation > MADE_INSIDE * world->shapes.at[contact->shape_b].min_extent;
    bool is_wall = !(world->flags.at[contact->body_a] & world->flags.at[contact->body_b] & BODY_DYNAMIC);
    if (closing >= -START_SEPARATION && (!is_inside || is_wall)) return false;
    clt_sweep end = *start;
    clt_sweep_look(&end, 1, 0);
    return end.manifold.separation > START_SEPARATION ||
           (closing > BLOCKED && vec_dot(approach, end.manifold.normal) < 0);
}

// A visitor that is still above the surface is not passing yet: the solver may send it down elsewhere than predicted.
CLT_COLD static bool let_through(clt_world *world, clt_contact *contact) {
    clt_end_contact(world, contact);
    if (clt_is_wholly_above(world, contact)) return false;
    contact->flags |= CONTACT_PASSING;
    return true;
}

static bool has_compound_visitor(const clt_world *world, const clt_contact *contact) {
    uint32_t a = world->flags.at[contact->body_a];
    uint32_t b = world->flags.at[contact->body_b];
    return (a & BODY_ONE_WAY && b & BODY_COMPOUND) || (b & BODY_ONE_WAY && a & BODY_COMPOUND);
}

// Everything but a plain pair that touches as it did. Returns whether it touches.
CLT_STAGE static bool examine(clt_world *world, clt_contact *contact, const clt_manifold *now, float limit) {
    clt_sweep sweep = clt_sweep_of(world, contact->shape_a, contact->shape_b);
    sweep.manifold = *now;
    // Corners that merely meet, as diagonal neighbours in a stack do, are no pair until they press. Nor is a body that
    // is flush with a wall, as a piece on a grid is.
    bool is_wall = !(world->flags.at[contact->body_a] & world->flags.at[contact->body_b] & BODY_DYNAMIC);
    float closing = vec_dot(f4_xy(sweep.a.displacement - sweep.b.displacement), now->normal);
    bool meet = now->separation > -HIT_DEPTH && !(contact->flags & (CONTACT_TOUCHING | CONTACT_PASSING)) &&
                ((is_wall && closing < HIT_DEPTH) || (now->count == 1 && !(contact->flags & CONTACT_ROUND)));
    if (now->separation > limit || meet) {
        clt_sweep_result result = clt_sweep_run(&sweep, -HIT_DEPTH, -HIT_AIM);
        if (result == CLT_SWEEP_MISS || sweep.manifold.separation > KEEP_SEPARATION) return false;
    } else if (!(contact->flags & (CONTACT_TOUCHING | CONTACT_PASSING)) && is_leaving(world, contact, &sweep)) {
        return false;
    }
    if (sweep.manifold.count == 0) return false;
    if (!sweep.manifold.normal.x && !sweep.manifold.normal.y) sweep.manifold.normal = any_direction(contact);
    uint32_t either = world->flags.at[contact->body_a] | world->flags.at[contact->body_b];
    if (either & BODY_ONE_WAY && clt_passes_one_way(world, contact, &sweep)) return let_through(world, contact);
    if (contact->flags & CONTACT_SPECIAL && clt_is_seam(world, contact, &sweep)) {
        if (either & BODY_ONE_WAY && !(contact->flags & CONTACT_TOUCHING)) return let_through(world, contact);
        // The pair goes on without a point, so that reversing at a seam does not end and restart it.
        contact->count = 0;
        return contact->flags & CONTACT_TOUCHING;
    }
    clt_contact_manifold *manifold = manifold_of(world, contact);
    if (!(contact->flags & CONTACT_TOUCHING)) clt_mix_contact(world, contact);
    store_sweep(contact, manifold, &sweep);
    contact->flags &= ~(CONTACT_TIPPING | CONTACT_PASSING);
    // Another part of a compound may go under a one-way surface at any time.
    if (either & BODY_ONE_WAY && has_compound_visitor(world, contact)) contact->flags |= CONTACT_TIPPING;
    manifold->rolling_arm = 0;
    PUSH(world->new_manifolds, ((clt_new_manifold){(int32_t)(contact - world->contacts.at), sweep.manifold.brink,
                                                   !(contact->flags & CONTACT_TOUCHING)}));
    return true;
}

// Two balls need no shapes. Returns whether the pair touches, or -1 if it takes a closer look.
CLT_INLINE int update_balls(const clt_body *a, const clt_body *b, clt_contact *contact, clt_contact_manifold *manifold,
                            clt_vec origin_a) {
    float distance = vec_length(origin_a);
    clt_vec normal = vec_scale(origin_a, -inverse_or_zero(distance));
    float separation = distance - a->min_extent - b->min_extent;
    float closing = vec_dot(f4_xy(a->displacement - b->displacement), normal);
    bool was_touching = contact->flags & CONTACT_TOUCHING;
    if (separation > maxf(closing, was_touching ? KEEP_SEPARATION : START_SEPARATION)) {
        contact->separation = separation;
        return false;
    }
    if (!was_touching || contact->count == 0 || contact->flags & CONTACT_TIPPING || separation > KEEP_SEPARATION ||
        closing > BLOCKED || vec_dot(manifold->normal, normal) <= 0.5f)
        return -1;
    manifold->normal = normal;
    manifold->origin_a = origin_a;
    manifold->points[0].arm = manifold->points[1].arm = vec_scale(normal, -(b->min_extent + 0.5f * separation));
    manifold->points[0].separation = separation;
    contact->time = 0;
    return true;
}

// Returns whether the pair touches.
CLT_INLINE bool update_solid(clt_world *world, clt_contact *contact, clt_contact_manifold *manifold) {
    const clt_body *body_a = &world->bodies.at[contact->body_a];
    const clt_body *body_b = &world->bodies.at[contact->body_b];
    clt_vec origin_a = origin_from(world, contact->body_a, contact->body_b);
    int is_touching = contact->flags & CONTACT_BALLS ? update_balls(body_a, body_b, contact, manifold, origin_a) : -1;
    if (is_touching >= 0) return is_touching;

    const clt_shape *shape_a = &world->shapes.at[contact->shape_a];
    const clt_shape *shape_b = &world->shapes.at[contact->shape_b];
    float limit = contact->flags & (CONTACT_TOUCHING | CONTACT_PASSING) ? KEEP_SEPARATION : START_SEPARATION;
    f4 approach = body_a->displacement - body_b->displacement;
    float turning =
        absf(body_a->displacement[2]) * shape_a->max_extent + absf(body_b->displacement[2]) * shape_b->max_extent;
    if (shape_a->count + shape_b->count > 2) {
        f4 separations = shape_a->box + box_shift((f4){origin_a.x, origin_a.y, 0, 0}) - box_limits(shape_b->box);
        if (i4_bits(separations + f4_min(box_shift(approach), F4_ZERO) > turning + limit)) {
            contact->separation = f4_greatest(separations)[0];
            return false;
        }
    }
    clt_convex a = convex_of(world, shape_a);
    clt_convex b = convex_of(world, shape_b);
    clt_manifold fresh;
    fresh.points[1] = vec(0, 0);
    fresh.separations[1] = 0;
    clt_collide(&a, &b, origin_a, limit, &fresh);
    float closing = vec_dot(f4_xy(approach), fresh.normal);
    if (fresh.separation > limit && fresh.separation > closing + turning) {
        contact->separation = fresh.separation;
        return false;
    }

    bool as_before = (contact->flags & (CONTACT_TOUCHING | CONTACT_TIPPING)) == CONTACT_TOUCHING &&
                     contact->count > 0 && fresh.count > 0 && fresh.brink == 0 &&
                     vec_dot(manifold->normal, fresh.normal) > (contact->flags & CONTACT_SPECIAL ? 0.9999f : 0.5f);
    if (as_before) {
        if (!keep_arms(contact, manifold, &fresh, origin_a, shape_b->min_extent)) {
            store_manifold(contact, manifold, &fresh, origin_a);
            if ((contact->flags & (CONTACT_SPECIAL | CONTACT_ROUND)) == CONTACT_SPECIAL)
                PUSH(world->new_manifolds, ((clt_new_manifold){.contact = (int32_t)(contact - world->contacts.at)}));
        }
    } else if (!examine(world, contact, &fresh, limit)) {
        return false;
    }
    if (closing - fresh.separation > BLOCKED && closing > BLOCKED && contact->count > 0) {
        note_hit(world, contact, maxf(contact->time, fresh.separation / closing));
    }
    return true;
}

// A sensor sees the end of the displacement, as far as solid shapes let it go, and anything new on the way.
CLT_STAGE static bool update_sensor(clt_world *world, clt_contact *contact) {
    clt_sweep sweep = clt_sweep_of(world, contact->shape_a, contact->shape_b);
    sweep.a.displacement *= world->bodies.at[contact->body_a].first_hit;
    sweep.b.displacement *= world->bodies.at[contact->body_b].first_hit;
    bool is_touching = false;
    if (!(contact->flags & CONTACT_TOUCHING)) {
        if (world->characters.count > 0) {
            f4 walk = clt_walk_of(world, contact->body_a) - clt_walk_of(world, contact->body_b);
            sweep.origin_a = vec_sub(sweep.origin_a, f4_xy(walk));
            sweep.a.displacement += walk;
        }
        clt_sweep_look(&sweep, 0, 1);
        float separation = sweep.manifold.separation;
        is_touching = separation < -SENSOR_DEPTH;
        if (is_touching && is_leaving(world, contact, &sweep)) return false;
        if (separation > -HIT_DEPTH) {
            clt_sweep_result result = clt_sweep_run(&sweep, -HIT_DEPTH, -HIT_AIM);
            if (result == CLT_SWEEP_MISS) return false;
            is_touching = result == CLT_SWEEP_HIT;
        }
    }
    if (!is_touching) clt_sweep_look(&sweep, 1, 1);
    // A pair that the host opened stays open until it is clear of the separation in which a solid one would start.
    if (sweep.manifold.separation > (contact->flags & CONTACT_MADE_SENSOR ? KEEP_SEPARATION : -HIT_DEPTH)) return false;
    if (!sweep.manifold.normal.x && !sweep.manifold.normal.y) sweep.manifold.normal = any_direction(contact);
    contact->count = 0;
    store_sweep(contact, manifold_of(world, contact), &sweep);
    contact->time *= minf(world->bodies.at[contact->body_a].first_hit, world->bodies.at[contact->body_b].first_hit);
    return true;
}

// Whether something else stops the body before it gets as far as `time`.
static bool is_hidden(const clt_body *body, float time) {
    return (time - body->first_hit) * vec_length(f4_xy(body->displacement)) > BLOCKED;
}

// How fast the shapes close at the points where they first touch.
static float approach_of(const clt_world *world, const clt_contact *contact) {
    const clt_contact_manifold *manifold = manifold_of(world, contact);
    f4 of_a =
        world->bodies.at[contact->body_a].velocity + prediction_of(world, contact->body_a)->acceleration * world->dt;
    f4 of_b =
        world->bodies.at[contact->body_b].velocity + prediction_of(world, contact->body_b)->acceleration * world->dt;
    float speeds[2];
    float gaps[2];
    for (int i = 0; i < 2; i++) {
        speeds[i] = -parting_at(manifold, manifold->points[i].arm, of_a, of_b);
        gaps[i] = manifold->points[i].separation - speeds[i] * contact->time * world->dt;
    }
    float speed = absf(gaps[0] - gaps[1]) < KEEP_SEPARATION ? maxf(speeds[0], speeds[1]) : speeds[gaps[1] < gaps[0]];
    return speed > 0 ? minf(speed, CLT_HUGE) : 0;
}

// Settles a sensor, or a solid pair that is about to start, now that every body's first hit is known.
CLT_STAGE static void settle(clt_world *world, clt_contact *contact) {
    clt_body *a = &world->bodies.at[contact->body_a];
    clt_body *b = &world->bodies.at[contact->body_b];
    uint32_t flags_a = world->flags.at[contact->body_a];
    uint32_t flags_b = world->flags.at[contact->body_b];
    bool is_sensor = contact->flags & (CONTACT_SENSOR | CONTACT_MADE_SENSOR);
    bool is_touching =
        is_sensor ? update_sensor(world, contact) : !is_hidden(a, contact->time) && !is_hidden(b, contact->time);
    if (is_touching && contact->flags & CONTACT_TOUCHING) return;
    if (is_touching && !is_sensor) wake_sleepers(world, contact);
    bool both_at_rest = !is_awake(flags_a) && !is_awake(flags_b) && (flags_a | flags_b) & BODY_HELD_ASLEEP;
    if (!is_touching || both_at_rest) {
        clt_end_contact(world, contact);
        return;
    }
    world->head.last_serial = (int32_t)(((uint32_t)world->head.last_serial + 1) & INT32_MAX);
    contact->serial = world->head.last_serial;
    contact->flags |= CONTACT_TOUCHING;
    world->head.started_count++;
    world->approaches.at[contact - world->contacts.at] = approach_of(world, contact);
    a->first_touch = minf(a->first_touch, contact->time);
    b->first_touch = minf(b->first_touch, contact->time);
}

static bool senses(const clt_world *world, const clt_contact *contact) {
    return (world->flags.at[contact->body_a] | world->flags.at[contact->body_b]) & BODY_SENSOR ||
           world->shapes.at[contact->shape_a].is_sensor || world->shapes.at[contact->shape_b].is_sensor;
}

// Applies edits to its bodies. False if they may no longer collide.
CLT_STAGE static bool review(clt_world *world, clt_contact *contact) {
    if (!clt_bodies_may_collide(world, contact->body_a, contact->body_b)) return false;
    if (is_solid(contact)) wake_sleepers(world, contact);
    if ((world->flags.at[contact->body_a] | world->flags.at[contact->body_b]) & BODY_ONE_WAY) {
        // Making either a sensor is how programs drop through, so that takes effect at once.
        if (senses(world, contact) != ((contact->flags & CONTACT_SENSOR) != 0)) clt_end_contact(world, contact);
        contact->flags |= CONTACT_TIPPING;
        if (senses(world, contact)) contact->flags &= ~CONTACT_PASSING;
    } else {
        contact->flags &= ~CONTACT_PASSING;
    }
    clt_classify_contact(world, contact);
    if (contact->flags & CONTACT_TOUCHING) clt_mix_contact(world, contact);
    return true;
}

// Between rested bodies, a solid contact keeps the separations that the solver left, and one that is well apart stays
// so.
CLT_INLINE bool holds_at_rest(const clt_contact *contact, uint32_t either) {
    if (contact->flags & (CONTACT_NOT_SOLID | CONTACT_UNMIXED) || either & BODY_ASLEEP) return false;
    return contact->flags & CONTACT_TOUCHING ? contact->count > 0
                                             : contact->separation > 2 * RESTED_STEPS * RESTED_DISPLACEMENT;
}

// Tells from the boxes alone, since a wall's other records are far away in memory.
CLT_INLINE bool stays_clear_of_wall(const clt_world *world, const clt_contact *contact) {
    uint32_t a = world->flags.at[contact->body_a];
    if (contact->flags & (CONTACT_TOUCHING | CONTACT_PASSING) ||
        !((a ^ world->flags.at[contact->body_b]) & BODY_DYNAMIC))
        return false;
    int32_t mover = a & BODY_DYNAMIC ? contact->shape_a : contact->shape_b;
    int32_t wall = a & BODY_DYNAMIC ? contact->shape_b : contact->shape_a;
    return !box_overlaps(swept_bounds(&world->swept_boxes.at[mover], F4_ZERO), world->fat_boxes.at[wall]);
}

CLT_STAGE bool clt_update_contacts(clt_world *world) {
    size_t mark = world->arena.used;
    int32_t *unsettled = TAKE(world, int32_t, world->contacts.count);
    if (!unsettled) return false;
    int32_t unsettled_count = 0;
    world->new_manifolds.count = 0;
    const uint32_t *flags = world->flags.at;
    uint32_t *step_flags = world->step_flags.at;
    clt_contact *contacts = world->contacts.at;
    clt_contact_manifold *manifolds = world->manifolds.at;
    const clt_box *fat_boxes = world->fat_boxes.at;
    uint32_t steps = world->head.steps;
    for (int32_t i = first_awake_contact(world); i < world->contacts.count; i++) {
        clt_contact *contact = &contacts[i];
        uint32_t step = step_flags[contact->body_a] | step_flags[contact->body_b];
        if ((step & (STEP_ACTIVE | STEP_COLLIDED)) != STEP_ACTIVE) {
            world->has_idle_contacts |= !(step & STEP_ACTIVE);
            continue;
        }
        uint32_t either = flags[contact->body_a] | flags[contact->body_b];
        bool is_plain = !(contact->flags & (CONTACT_SPECIAL | CONTACT_SENSOR | CONTACT_MADE_SENSOR));
        bool changed = either & BODY_EDITED || contact->flags & CONTACT_UNMIXED;
        if (!is_plain && (changed || !(contact->flags & CONTACT_SENSOR))) {
            step_flags[contact->body_a] |= (step_flags[contact->body_a] & STEP_ACTIVE) * STEP_NEAR_WALL;
            step_flags[contact->body_b] |= (step_flags[contact->body_b] & STEP_ACTIVE) * STEP_NEAR_WALL;
        }
        if (!(step & STEP_NEEDS_COLLIDE) && ((uint32_t)i + steps) % RESTED_STEPS && holds_at_rest(contact, either))
            continue;
        if (((!is_plain || changed) && !box_overlaps(fat_boxes[contact->shape_a], fat_boxes[contact->shape_b])) ||
            (changed && !review(world, contact))) {
            clt_remove_contact(world, i--);
            continue;
        }
        if (!is_plain && stays_clear_of_wall(world, contact)) {
            contact->separation = 0;
            continue;
        }
        if (contact->flags & (CONTACT_SENSOR | CONTACT_MADE_SENSOR)) {
            unsettled[unsettled_count++] = i;
            continue;
        }
        if (!(either & BODY_DYNAMIC)) {
            clt_end_contact(world, contact);
            continue;
        }
        if (either & BODY_ASLEEP && is_solid(contact)) wake_sleepers(world, contact);
        if (!update_solid(world, contact, &manifolds[i])) {
            if (contact->flags & (CONTACT_TOUCHING | CONTACT_PASSING)) clt_end_contact(world, contact);
            if (flags[contact->body_a] & flags[contact->body_b] & BODY_DYNAMIC) i -= clt_part_neighbours(world, i);
        } else if (!(contact->flags & (CONTACT_TOUCHING | CONTACT_PASSING))) {
            unsettled[unsettled_count++] = i;
        }
    }
    for (int32_t i = 0; i < unsettled_count; i++) settle(world, &contacts[unsettled[i]]);
    clt_arena_release(&world->arena, mark);
    return true;
}

static bool is_placed(uint32_t flags) { return flags & BODY_DYNAMIC && flags & BODY_TELEPORTED; }

CLT_COLD void clt_refresh_contacts(clt_world *world) {
    world->new_manifolds.count = 0;
    for (int32_t i = first_awake_contact(world); i < world->contacts.count; i++) {
        clt_contact *contact = &world->contacts.at[i];
        if (!is_solid(contact) ||
            !((world->flags.at[contact->body_a] | world->flags.at[contact->body_b]) & BODY_EDITED))
            continue;
        // As in Matter.js, a change of material or filter comes too late for this step.
        if (!(contact->flags & CONTACT_UNMIXED)) clt_classify_contact(world, contact);
        uint32_t flags_a = world->flags.at[contact->body_a];
        uint32_t flags_b = world->flags.at[contact->body_b];
        clt_sweep sweep = clt_sweep_of(world, contact->shape_a, contact->shape_b);
        clt_sweep_look(&sweep, 0, KEEP_SEPARATION);
        bool can_push = (flags_a | flags_b) & BODY_DYNAMIC;
        if (can_push && examine(world, contact, &sweep.manifold, KEEP_SEPARATION)) continue;
        // As in Matter.js, a blow that was announced still lands when its bodies were taken apart, and at once on one
        // that was placed. Between two bodies that can turn, its lever is then too long to pass anything on.
        bool has_left = is_placed(flags_a) || is_placed(flags_b);
        bool both_turn = world->bodies.at[contact->body_a].inverse_inertia > 0 &&
                         world->bodies.at[contact->body_b].inverse_inertia > 0;
        if (!can_push || !is_new(world, contact) || (has_left && both_turn)) contact->count = 0;
        for (int j = 0; has_left && j < contact->count; j++) manifold_of(world, contact)->points[j].separation = 0;
    }
}

CLT_STAGE void clt_end_parted_contacts(clt_world *world) {
    const uint32_t by_host = STEP_HANDLED | STEP_FORCED;
    uint32_t sent_off = 0;
    // A car that jumps takes its wheels along.
    FOR_LISTED(clt_list_active(world, 0, by_host), slot)
    sent_off |= by_host | (world->step_flags.at[*slot] & STEP_JOINTED);
    for (int32_t i = first_awake_contact(world); sent_off && i < world->contacts.count; i++) {
        clt_contact *contact = &world->contacts.at[i];
        if ((contact->flags & (CONTACT_TOUCHING | CONTACT_NOT_SOLID)) != CONTACT_TOUCHING ||
            !((world->step_flags.at[contact->body_a] | world->step_flags.at[contact->body_b]) & sent_off) ||
            (contact->count > 0 && world->manifolds.at[i].points[0].separation <= KEEP_SEPARATION) ||
            is_new(world, contact))
            continue;
        clt_sweep sweep = clt_sweep_of(world, contact->shape_a, contact->shape_b);
        clt_sweep_look(&sweep, 1, KEEP_SEPARATION);
        if (sweep.manifold.separation > KEEP_SEPARATION) clt_end_contact(world, contact);
    }
}

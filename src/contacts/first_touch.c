// The close look at a pair that starts, changes its face or is a sensor: one at a time, and swept along the step.
#include "contacts/contacts.h"

/// A predicted touch is looked at when the overlap is between these, in px, so that a handler sees a real one.
#define HIT_DEPTH 0.005f
#define HIT_AIM 0.1f
/// px. A shallower overlap with a sensor counts only if it lasts to the end of the step.
#define SENSOR_DEPTH 0.5f
/// As a share of the smaller shape's min extent: an overlap this deep comes from placing a body, and not from a blow.
#define MADE_INSIDE 0.25f
/// The times at which follow_face looks: the end of the step, and then ever nearer the first touch.
#define FACE_LOOKS 3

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

CLT_STAGE void clt_store_sweep(clt_contact *contact, clt_contact_manifold *manifold, const clt_sweep *sweep) {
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
    return clt_turn_of((double)clt_pair_hash(contact->shape_a, contact->shape_b) * 1e-6);
}

CLT_COLD void clt_wake_sleepers(clt_world *world, const clt_contact *contact) {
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
    if (closing >= -START_SEPARATION && (!is_inside || has_wall(world, contact))) return false;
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

CLT_STAGE bool clt_examine_contact(clt_world *world, clt_contact *contact, const clt_manifold *now, float limit) {
    clt_sweep sweep = clt_sweep_of(world, contact->shape_a, contact->shape_b);
    sweep.manifold = *now;
    // Corners that merely meet, as diagonal neighbours in a stack do, are no pair until they press. Nor is a body that
    // is flush with a wall, as a piece on a grid is.
    float closing = vec_dot(f4_xy(sweep.a.displacement - sweep.b.displacement), now->normal);
    bool meet =
        now->separation > -HIT_DEPTH && !(contact->flags & (CONTACT_TOUCHING | CONTACT_PASSING)) &&
        ((has_wall(world, contact) && closing < HIT_DEPTH) || (now->count == 1 && !(contact->flags & CONTACT_ROUND)));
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
    clt_store_sweep(contact, manifold, &sweep);
    contact->flags &= ~(CONTACT_TIPPING | CONTACT_PASSING);
    // Another part of a compound may go under a one-way surface at any time.
    if (either & BODY_ONE_WAY && has_compound_visitor(world, contact)) contact->flags |= CONTACT_TIPPING;
    manifold->rolling_arm = 0;
    PUSH(world->new_manifolds, ((clt_new_manifold){(int32_t)(contact - world->contacts.at), sweep.manifold.brink,
                                                   !(contact->flags & CONTACT_TOUCHING)}));
    return true;
}

// A face that slides onto a wall first touches it with its leading corner. Borne there alone for the whole
// step, a box on narrow tiles would rock.
CLT_COLD static void follow_face(const clt_world *world, clt_contact *contact) {
    clt_contact_manifold *manifold = manifold_of(world, contact);
    clt_sweep sweep = clt_sweep_of(world, contact->shape_a, contact->shape_b);
    float slide = absf(vec_cross(manifold->normal, f4_xy(sweep.a.displacement - sweep.b.displacement)));
    if (slide <= vec_length(vec_sub(manifold->points[1].arm, manifold->points[0].arm))) return;
    for (int look = 1; look <= FACE_LOOKS; look++) {
        clt_sweep_look(&sweep, contact->time + (1 - contact->time) / (float)look, KEEP_SEPARATION);
        if (sweep.manifold.count < 2 || vec_dot(sweep.manifold.normal, manifold->normal) <= SAME_FACE) continue;
        clt_store_sweep(contact, manifold, &sweep);
        return;
    }
}

void clt_follow_faces(clt_world *world) {
    for (int32_t i = first_awake_contact(world); i < world->contacts.count; i++) {
        clt_contact *contact = &world->contacts.at[i];
        // The first test is the one whose outcome can be foreseen.
        if (~contact->flags & (CONTACT_SPECIAL | CONTACT_TOUCHING)) continue;
        if (contact->time > 0 && contact->count > 1 && is_solid(contact) && has_wall(world, contact))
            follow_face(world, contact);
    }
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
    clt_store_sweep(contact, manifold_of(world, contact), &sweep);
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

CLT_STAGE void clt_settle_contact(clt_world *world, clt_contact *contact) {
    clt_body *a = &world->bodies.at[contact->body_a];
    clt_body *b = &world->bodies.at[contact->body_b];
    uint32_t flags_a = world->flags.at[contact->body_a];
    uint32_t flags_b = world->flags.at[contact->body_b];
    bool is_sensor = contact->flags & (CONTACT_SENSOR | CONTACT_MADE_SENSOR);
    bool is_touching =
        is_sensor ? update_sensor(world, contact) : !is_hidden(a, contact->time) && !is_hidden(b, contact->time);
    if (is_touching && contact->flags & CONTACT_TOUCHING) return;
    if (is_touching && !is_sensor) clt_wake_sleepers(world, contact);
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

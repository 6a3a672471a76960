// Restitution. Before the solver, each impact is resolved as a sudden collision of two bodies, and passed on through
// the contacts of the bodies that it changed. That keeps energy exactly and makes Newton's cradle work. The solver
// then sees bodies that are already parting, and absorbs whatever is left.
#include "solver/solver.h"

#define MAX_ROUNDS 32
/// A bounce that the forces on a body would undo within about this many ticks does not happen.
#define SETTLING_TICKS 7.2f
/// The tangent of the angle to a surface under which a blow only grazes it.
#define GRAZE 0.75f
/// px/tick. A landing's friction sets in as its approach grows from this to twice as much.
#define SOFT_LANDING 0.5f
/// px. A second point this near to touching shares the impact.
#define FLAT 0.5f

// Gravity and forces, without springs.
CLT_INLINE f4 pull_on(const clt_prediction *prediction) { return prediction->acceleration - prediction->kick; }

// The velocity at the end of free motion, less what springs add.
CLT_INLINE f4 incoming(const clt_world *world, int32_t slot) {
    return world->bodies.at[slot].velocity + pull_on(prediction_of(world, slot)) * world->dt;
}

// The approach speed, px/tick, up to which the contact does not bounce.
static float resting_speed(const clt_world *world, const clt_contact *contact, const clt_contact_manifold *manifold,
                           const impact *hit) {
    // A body that falls past a slope and grazes it slides on, as it does on a floor.
    clt_vec velocity = f4_xy(hit->velocity_b - hit->velocity_a);
    float grazing = GRAZE * absf(vec_cross(velocity, manifold->normal)) *
                    inverse_or_zero(absf(vec_dot(velocity, manifold->normal)));
    float pull = 0;
    for (int side = 0; side < 2; side++) {
        clt_vec acceleration = f4_xy(prediction_of(world, side ? contact->body_b : contact->body_a)->acceleration);
        float whole = vec_length(acceleration);
        // Gravity does not undo a sideways bounce, but inside a pile all bounces must die out.
        bool is_loaded = manifold->points[0].force + manifold->points[1].force > 0;
        float across = maxf(grazing, 1) * absf(vec_dot(acceleration, manifold->normal));
        pull = maxf(pull, is_loaded ? whole : clampf(across, 0.1f * whole, whole));
    }
    const clt_world_options *settings = &world->head.settings;
    float speed = minf(settings->no_slow_bounces ? CLT_HUGE : pull * SETTLING_TICKS, (float)settings->bounce_speed);
    return maxf(speed, 1.1f * pull * world->dt) + 1e-3f;
}

CLT_COLD static void rub(const clt_world *world, const clt_material_laws *laws, const clt_contact *contact, impact *hit,
                         clt_vec arm, float impulse, float share) {
    const clt_contact_manifold *manifold = manifold_of(world, contact);
    direction along = direction_at(manifold, arm, vec_perp(manifold->normal));
    const int32_t sources[4] = {(int32_t)(contact - world->contacts.at) + 1};
    clt_sliding sliding = clt_sudden_sliding(world, sources, hit, along, 1);
    sliding.is_bounce = true;
    clt_grip grip = laws->grip(world, &sliding);
    float stopping = (belt_speed(world, contact) - speed_along(hit, along)) * sliding.tangent_mass[0];
    float limit = friction_limit(&grip, f4_all(impulse), f4_all(stopping))[0];
    strike(hit, along, share * clampf(stopping, -limit, limit));
}

// The body keeps its old velocity until `time`, so part of the change makes no displacement.
CLT_STAGE static void set_bounced_velocity(clt_world *world, int32_t slot, f4 velocity, float time) {
    if (!(world->step_flags.at[slot] & STEP_MOVABLE)) return;
    f4 change = f4_clamp(velocity, f4_all(-CLT_MAX_SPEED), f4_all(CLT_MAX_SPEED)) - incoming(world, slot);
    clt_deflect(world, slot, change)->offset -= change * (time * world->dt);
    world->bodies.at[slot].displacement -= change * (time * world->dt);
    world->step_flags.at[slot] |= STEP_BOUNCED;
}

// Finds impulses that turn both points' approaches round at once. False if one of them would have to pull.
CLT_COLD static bool strike_flat(impact *hit, const direction *ways, const float *wanted, clt_vec *given) {
    float first = response(hit, ways[0], ways[0]);
    float second = response(hit, ways[1], ways[1]);
    float shared = response(hit, ways[0], ways[1]);
    float determinant = first * second - shared * shared;
    if (determinant <= 1e-4f * first * second) return false;
    float impulses[2] = {(second * wanted[0] - shared * wanted[1]) / determinant,
                         (first * wanted[1] - shared * wanted[0]) / determinant};
    if (impulses[0] < 0 || impulses[1] < 0) return false;
    strike(hit, ways[0], impulses[0]);
    strike(hit, ways[1], impulses[1]);
    *given = vec(impulses[0], impulses[1]);
    return true;
}

// The change of speed that makes an approach a bounce at `time`.
CLT_STAGE static float turning_round(const clt_world *world, const clt_material_laws *laws, const clt_contact *contact,
                                     float approach, float time) {
    f4 pull = pull_on(prediction_of(world, contact->body_a)) - pull_on(prediction_of(world, contact->body_b));
    float gained = vec_dot(f4_xy(pull), manifold_of(world, contact)->normal);
    // A step's velocity is the true one at its middle. Bouncing with that would gain or lose height by chance.
    float speed = approach + gained * (time - 0.5f) * world->dt;
    float lost = gained > 0 ? laws->bounce_loss(world, contact, gained) : 0;
    return speed + maxf(speed * contact->restitution - lost, 0);
}

// `clocks` holds the time of each body's latest bounce, from 0 to 1. Returns whether the contact bounced.
CLT_STAGE static bool bounce(clt_world *world, const clt_material_laws *laws, const clt_contact *contact,
                             float *clocks) {
    clt_body *a = &world->bodies.at[contact->body_a];
    clt_body *b = &world->bodies.at[contact->body_b];
    const clt_contact_manifold *manifold = manifold_of(world, contact);
    f4 offset_a = prediction_of(world, contact->body_a)->offset;
    f4 offset_b = prediction_of(world, contact->body_b)->offset;
    impact hit = {incoming(world, contact->body_a), incoming(world, contact->body_b), inverse_masses(a),
                  inverse_masses(b)};
    direction ways[2] = {0};
    float approaches[2] = {0, 0};
    float separations[2] = {0, 0};
    float time = CLT_HUGE;
    bool first = 0;
    for (int i = 0; i < (contact->count > 1 ? 2 : 1); i++) {
        ways[i] = direction_at(manifold, manifold->points[i].arm, manifold->normal);
        approaches[i] = -speed_along(&hit, ways[i]);
        separations[i] = manifold->points[i].separation + sum3(offset_b * ways[i].on_b - offset_a * ways[i].on_a);
        float arrival = approaches[i] > 1e-3f ? maxf(separations[i], 0) / (approaches[i] * world->dt) : CLT_HUGE;
        if (arrival < time || (arrival == time && approaches[i] > approaches[first])) first = i;
        time = minf(time, arrival);
    }
    if (time > 1.001f || approaches[first] <= resting_speed(world, contact, manifold, &hit)) return false;
    time = clampf(time, maxf(clocks[contact->body_a], clocks[contact->body_b]), 1);

    float wanted[2] = {turning_round(world, laws, contact, approaches[0], time),
                       turning_round(world, laws, contact, approaches[1], time)};
    bool is_flat = contact->count == 2 && approaches[!first] > 0 &&
                   separations[!first] - approaches[!first] * world->dt * time < FLAT;
    clt_vec arm = vec_scale(vec_add(manifold->points[0].arm, manifold->points[1].arm), 0.5f);
    clt_vec impulses;
    if (!is_flat || !strike_flat(&hit, ways, wanted, &impulses)) {
        arm = manifold->points[first].arm;
        float alone = wanted[first] * inverse_or_zero(response(&hit, ways[first], ways[first]));
        strike(&hit, ways[first], alone);
        impulses = first ? vec(0, alone) : vec(alone, 0);
    }
    float impulse = impulses.x + impulses.y;
    if (world->measures_forces) add_to_mean_forces(world, (int32_t)(contact - world->contacts.at), impulses);
    if (manifold->friction > 0) rub(world, laws, contact, &hit, arm, impulse, 1);
    set_bounced_velocity(world, contact->body_a, hit.velocity_a, time);
    set_bounced_velocity(world, contact->body_b, hit.velocity_b, time);
    if (a->inverse_mass > 0) clocks[contact->body_a] = time;
    if (b->inverse_mass > 0) clocks[contact->body_b] = time;
    return impulse > 0;
}

// `rounds` holds the last round that changed each body.
CLT_STAGE static void bounce_all(clt_world *world, const clt_material_laws *laws, const int32_t *contacts,
                                 int32_t count, float *clocks, int32_t *rounds) {
    for (int32_t i = 0; i < count; i++) {
        const clt_contact *contact = &world->contacts.at[contacts[i]];
        clocks[contact->body_a] = clocks[contact->body_b] = 0;
        rounds[contact->body_a] = rounds[contact->body_b] = 0;
    }
    bool again = true;
    for (int32_t round = 1; again && round <= MAX_ROUNDS; round++) {
        again = false;
        for (int32_t i = 0; i < count; i++) {
            // Turning round each time lets a blow cross a line of bodies in either direction.
            const clt_contact *contact = &world->contacts.at[contacts[round & 1 ? i : count - 1 - i]];
            if (rounds[contact->body_a] < round - 1 && rounds[contact->body_b] < round - 1) continue;
            if (contact->restitution <= 0 || !bounce(world, laws, contact, clocks)) continue;
            if (world->step_flags.at[contact->body_a] & STEP_MOVABLE) rounds[contact->body_a] = round;
            if (world->step_flags.at[contact->body_b] & STEP_MOVABLE) rounds[contact->body_b] = round;
            again = true;
        }
    }
}

bool clt_apply_restitution(clt_world *world, const clt_material_laws *laws, clt_ints contacts) {
    if (contacts.count == 0) return true;
    size_t mark = world->arena.used;
    float *clocks = TAKE(world, float, world->bodies.count);
    int32_t *rounds = TAKE(world, int32_t, world->bodies.count);
    if (clocks && rounds) bounce_all(world, laws, contacts.at, contacts.count, clocks, rounds);
    clt_arena_release(&world->arena, mark);
    return clocks && rounds;
}

CLT_COLD void clt_rub_landings(clt_world *world, const clt_material_laws *laws, clt_ints contacts) {
    FOR_LISTED(contacts, index) {
        const clt_contact *contact = &world->contacts.at[*index];
        const clt_contact_manifold *manifold = &world->manifolds.at[*index];
        if (!is_new(world, contact) || !(contact->flags & CONTACT_ROUND) || manifold->friction <= 0) continue;
        impact hit = {incoming(world, contact->body_a), incoming(world, contact->body_b),
                      inverse_masses(&world->bodies.at[contact->body_a]),
                      inverse_masses(&world->bodies.at[contact->body_b])};
        direction across = direction_at(manifold, manifold->points[0].arm, manifold->normal);
        float approach = -speed_along(&hit, across);
        if (approach <= SOFT_LANDING) continue;
        float time = maxf(manifold->points[0].separation, 0) / (approach * world->dt);
        if (time > 1) continue;
        rub(world, laws, contact, &hit, manifold->points[0].arm,
            approach * inverse_or_zero(response(&hit, across, across)), minf(approach / SOFT_LANDING - 1, 1));
        set_bounced_velocity(world, contact->body_a, hit.velocity_a, time);
        set_bounced_velocity(world, contact->body_b, hit.velocity_b, time);
    }
}

CLT_STAGE void clt_complete_arrivals(clt_world *world) {
    for (int32_t i = 0; i < world->new_manifolds.count; i++) {
        clt_new_manifold each = world->new_manifolds.at[i];
        if (!each.is_first) continue;
        const clt_contact *contact = &world->contacts.at[each.contact];
        clt_contact_manifold *manifold = &world->manifolds.at[each.contact];
        f4 pull =
            prediction_of(world, contact->body_a)->acceleration - prediction_of(world, contact->body_b)->acceleration;
        float shortfall = 0.5f * vec_dot(f4_xy(pull), manifold->normal) * world->dt * world->dt;
        for (int j = 0; shortfall > 0 && j < contact->count; j++) {
            clt_contact_point *point = &manifold->points[j];
            float closing = -parting_at(manifold, point->arm, world->bodies.at[contact->body_a].displacement,
                                        world->bodies.at[contact->body_b].displacement);
            if (point->separation < closing) point->separation = minf(point->separation, maxf(closing - shortfall, 0));
        }
    }
}

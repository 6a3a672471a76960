// The contacts and joints of wet bodies, as rows between their solids.
//
// Without them, a light gate would give way to the liquid in every step and be put back by the solver, which would
// pump the liquid up. They need only be near the truth, since each solid also keeps the part of its body's last
// reaction that they did not explain: friction, springs, pulleys and whatever is further off.
#include "liquid/flow.h"

#define PASSES 3

typedef struct tie_ends {
    clt_flow *flow;
    int32_t *solid_of; ///< For each body's slot, or -1.
    clt_stand_in *ends[2];
    clt_vec arms[2];
} tie_ends;

// Whether a tie between two bodies, either of which may be the world, matters to the liquid.
CLT_COLD static bool take_ends(tie_ends *at, int32_t slot_a, int32_t slot_b) {
    const clt_flow *flow = at->flow;
    bool matters = false;
    for (int side = 0; side < 2; side++) {
        int32_t slot = side ? slot_b : slot_a;
        int32_t index = slot < 0 ? -1 : at->solid_of[slot];
        if (slot >= 0 && flow->world->flags.at[slot] & BODY_TELEPORTED) return false;
        if (index < 0 && slot >= 0 && flow->world->step_flags.at[slot] & STEP_ACTIVE) return false;
        // After the last solid comes one that never moves.
        clt_stand_in *end = at->ends[side] = &flow->solids[index < 0 ? flow->solid_count : index];
        matters |= end->is_touched && is_movable(end);
    }
    return matters;
}

// `on_a` and `on_b` say how each body's motion changes a measure, which is now `value`.
CLT_COLD static void add_tie(const tie_ends *at, f4 on_a, f4 on_b, clt_role role, const clt_joint *joint, float value) {
    clt_flow *flow = at->flow;
    clt_tie tie = {.on = {on_a, on_b}, .low = -CLT_HUGE, .high = CLT_HUGE};
    if (role == ROLE_MOTOR) {
        tie.speed = joint->motor_speed;
        tie.high = minf(joint->motor_strength / flow->mass_unit * flow->h, CLT_HUGE);
        tie.low = -tie.high;
    } else if (role == ROLE_LOWER) {
        tie.low = 0;
        tie.room = value - (joint ? joint->lower : 0);
    } else if (role == ROLE_UPPER) {
        tie.high = 0;
        tie.room = value - (joint->is_line ? 0 : joint->upper);
    }
    for (int side = 0; side < 2; side++) {
        tie.solids[side] = (int32_t)(at->ends[side] - flow->solids);
        at->ends[side]->is_tied = true;
    }
    PUSH(flow->world->ties, tie);
}

CLT_COLD static void tie_along(const tie_ends *at, clt_vec way, clt_role role, const clt_joint *joint, float value) {
    add_tie(at, -lever(at->arms[0], way), lever(at->arms[1], way), role, joint, value);
}

CLT_COLD static void tie_joint(tie_ends *at, const clt_joint *joint) {
    const clt_world *world = at->flow->world;
    clt_joint_end a = joint_end(world, joint, 0);
    clt_joint_end b = joint_end(world, joint, 1);
    clt_vec separation = joint_separation(&a, &b);
    at->arms[0] = vec_add(a.arm, separation);
    at->arms[1] = b.arm;
    for (const clt_joint_row *row = joint->rows; row < joint->rows + joint->row_count; row++) {
        if (row->role == ROLE_SPRING || row->measure > MEASURE_GEARING) continue;
        if (row->measure == MEASURE_ANGLE || row->measure == MEASURE_GEARING) {
            float ratio = row->measure == MEASURE_GEARING ? joint->ratio : 1;
            add_tie(at, (f4){0, 0, -ratio, 0}, (f4){0, 0, 1, 0}, row->role, joint, joint_angle(world, joint, ratio));
        } else if (row->measure == MEASURE_POINT) {
            tie_along(at, vec(1, 0), ROLE_HOLD, joint, 0);
            tie_along(at, vec(0, 1), ROLE_HOLD, joint, 0);
        } else if (row->measure == MEASURE_DISTANCE) {
            tie_along(at, vec_unit(separation), row->role, joint, vec_length(separation) - joint->length);
        } else {
            clt_vec axis = joint_axis(world, joint);
            if (row->measure == MEASURE_ACROSS) axis = vec_perp(axis);
            tie_along(at, axis, row->role, joint, vec_dot(axis, separation));
        }
    }
}

CLT_STAGE bool clt_tie_solids(clt_flow *flow) {
    clt_world *world = flow->world;
    tie_ends at = {.flow = flow, .solid_of = TAKE(world, int32_t, world->bodies.count)};
    if (!at.solid_of) return false;
    __builtin_memset(at.solid_of, 0xff, (size_t)world->bodies.count * sizeof *at.solid_of);
    for (int32_t i = 0; i < flow->solid_count; i++) at.solid_of[flow->solids[i].slot] = i;
    world->ties.count = 0;
    for (const clt_joint *joint = world->joints.at; joint < world->joints.at + world->joints.count; joint++) {
        if (!joint->is_live || joint->has_moving_anchor || !take_ends(&at, joint->bodies[0], joint->bodies[1]))
            continue;
        if (!RESERVE_MORE(world->ties, 2 * JOINT_ROWS)) return false;
        tie_joint(&at, joint);
    }
    for (int32_t i = 0; i < world->contacts.count; i++) {
        const clt_contact *contact = &world->contacts.at[i];
        if (!is_solid(contact) || !take_ends(&at, contact->body_a, contact->body_b)) continue;
        if (!RESERVE_MORE(world->ties, 2)) return false;
        const clt_contact_manifold *manifold = &world->manifolds.at[i];
        for (const clt_contact_point *point = manifold->points; point < manifold->points + contact->count; point++) {
            at.arms[0] = vec_sub(point->arm, manifold->origin_a);
            at.arms[1] = point->arm;
            tie_along(&at, manifold->normal, ROLE_LOWER, NULL, point->separation);
        }
    }
    return true;
}

CLT_INLINE float speed_of(const clt_flow *flow, const clt_tie *tie) {
    const clt_stand_in *a = &flow->solids[tie->solids[0]];
    const clt_stand_in *b = &flow->solids[tie->solids[1]];
    return sum3(tie->on[0] * (a->velocity + a->drift) + tie->on[1] * (b->velocity + b->drift));
}

CLT_STAGE static void pull(const clt_flow *flow, const clt_tie *tie, float impulse) {
    for (int side = 0; side < 2; side++) {
        clt_stand_in *solid = &flow->solids[tie->solids[side]];
        f4 change = tie->on[side] * impulse * inverses_of(solid);
        solid->velocity += yielded(solid, change);
        solid->held += change;
    }
}

CLT_STAGE void clt_solve_ties(const clt_flow *flow) {
    clt_tie *first = flow->world->ties.at;
    clt_tie *end = first + flow->world->ties.count;
    for (clt_tie *tie = first; tie < end; tie++) {
        float response = 0;
        for (int side = 0; side < 2; side++) {
            const clt_stand_in *solid = &flow->solids[tie->solids[side]];
            response += sum3(tie->on[side] * yielded(solid, tie->on[side] * inverses_of(solid)));
        }
        tie->mass = response > 1e-20f ? 1 / response : 0;
        // A limit allows what closes its room, and does not undo what is past it.
        if (tie->low == 0) tie->speed = -maxf(tie->room, 0) / flow->h;
        if (tie->high == 0) tie->speed = -minf(tie->room, 0) / flow->h;
        pull(flow, tie, tie->impulse);
    }
    for (int pass = 0; pass < PASSES; pass++) {
        for (clt_tie *tie = first; tie < end; tie++) {
            float impulse = clampf(tie->impulse + (tie->speed - speed_of(flow, tie)) * tie->mass, tie->low, tie->high);
            pull(flow, tie, impulse - tie->impulse);
            tie->impulse = impulse;
        }
    }
    for (clt_tie *tie = first; tie < end; tie++) tie->room += speed_of(flow, tie) * flow->h;
}

// Contacts, four at a time. Arms and normals are fixed for the step, so a separation changes linearly with
// displacement.
#include "solver/batches.h"

/// Radians a tick: 30 Hz. A contact with a wall is twice that.
#define CONTACT_FREQUENCY 3.14159265f
#define CONTACT_DAMPING 10.0f
#define WALL_DAMPING 7.0f
/// px/tick. Overlap is removed no faster than this.
#define MAX_BIAS_SPEED 3.0f
/// Two points that act more alike than this, such as on a body that cannot turn, are not fully told apart.
#define LEAST_INDEPENDENCE 0.05f
/// How far a face's give follows its mean load and not each point's, which stiffens it against tilting.
#define SHARED_GIVE 0.45f
/// Batches whose manifolds are brought into the cache together.
#define FETCHED_BATCHES 16

typedef struct point_lanes {
    f4 lever_a, lever_b; ///< Each arm's cross product with the normal.
    f4 mass, start_separation, separation, impulse;
} point_lanes;

/// Both points of a contact lie on one tangent, so one friction impulse serves them.
typedef struct contact_batch {
    clt_body_offsets a, b;
    f4 mass_a, inertia_a, mass_b, inertia_b; ///< Inverses.
    f4 nx, ny;
    f4 tangent_lever_a, tangent_lever_b; ///< Each arm's cross product with the tangent.
    f4 friction_mass, friction_impulse, belt;
    clt_grip grip;
    point_lanes first;
    union {
        struct {
            point_lanes second;
            /// The impulse at each point that undoes a unit one at the other; and 1 / (1 - their product).
            f4 undo_second, undo_first, gain;
        };
        struct {
            f4 arm, mass, impulse;
        } rolling;
    };
} contact_batch;

CLT_INLINE bool is_round(int group) { return group == GROUP_POINT || group == GROUP_POINT_WALL; }

CLT_INLINE int32_t batch_size(bool round) {
    return (int32_t)(round ? offsetof(contact_batch, rolling.impulse) + sizeof(f4) : sizeof(contact_batch));
}

int32_t clt_contact_batch_size(int group) { return batch_size(is_round(group)); }

// NOLINTBEGIN(bugprone-macro-parentheses): `batch` is the name that it declares.
#define FOR_BATCHES(run, round, batch)                                                                                 \
    for (contact_batch *batch = (run)->batches, *end = step_batches(batch, round, (run)->count); (batch) < end;        \
         (batch) = step_batches(batch, round, 1))
// NOLINTEND(bugprone-macro-parentheses)

CLT_INLINE contact_batch *step_batches(contact_batch *batch, bool round, int32_t count) {
    return (contact_batch *)((char *)batch + count * batch_size(round));
}

/// The two bodies' velocities, or their displacement.
typedef struct motions {
    f4x4 a, b;
} motions;

CLT_INLINE motions gather_both(f4 *array, const contact_batch *batch) {
    return (motions){gather(array, batch->a), gather(array, batch->b)};
}

CLT_INLINE void scatter_both(f4 *array, const contact_batch *batch, const motions *both) {
    scatter_two(array, batch->a, both->a, batch->b, both->b);
}

CLT_INLINE f4 along(const motions *both, f4 x, f4 y, f4 lever_a, f4 lever_b) {
    return ((both->b.x - both->a.x) * x + (both->b.y - both->a.y) * y) + (both->b.z * lever_b - both->a.z * lever_a);
}

CLT_INLINE f4 parting(const motions *both, const contact_batch *batch, const point_lanes *point) {
    return along(both, batch->nx, batch->ny, point->lever_a, point->lever_b);
}

CLT_INLINE f4 slipping(const motions *both, const contact_batch *batch) {
    return along(both, -batch->ny, batch->nx, batch->tangent_lever_a, batch->tangent_lever_b) - batch->belt;
}

CLT_INLINE void shove(motions *both, const contact_batch *batch, f4 x, f4 y, f4 impulse) {
    f4 on_a = batch->mass_a * impulse;
    f4 on_b = batch->mass_b * impulse;
    both->a.x -= x * on_a;
    both->a.y -= y * on_a;
    both->b.x += x * on_b;
    both->b.y += y * on_b;
}

CLT_INLINE void apply(motions *both, const contact_batch *batch, f4 x, f4 y, f4 lever_a, f4 lever_b, f4 impulse) {
    shove(both, batch, x, y, impulse);
    both->a.z -= lever_a * batch->inertia_a * impulse;
    both->b.z += lever_b * batch->inertia_b * impulse;
}

CLT_INLINE void press_point(motions *both, contact_batch *batch, f4 wanted) {
    point_lanes *point = &batch->first;
    f4 change = f4_max(wanted, -point->impulse);
    point->impulse += change;
    apply(both, batch, batch->nx, batch->ny, point->lever_a, point->lever_b, change);
}

// Given the change that each point wants on its own, finds the two that hold together. One after the other, they
// would tilt every box the same way.
CLT_INLINE void press_face(motions *both, contact_batch *batch, f4 wanted_first, f4 wanted_second) {
    point_lanes *first = &batch->first;
    point_lanes *second = &batch->second;
    f4 one = f4_max((wanted_first - batch->undo_second * wanted_second) * batch->gain, -first->impulse);
    f4 two = f4_max(wanted_second - batch->undo_first * one, -second->impulse);
    one = f4_max(wanted_first - batch->undo_second * two, -first->impulse);
    first->impulse += one;
    second->impulse += two;
    shove(both, batch, batch->nx, batch->ny, one + two);
    both->a.z -= (first->lever_a * one + second->lever_a * two) * batch->inertia_a;
    both->b.z += (first->lever_b * one + second->lever_b * two) * batch->inertia_b;
}

CLT_INLINE void apply_friction(motions *both, const contact_batch *batch, f4 impulse) {
    apply(both, batch, -batch->ny, batch->nx, batch->tangent_lever_a, batch->tangent_lever_b, impulse);
}

CLT_INLINE void apply_torque(motions *both, const contact_batch *batch, f4 impulse) {
    both->a.z -= batch->inertia_a * impulse;
    both->b.z += batch->inertia_b * impulse;
}

CLT_INLINE f4 mass_along(const contact_batch *batch, f4 lever_a, f4 lever_b) {
    return f4_inverse_or_zero(batch->mass_a + batch->mass_b + batch->inertia_a * lever_a * lever_a +
                              batch->inertia_b * lever_b * lever_b);
}

CLT_INLINE void prepare_point(motions *warmed, const contact_batch *batch, point_lanes *point, f4x4 frame, f4x4 source,
                              float h) {
    point->lever_b = source.x * frame.y - source.y * frame.x;
    point->lever_a = (source.x - frame.z) * frame.y - (source.y - frame.w) * frame.x;
    point->mass = mass_along(batch, point->lever_a, point->lever_b);
    point->separation = point->start_separation = source.z;
    point->impulse = source.w * h;
    apply(warmed, batch, frame.x, frame.y, point->lever_a, point->lever_b, point->impulse);
}

CLT_INLINE void couple_points(contact_batch *batch) {
    f4 shared = batch->mass_a + batch->mass_b + batch->inertia_a * batch->first.lever_a * batch->second.lever_a +
                batch->inertia_b * batch->first.lever_b * batch->second.lever_b;
    batch->undo_second = shared * batch->first.mass;
    batch->undo_first = shared * batch->second.mass;
    batch->gain = 1 / f4_max(1 - batch->undo_first * batch->undo_second, f4_all(LEAST_INDEPENDENCE));
}

CLT_COLD static void prepare_belts(const clt_world *world, contact_batch *batch, const int32_t *sources) {
    for (int lane = 0; lane < 4 && sources[lane]; lane++)
        batch->belt[lane] = belt_speed(world, &world->contacts.at[sources[lane] - 1]);
}

CLT_STAGE static void fetch_manifolds(const clt_world *world, const clt_lanes *first, const clt_lanes *end) {
    const clt_contact_manifold *manifolds = world->manifolds.at;
    for (const clt_lanes *lanes = first; lanes < end && lanes < first + FETCHED_BATCHES; lanes++) {
        for (int lane = 0; lane < 4; lane++) fetch(&manifolds[lanes->sources[lane] - (lanes->sources[lane] > 0)]);
    }
}

CLT_STAGE void clt_prepare_contacts(const clt_solver *solver, const clt_run *run) {
    static const clt_contact_manifold no_manifold;
    const clt_world *world = solver->world;
    const clt_lanes *lanes = run->lanes;
    bool round = is_round(run->group);
    float h = solver->h;
    clt_sliding sliding = clt_blank_sliding(world, h, round);
    FOR_BATCHES(run, round, batch) {
        if ((lanes - run->lanes) % FETCHED_BATCHES == 0) fetch_manifolds(world, lanes, run->lanes + run->count);
        const int32_t *sources = lanes->sources;
        batch->a = lanes->a;
        batch->b = lanes++->b;
        const void *manifolds[4];
        for (int lane = 0; lane < 4; lane++)
            manifolds[lane] = sources[lane] ? &world->manifolds.at[sources[lane] - 1] : &no_manifold;
        motions masses = gather_both(solver->masses, batch);
        batch->mass_a = masses.a.x;
        batch->inertia_a = masses.a.y;
        batch->mass_b = masses.b.x;
        batch->inertia_b = masses.b.y;
        f4x4 frame = f4_fields(manifolds, offsetof(clt_contact_manifold, normal));
        f4x4 first = f4_fields(manifolds, offsetof(clt_contact_manifold, points[0]));
        f4x4 rubbing = f4_fields(manifolds, offsetof(clt_contact_manifold, friction));
        batch->nx = frame.x;
        batch->ny = frame.y;
        batch->tangent_lever_b = first.x * frame.x + first.y * frame.y;
        batch->tangent_lever_a = batch->tangent_lever_b - (frame.z * frame.x + frame.w * frame.y);
        batch->friction_mass = mass_along(batch, batch->tangent_lever_a, batch->tangent_lever_b);
        batch->friction_impulse = rubbing.z * h;
        batch->belt = F4_ZERO;
        if (world->has_belts) prepare_belts(world, batch, sources);

        motions warmed = gather_both(solver->velocities, batch);
        prepare_point(&warmed, batch, &batch->first, frame, first, h);
        apply_friction(&warmed, batch, batch->friction_impulse);
        sliding.normal_mass = batch->first.mass;
        sliding.load = first.w;
        if (round) {
            batch->rolling.arm = rubbing.y;
            batch->rolling.mass = f4_inverse_or_zero(batch->inertia_a + batch->inertia_b);
            batch->rolling.impulse = rubbing.w * h;
            apply_torque(&warmed, batch, batch->rolling.impulse);
        } else {
            f4x4 second = f4_fields(manifolds, offsetof(clt_contact_manifold, points[1]));
            prepare_point(&warmed, batch, &batch->second, frame, second, h);
            couple_points(batch);
            sliding.normal_mass = 0.5f * (batch->first.mass + batch->second.mass);
            sliding.load = first.w + second.w;
            sliding.rise = second.z - first.z;
            sliding.evenness = 2 * f4_min(first.w, second.w) * f4_inverse_or_zero(sliding.load);
        }
        scatter_both(solver->velocities, batch, &warmed);

        motions start = gather_both(solver->starts, batch);
        sliding.sources = sources;
        sliding.friction = rubbing.x;
        sliding.rolling_arm = rubbing.y;
        sliding.friction_force = rubbing.z;
        sliding.nx = frame.x;
        sliding.ny = frame.y;
        sliding.slip = f4_abs(slipping(&start, batch));
        sliding.spin = start.b.z - start.a.z;
        sliding.tangent_mass = batch->friction_mass;
        sliding.inverse_mass_a = batch->mass_a;
        sliding.inverse_mass_b = batch->mass_b;
        batch->grip = solver->laws->grip(world, &sliding);
    }
}

typedef struct soft_lanes {
    f4 bias_rate, mass_scale, impulse_scale, per_h;
} soft_lanes;

// A separation may just close in this substep; an overlap is a stiff, heavily damped spring.
CLT_INLINE f4 biased_impulse(const motions *both, const contact_batch *batch, const point_lanes *point,
                             const soft_lanes *soft, f4 load) {
    f4 speed = parting(both, batch, point);
    f4 rigid = point->mass * (speed + point->separation * soft->per_h);
    f4 sprung =
        load * soft->impulse_scale +
        point->mass * (speed * soft->mass_scale + f4_max(point->separation * soft->bias_rate, f4_all(-MAX_BIAS_SPEED)));
    return -f4_pick(point->separation > 0, rigid, sprung);
}

CLT_STAGE void clt_solve_contacts(const clt_solver *solver, const clt_run *run) {
    bool round = is_round(run->group);
    bool is_wall = run->group >= GROUP_FACE_WALL;
    clt_softness softness = softness_of(CONTACT_FREQUENCY * solver->stiffening * (is_wall ? 2.0f : 1.0f),
                                        is_wall ? WALL_DAMPING : CONTACT_DAMPING, solver->h);
    soft_lanes soft = {f4_all(softness.bias_rate * softness.mass_scale), f4_all(softness.mass_scale),
                       f4_all(softness.impulse_scale), f4_all(solver->per_h)};
    f4 *velocities = solver->velocities;
    FOR_BATCHES(run, round, batch) {
        motions both = gather_both(velocities, batch);
        if (round) {
            press_point(&both, batch, biased_impulse(&both, batch, &batch->first, &soft, batch->first.impulse));
        } else {
            f4 evening = (batch->second.impulse - batch->first.impulse) * (0.5f * SHARED_GIVE);
            press_face(&both, batch, biased_impulse(&both, batch, &batch->first, &soft, batch->first.impulse + evening),
                       biased_impulse(&both, batch, &batch->second, &soft, batch->second.impulse - evening));
        }
        scatter_both(velocities, batch, &both);
    }
}

CLT_INLINE f4 relaxed_impulse(const motions *both, const contact_batch *batch, const point_lanes *point, f4 per_h) {
    return -point->mass * (parting(both, batch, point) + f4_max(point->separation, F4_ZERO) * per_h);
}

CLT_STAGE void clt_relax_contacts(const clt_solver *solver, const clt_run *run) {
    bool round = is_round(run->group);
    f4 per_h = f4_all(solver->per_h);
    f4 *velocities = solver->velocities;
    f4 *all_displacements = solver->displacements;
    FOR_BATCHES(run, round, batch) {
        motions displacements = gather_both(all_displacements, batch);
        batch->first.separation = batch->first.start_separation + parting(&displacements, batch, &batch->first);
        if (!round)
            batch->second.separation = batch->second.start_separation + parting(&displacements, batch, &batch->second);

        motions both = gather_both(velocities, batch);
        f4 wanted = relaxed_impulse(&both, batch, &batch->first, per_h);
        f4 load;
        if (round) {
            press_point(&both, batch, wanted);
            load = batch->first.impulse;
            f4 most = batch->rolling.arm * load;
            f4 torque = f4_clamp(batch->rolling.impulse - batch->rolling.mass * (both.b.z - both.a.z), -most, most);
            apply_torque(&both, batch, torque - batch->rolling.impulse);
            batch->rolling.impulse = torque;
        } else {
            press_face(&both, batch, wanted, relaxed_impulse(&both, batch, &batch->second, per_h));
            load = batch->first.impulse + batch->second.impulse;
        }
        f4 stopping = batch->friction_impulse - batch->friction_mass * slipping(&both, batch);
        f4 limit = friction_limit(&batch->grip, load, stopping);
        f4 friction = f4_clamp(stopping, -limit, limit);
        apply_friction(&both, batch, friction - batch->friction_impulse);
        batch->friction_impulse = friction;
        scatter_both(velocities, batch, &both);
    }
}

CLT_INLINE f4x4 keep_lanes(i4 mask, f4x4 motion) {
    return (f4x4){f4_keep(mask, motion.x), f4_keep(mask, motion.y), f4_keep(mask, motion.z), F4_ZERO};
}

CLT_STAGE void clt_add_contact_work(const clt_solver *solver, const clt_run *run) {
    if (run->group < GROUP_FACE_WALL && !solver->world->has_belts) return;
    bool round = is_round(run->group);
    FOR_BATCHES(run, round, batch) {
        motions both = gather_both(solver->velocities, batch);
        motions walls = {keep_lanes(batch->mass_a == 0, both.a), keep_lanes(batch->mass_b == 0, both.b)};
        f4 on_walls = batch->first.impulse * parting(&walls, batch, &batch->first) +
                      batch->friction_impulse * slipping(&walls, batch);
        on_walls += round ? batch->rolling.impulse * (walls.b.z - walls.a.z)
                          : batch->second.impulse * parting(&walls, batch, &batch->second);
        add_work(solver, batch->a, batch->b, batch->mass_a > 0, -on_walls);
    }
}

CLT_STAGE void clt_sum_contact_impulses(const clt_solver *solver, const clt_run *run) {
    (void)solver;
    bool round = is_round(run->group);
    f4 *sums = run->impulses;
    FOR_BATCHES(run, round, batch) {
        sums[0] += batch->first.impulse;
        if (!round) sums[1] += batch->second.impulse;
        sums += 2;
    }
}

CLT_STAGE void clt_store_contact_impulses(const clt_world *world, const clt_run *run, const float *taken_back) {
    const clt_lanes *lanes = run->lanes;
    const float *sums = (const float *)run->impulses;
    FOR_BATCHES(run, is_round(run->group), batch) {
        for (int lane = 0; lane < 4 && lanes->sources[lane]; lane++) {
            int32_t mover = (batch->mass_a[lane] > 0 ? batch->a : batch->b).at[lane] / (int32_t)sizeof(f4);
            float kept = taken_back ? 1 - taken_back[mover] : 1;
            add_to_mean_forces(world, lanes->sources[lane] - 1, vec_scale(vec(sums[lane], sums[4 + lane]), kept));
        }
        lanes++;
        sums += 8;
    }
}

// However hard a body is pressed, a wall gives by no more than the allowed depth: the rest is undone here, without
// adding velocity. A body that starts deep inside leaves over a few steps.
CLT_COLD static void eject(const clt_solver *solver, const contact_batch *batch, int lane, int32_t index) {
    const clt_world *world = solver->world;
    const clt_contact *contact = &world->contacts.at[index];
    const clt_contact_manifold *manifold = &world->manifolds.at[index];
    bool is_b_movable = batch->mass_b[lane] > 0;
    if (!is_b_movable && !(batch->mass_a[lane] > 0)) return;
    f4 *displacement_a = &BODY_AT(solver->displacements, batch->a, lane);
    f4 *displacement_b = &BODY_AT(solver->displacements, batch->b, lane);
    float separation = CLT_HUGE;
    float start_separation = CLT_HUGE;
    for (int i = 0; i < contact->count; i++) {
        clt_vec arm = manifold->points[i].arm;
        clt_vec apart =
            vec_sub(motion_at(*displacement_b, arm), motion_at(*displacement_a, vec_sub(arm, manifold->origin_a)));
        separation = minf(separation, manifold->points[i].separation + vec_dot(apart, manifold->normal));
        start_separation = minf(start_separation, manifold->points[i].separation);
    }
    float min_extent = world->shapes.at[is_b_movable ? contact->shape_b : contact->shape_a].min_extent;
    float excess = minf(-0.75f * allowed_depth(min_extent), start_separation + maxf(min_extent, 2)) - separation;
    if (excess <= 0) return;
    world->step_flags.at[is_b_movable ? contact->body_b : contact->body_a] |= STEP_SHIFTED;
    *(is_b_movable ? displacement_b : displacement_a) +=
        (f4){manifold->normal.x, manifold->normal.y, 0, 0} * (is_b_movable ? excess : -excess);
}

CLT_STAGE void clt_store_contact_forces(const clt_solver *solver, const clt_run *run) {
    const clt_world *world = solver->world;
    const clt_lanes *lanes = run->lanes;
    bool round = is_round(run->group);
    FOR_BATCHES(run, round, batch) {
        f4x4 forces = f4_transpose(batch->first.separation, f4_flush(batch->first.impulse * solver->per_h),
                                   f4_flush(batch->friction_impulse * solver->per_h),
                                   f4_flush((round ? batch->rolling.impulse : batch->second.impulse) * solver->per_h));
        const f4 records[4] = {forces.x, forces.y, forces.z, forces.w};
        f4 separation = round ? batch->first.separation : f4_min(batch->first.separation, batch->second.separation);
        uint32_t sunk = run->group >= GROUP_FACE_WALL ? i4_bits(separation < -0.03f) : 0;
        const int32_t *sources = lanes++->sources;
        for (int lane = 0; lane < 4 && sources[lane]; lane++) {
            clt_contact_manifold *manifold = &world->manifolds.at[sources[lane] - 1];
            if (sunk >> lane & 1) eject(solver, batch, lane, sources[lane] - 1);
            f4 record = records[lane];
            manifold->points[0].separation = record[0];
            manifold->points[0].force = record[1];
            manifold->friction_force = record[2];
            *(round ? &manifold->rolling_torque : &manifold->points[1].force) = record[3];
            if (!round) manifold->points[1].separation = *((const float *)&batch->second.separation + lane);
        }
    }
}

// Compounds that were made inside each other can be locked together: one part is pushed out one way, and another the
// opposite way. The solver would fight itself over that for ever, and the two would thrash about. So the overlap that
// no move can remove is hidden from it, and they rest as they are.
#include "solver/solver.h"

/// px. Less overlap than this is left to the solver.
#define LEAST_LOCK 0.3f
/// px. The solver sees no more than this between two bodies that are both locked.
#define GENTLE_DEPTH 0.6f
/// Cosines between two normals. From the first to the second, they go from a wedge that can slide out to a lock.
#define WEDGED (-0.2f)
#define LOCKED (-0.7f)

static bool may_be_tangled(const clt_world *world, const clt_constraint *constraint) {
    return constraint->group >= GROUP_FACE && constraint->movers == BOTH_MOVE &&
           (world->flags.at[constraint->a] | world->flags.at[constraint->b]) & BODY_COMPOUND;
}

static bool is_deep(const clt_world *world, const clt_constraint *constraint) {
    return depth_of(&world->manifolds.at[constraint->source]) >= LEAST_LOCK;
}

// How much of a contact's overlap another, between the same two bodies, keeps from being removed.
CLT_COLD static float locked_by(const clt_world *world, const clt_constraint *own, const clt_constraint *other) {
    const clt_contact_manifold *one = &world->manifolds.at[own->source];
    const clt_contact_manifold *two = &world->manifolds.at[other->source];
    float cosine = vec_dot(one->normal, two->normal) * (own->a == other->a ? 1.0f : -1.0f);
    return (depth_of(one) + minf(depth_of(two), 0)) * clampf((cosine - WEDGED) / (LOCKED - WEDGED), 0, 1);
}

// `latest` and `earlier` link the contacts of each body with those in higher slots.
CLT_COLD static void find_locks(const clt_world *world, clt_ints suspects, int32_t *latest, int32_t *earlier,
                                clt_locks *locks) {
    const clt_constraint *all = world->constraints.at;
    FOR_LISTED(world->active, slot) latest[*slot] = -1;
    FOR_LISTED(suspects, index) {
        int32_t i = *index;
        int32_t *head = &latest[all[i].a < all[i].b ? all[i].a : all[i].b];
        earlier[i] = *head;
        *head = i;
    }
    FOR_LISTED(suspects, index) {
        const clt_constraint *own = &all[*index];
        if (!is_deep(world, own)) continue;
        float depth = 0;
        for (int32_t i = latest[own->a < own->b ? own->a : own->b]; i >= 0; i = earlier[i]) {
            if (all[i].a + all[i].b == own->a + own->b) depth = maxf(depth, locked_by(world, own, &all[i]));
        }
        locks->at[locks->count++] = (clt_lock){own->source, depth};
    }
}

// Three or more can be locked in a ring, which no two of them show. So bodies in a tangle push each other only gently.
CLT_COLD static void loosen_tangles(clt_world *world, int32_t *is_tangled, clt_locks locks) {
    uint32_t *flags = world->flags.at;
    FOR_LISTED(world->active, slot) is_tangled[*slot] = false;
    for (const clt_lock *lock = locks.at; lock < locks.at + locks.count; lock++) {
        const clt_contact *contact = &world->contacts.at[lock->contact];
        bool is_caught = (flags[contact->body_a] | flags[contact->body_b]) & BODY_TANGLED &&
                         flags[contact->body_a] & flags[contact->body_b] & BODY_COMPOUND;
        if (lock->depth > GENTLE_DEPTH || is_caught) is_tangled[contact->body_a] = is_tangled[contact->body_b] = true;
    }
    FOR_LISTED(world->active, slot) {
        flags[*slot] = (flags[*slot] & ~BODY_TANGLED) | (is_tangled[*slot] ? BODY_TANGLED : 0);
    }
    for (clt_lock *lock = locks.at; lock < locks.at + locks.count; lock++) {
        const clt_contact *contact = &world->contacts.at[lock->contact];
        if (!(flags[contact->body_a] & flags[contact->body_b] & BODY_TANGLED)) continue;
        // Each substep level pushes twice as fast.
        float gentle = GENTLE_DEPTH / (float)(1 << (flags[contact->body_a] & BODY_LEVEL) / BODY_LEVEL_UNIT);
        lock->depth = maxf(lock->depth, depth_of(&world->manifolds.at[lock->contact]) - gentle);
    }
}

CLT_COLD static void open_locks(clt_world *world, clt_locks locks, float way) {
    for (const clt_lock *lock = locks.at; lock < locks.at + locks.count; lock++) {
        clt_contact_point *points = world->manifolds.at[lock->contact].points;
        for (int i = 0; i < 2; i++) points[i].separation += way * lock->depth;
    }
}

CLT_STAGE bool clt_hide_locks(clt_world *world, clt_locks *locks) {
    if (clt_list_active(world, BODY_COMPOUND | BODY_TANGLED, 0).count == 0) return true;
    int32_t deep = 0;
    clt_ints suspects = {.at = TAKE(world, int32_t, world->constraints.count)};
    if (!suspects.at) return false;
    for (int32_t i = 0; i < world->constraints.count; i++) {
        if (!may_be_tangled(world, &world->constraints.at[i])) continue;
        suspects.at[suspects.count++] = i;
        deep += is_deep(world, &world->constraints.at[i]);
    }
    if (deep == 0) {
        FOR_LISTED(clt_list_active(world, BODY_TANGLED, 0), slot) world->flags.at[*slot] &= ~BODY_TANGLED;
        return true;
    }
    locks->at = TAKE(world, clt_lock, deep);
    int32_t *latest = TAKE(world, int32_t, world->bodies.count);
    int32_t *earlier = TAKE(world, int32_t, world->constraints.count);
    if (!locks->at || !latest || !earlier) return false;
    find_locks(world, suspects, latest, earlier, locks);
    loosen_tangles(world, latest, *locks);
    open_locks(world, *locks, 1);
    return true;
}

void clt_reveal_locks(clt_world *world, clt_locks locks) {
    if (locks.count > 0) open_locks(world, locks, -1);
}

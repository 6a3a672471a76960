// Islands: movable bodies that push or pull each other. They sleep as wholes, and each gets the effort that it needs.
//
// A constraint gives in proportion to its load, and halving the substep makes it four times stiffer. So a small island
// under a heavy load (a column, a weight on a chain) moves up a tier, which doubles its substeps. Large islands stay in
// tier 0: their cost matters, and their width keeps them steady.
#include "dynamics/joint.h"
#include "dynamics/solver.h"

#define TIERS 4
/// Steps for which a body keeps a tier after it was last needed: this many for each step in which it was, so that a
/// passing blow costs little; and at most.
#define HOLD_GAIN 4.0f
#define TIER_HOLD 90
/// px/tick^2. The mean load on an island's constraints from which each tier above 0 is wanted.
static const float TIER_LOADS[TIERS - 1] = {1.6f, 2.8f, 6};
/// Constraints, times their tier's cost, that an island may have: this much for each unit of load, within the bounds.
#define BUDGET_PER_LOAD 100.0f
#define LEAST_BUDGET 128.0f
#define GREATEST_BUDGET 2048.0f
/// With this many tasks and no tier in use, islands are looked for only now and then.
#define BUSY 1024

/// Lanes of an island's sums.
enum { SUM_LOAD, SUM_TASKS, SUM_JOINTS, SUM_TIER };

CLT_INLINE int32_t root_of(int32_t *parents, int32_t slot) {
    while (parents[slot] != slot) slot = parents[slot] = parents[parents[slot]];
    return slot;
}

int32_t clt_island_of(clt_world *world, int32_t slot) { return root_of(world->parents.at, slot); }

CLT_INLINE bool is_movable(const clt_world *world, int32_t slot) {
    return slot >= 0 && world->flags.at[slot] & BODY_MOVABLE;
}

CLT_INLINE void join(clt_world *world, int32_t a, int32_t b) {
    a = root_of(world->parents.at, a);
    b = root_of(world->parents.at, b);
    world->parents.at[a > b ? a : b] = a > b ? b : a;
}

CLT_STAGE static f4 sums_of(const clt_world *world, const clt_task *task) {
    float inverse_mass = (task->a < 0 ? 0 : world->bodies.at[task->a].inverse_mass) +
                         (task->b < 0 ? 0 : world->bodies.at[task->b].inverse_mass);
    if (task->group < GROUP_FLAT)
        return (f4){vec_length(world->joints.at[task->source / JOINT_ROWS].load) * inverse_mass, 1, 1, 0};
    const clt_contact_point *points = world->touches.at[task->source].points;
    return (f4){(points[0].force + points[1].force) * inverse_mass, 1, 0, 0};
}

CLT_COLD static float wanted_tier(f4 sums, bool with_slack) {
    float load = sums[SUM_LOAD] / maxf(sums[SUM_TASKS], 1) * (with_slack ? 1.3f : 1);
    float budget = clampf(BUDGET_PER_LOAD * load, LEAST_BUDGET, GREATEST_BUDGET);
    int tier = 0;
    // Joints lose energy in proportion to the substep, so small mechanisms always go up one.
    while (tier < TIERS - 1 && (load > TIER_LOADS[tier] || (tier == 0 && sums[SUM_JOINTS] > 0)) &&
           sums[SUM_TASKS] * (float)(2 << tier) <= budget) {
        tier++;
    }
    return (float)tier;
}

// Leaves each root's tier in its sums.
static void choose_tiers(clt_world *world, clt_ints members, f4 *sums) {
    for (int32_t i = 0; i < members.count; i++) {
        int32_t slot = members.at[i];
        clt_traits *body = &world->traits.at[slot];
        if (!(world->flags.at[slot] & BODY_MOVABLE)) continue;
        f4 *island = &sums[root_of(world->parents.at, slot)];
        if ((*island)[SUM_TASKS] == 0 || 2 * (*island)[SUM_TASKS] > GREATEST_BUDGET) {
            body->tier = 0;
            continue;
        }
        // The slack keeps an island near a threshold from changing its stiffness back and forth.
        uint8_t wanted = (uint8_t)wanted_tier(*island, body->tier > 0);
        bool affordable = (*island)[SUM_TASKS] * (float)(1 << body->tier) <= GREATEST_BUDGET;
        if (wanted >= body->tier || body->tier_hold == 0 || !affordable) {
            body->tier = wanted;
            body->tier_hold = wanted ? (uint8_t)minf(body->tier_hold + HOLD_GAIN, TIER_HOLD) : 1;
        }
        body->tier_hold--;
        (*island)[SUM_TIER] = maxf((*island)[SUM_TIER], body->tier);
    }
}

// The bodies that need an island. One in free flight does only if it may sleep.
static clt_ints list_members(clt_world *world) {
    return world->head.settings.sleeping || world->joints.count > 0 ? world->active
                                                                    : clt_list_active(world, BODY_TOUCHING);
}

// Whether no island can want a tier, because no one contact would.
static bool is_light(const clt_world *world) {
    for (int32_t i = 0; i < world->tasks.count; i++) {
        f4 sums = sums_of(world, &world->tasks.at[i]);
        if (sums[SUM_JOINTS] > 0 || sums[SUM_LOAD] > TIER_LOADS[0]) return false;
    }
    return true;
}

static bool needs_islands(const clt_world *world) {
    if (world->head.settings.sleeping) return true;
    if (world->tasks.count == 0) return false;
    if (world->head.has_tiers || world->has_mending) return true;
    return !(world->tasks.count > BUSY && world->head.steps % 8) && !is_light(world);
}

CLT_STAGE uint32_t clt_build_islands(clt_world *world) {
    if (!needs_islands(world)) return 1;
    clt_ints members = list_members(world);
    f4 *sums = world->work.at;
    for (int32_t i = 0; i < members.count; i++) {
        int32_t slot = members.at[i];
        world->parents.at[slot] = slot;
        sums[slot] = F4_ZERO;
    }
    for (int32_t i = 0; i < world->tasks.count; i++) {
        const clt_task *task = &world->tasks.at[i];
        if (task->movers == 3) join(world, task->a, task->b);
        sums[task->movers & 1 ? task->a : task->b] += sums_of(world, task);
    }
    for (int32_t i = 0; i < world->springs.count; i++) {
        const int32_t *bodies = world->joints.at[world->springs.at[i]].bodies;
        if (is_movable(world, bodies[0]) && is_movable(world, bodies[1])) join(world, bodies[0], bodies[1]);
    }
    for (int32_t i = 0; i < members.count; i++) {
        int32_t slot = members.at[i];
        int32_t root = root_of(world->parents.at, slot);
        if (root != slot) sums[root] += sums[slot];
    }
    choose_tiers(world, members, sums);
    uint32_t tiers = 0;
    for (int32_t i = 0; i < world->tasks.count; i++) {
        clt_task *task = &world->tasks.at[i];
        task->tier = (uint8_t)sums[root_of(world->parents.at, task->movers & 1 ? task->a : task->b)][SUM_TIER];
        tiers |= 1U << task->tier;
    }
    world->head.has_tiers = tiers > 1;
    return tiers;
}

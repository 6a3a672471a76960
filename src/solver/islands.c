// Islands: movable bodies that push or pull each other. They sleep as wholes, and each gets the effort that it needs.
//
// A constraint gives in proportion to its load, and halving the substep makes it four times stiffer. So a small island
// under a heavy load (a column, a weight on a chain) moves up a substep level, which doubles its substeps. Large
// islands stay in level 0: their cost matters, and their width keeps them steady.
#include "solver/solver.h"

#define LEVELS 4
/// Steps for which a body keeps a level after it was last needed: this many for each step in which it was, so that a
/// passing blow costs little; and at most.
#define HOLD_GAIN 4.0f
#define LEVEL_HOLD 90
/// px/tick^2. The mean load on an island's constraints from which each level above 0 is wanted.
static const float LEVEL_LOADS[LEVELS - 1] = {1.6f, 2.8f, 6};
/// Constraints, times their level's cost, that an island may have: this much for each unit of load, within the bounds.
#define BUDGET_PER_LOAD 100.0f
#define LEAST_BUDGET 128.0f
#define GREATEST_BUDGET 2048.0f
/// With this many constraints and no level in use, islands are looked for only now and then.
#define BUSY 1024

/// Lanes of an island's sums.
enum { SUM_LOAD, SUM_CONSTRAINTS, SUM_JOINTS, SUM_LEVEL };

CLT_INLINE int32_t root_of(int32_t *parents, int32_t slot) {
    while (parents[slot] != slot) slot = parents[slot] = parents[parents[slot]];
    return slot;
}

int32_t clt_island_of(clt_world *world, int32_t slot) { return root_of(world->scratch.islands, slot); }

CLT_INLINE bool is_movable(const clt_world *world, int32_t slot) {
    return slot >= 0 && world->step_flags.at[slot] & STEP_MOVABLE;
}

CLT_INLINE void join(clt_world *world, int32_t a, int32_t b) {
    a = root_of(world->scratch.islands, a);
    b = root_of(world->scratch.islands, b);
    world->scratch.islands[a > b ? a : b] = a > b ? b : a;
}

CLT_STAGE static f4 sums_of(const clt_world *world, const clt_constraint *constraint) {
    float inverse_mass = (constraint->a < 0 ? 0 : world->bodies.at[constraint->a].inverse_mass) +
                         (constraint->b < 0 ? 0 : world->bodies.at[constraint->b].inverse_mass);
    if (constraint->group < GROUP_FACE)
        return (f4){vec_length(world->joints.at[constraint->source / JOINT_ROWS].load) * inverse_mass, 1, 1, 0};
    const clt_contact_point *points = world->manifolds.at[constraint->source].points;
    return (f4){(points[0].force + points[1].force) * inverse_mass, 1, 0, 0};
}

CLT_COLD static float wanted_level(f4 sums, bool with_slack) {
    float load = sums[SUM_LOAD] / maxf(sums[SUM_CONSTRAINTS], 1) * (with_slack ? 1.3f : 1);
    float budget = clampf(BUDGET_PER_LOAD * load, LEAST_BUDGET, GREATEST_BUDGET);
    int level = 0;
    // Joints lose energy in proportion to the substep, so small mechanisms always go up one.
    while (level < LEVELS - 1 && (load > LEVEL_LOADS[level] || (level == 0 && sums[SUM_JOINTS] > 0)) &&
           sums[SUM_CONSTRAINTS] * (float)(2 << level) <= budget) {
        level++;
    }
    return (float)level;
}

// Leaves each root's level in its sums.
static void choose_levels(clt_world *world, clt_ints members, f4 *sums) {
    for (int32_t i = 0; i < members.count; i++) {
        int32_t slot = members.at[i];
        clt_body_properties *body = &world->properties.at[slot];
        if (!(world->step_flags.at[slot] & STEP_MOVABLE)) continue;
        f4 *island = &sums[root_of(world->scratch.islands, slot)];
        if ((*island)[SUM_CONSTRAINTS] == 0 || 2 * (*island)[SUM_CONSTRAINTS] > GREATEST_BUDGET) {
            body->level = 0;
            continue;
        }
        // The slack keeps an island near a threshold from changing its stiffness back and forth.
        uint8_t wanted = (uint8_t)wanted_level(*island, body->level > 0);
        bool affordable = (*island)[SUM_CONSTRAINTS] * (float)(1 << body->level) <= GREATEST_BUDGET;
        if (wanted >= body->level || body->level_hold == 0 || !affordable) {
            body->level = wanted;
            body->level_hold = wanted ? (uint8_t)minf(body->level_hold + HOLD_GAIN, LEVEL_HOLD) : 1;
        }
        body->level_hold--;
        (*island)[SUM_LEVEL] = maxf((*island)[SUM_LEVEL], body->level);
    }
}

// The bodies that need an island. One in free motion does only if it may sleep.
static clt_ints list_members(clt_world *world) {
    return world->head.settings.sleeping || world->joints.count > 0 ? world->active
                                                                    : clt_list_active(world, 0, STEP_TOUCHING);
}

// Whether no island can want a level, because no one contact would.
static bool is_light(const clt_world *world) {
    for (int32_t i = 0; i < world->constraints.count; i++) {
        f4 sums = sums_of(world, &world->constraints.at[i]);
        if (sums[SUM_JOINTS] > 0 || sums[SUM_LOAD] > LEVEL_LOADS[0]) return false;
    }
    return true;
}

static bool needs_islands(const clt_world *world) {
    if (world->head.settings.sleeping) return true;
    if (world->constraints.count == 0) return false;
    if (world->head.has_levels || world->has_initial_error) return true;
    return !(world->constraints.count > BUSY && world->head.steps % 8) && !is_light(world);
}

// Returns a bit for each level in use.
CLT_STAGE static uint32_t build(clt_world *world, f4 *sums) {
    clt_ints members = list_members(world);

    for (int32_t i = 0; i < members.count; i++) {
        int32_t slot = members.at[i];
        world->scratch.islands[slot] = slot;
        sums[slot] = F4_ZERO;
    }
    for (int32_t i = 0; i < world->constraints.count; i++) {
        const clt_constraint *constraint = &world->constraints.at[i];
        if (constraint->movers == 3) join(world, constraint->a, constraint->b);
        sums[constraint->movers & 1 ? constraint->a : constraint->b] += sums_of(world, constraint);
    }
    for (int32_t i = 0; i < world->springs.count; i++) {
        const int32_t *bodies = world->joints.at[world->springs.at[i]].bodies;
        if (is_movable(world, bodies[0]) && is_movable(world, bodies[1])) join(world, bodies[0], bodies[1]);
    }
    for (int32_t i = 0; i < members.count; i++) {
        int32_t slot = members.at[i];
        int32_t root = root_of(world->scratch.islands, slot);
        if (root != slot) sums[root] += sums[slot];
    }
    choose_levels(world, members, sums);
    uint32_t levels = 0;
    for (int32_t i = 0; i < world->constraints.count; i++) {
        clt_constraint *constraint = &world->constraints.at[i];
        constraint->level = (uint8_t)
            sums[root_of(world->scratch.islands, constraint->movers & 1 ? constraint->a : constraint->b)][SUM_LEVEL];
        levels |= 1U << constraint->level;
    }
    world->head.has_levels = levels > 1;
    return levels;
}

bool clt_build_islands(clt_world *world, uint32_t *levels) {
    *levels = 1;
    if (!needs_islands(world)) return true;
    size_t mark = world->arena.used;
    f4 *sums = TAKE(world, f4, world->bodies.count);
    if (sums) *levels = build(world, sums);
    clt_arena_release(&world->arena, mark);
    return sums;
}

// Substep levels: effort goes where the load is.
//
// A constraint gives in proportion to its load, and halving the substep makes it four times stiffer. So a load path
// under strain (a column, a weight on a chain) moves up a level, whatever else it happens to touch. A load path is the
// bodies that pass a load to each other. One with very many constraints, a deep pile, cannot afford a level, and its
// width keeps it steady.
#include "solver/solver.h"

/// Steps for which a body keeps a level after it was last needed: this many for each step in which it was, so that a
/// passing blow costs little; and at most.
#define HOLD_GAIN 4.0f
#define LEVEL_HOLD 90
/// px/tick^2. The mean load on a path's constraints from which each level above 0 is wanted.
static const float LEVEL_LOADS[LEVELS - 1] = {1.6f, 2.8f, 6};
/// Constraints, times their level's cost, that a path may have: this much for each unit of load, within the bounds.
#define BUDGET_PER_LOAD 100.0f
#define LEAST_BUDGET 128.0f
#define GREATEST_BUDGET 2048.0f
/// A contact is on its bodies' path if it bears this share of the greatest force on either.
#define SHARED_LOAD 0.05f
/// With this many constraints and no level in use, paths are looked for only now and then.
#define BUSY 1024

/// Lanes of a path's sums.
enum { SUM_LOAD, SUM_CONSTRAINTS, SUM_JOINTS, SUM_LEVEL };

/// Indexed by slot, except for `forces`.
typedef struct load_paths {
    float *forces; ///< Of each constraint, in the last step.
    float *peaks;  ///< The greatest on each movable body.
    int32_t *parents;
    f4 *sums;
} load_paths;

CLT_INLINE float force_of(const clt_world *world, const clt_constraint *constraint) {
    if (constraint->group < GROUP_FACE) return vec_length(world->joints.at[constraint->source / JOINT_ROWS].load);
    const clt_contact_point *points = world->manifolds.at[constraint->source].points;
    return points[0].force + points[1].force;
}

CLT_INLINE float inverse_mass_of(const clt_world *world, const clt_constraint *constraint) {
    return (constraint->a < 0 ? 0 : world->bodies.at[constraint->a].inverse_mass) +
           (constraint->b < 0 ? 0 : world->bodies.at[constraint->b].inverse_mass);
}

/// A constraint's movable bodies. If there is only one, it is both.
typedef struct movers {
    int32_t a, b;
} movers;

CLT_INLINE movers movers_of(const clt_constraint *constraint) {
    return (movers){constraint->movers & A_MOVES ? constraint->a : constraint->b,
                    constraint->movers & B_MOVES ? constraint->b : constraint->a};
}

CLT_STAGE static void find_paths(const clt_world *world, clt_ints members, load_paths paths) {
    FOR_LISTED(members, slot) {
        paths.peaks[*slot] = 0;
        paths.parents[*slot] = *slot;
        paths.sums[*slot] = F4_ZERO;
    }
    const clt_constraint *constraints = world->constraints.at;
    int32_t count = world->constraints.count;
    for (int32_t i = 0; i < count; i++) {
        movers ends = movers_of(&constraints[i]);
        float force = paths.forces[i] = force_of(world, &constraints[i]);
        paths.peaks[ends.a] = maxf(paths.peaks[ends.a], force);
        paths.peaks[ends.b] = maxf(paths.peaks[ends.b], force);
    }
    for (int32_t i = 0; i < count; i++) {
        movers ends = movers_of(&constraints[i]);
        bool is_joint = constraints[i].group < GROUP_FACE;
        if (!is_joint && paths.forces[i] <= SHARED_LOAD * maxf(paths.peaks[ends.a], paths.peaks[ends.b])) continue;
        unite(paths.parents, ends.a, ends.b);
        paths.sums[ends.a] += (f4){paths.forces[i] * inverse_mass_of(world, &constraints[i]), 1, is_joint, 0};
    }
    FOR_LISTED(members, slot) {
        int32_t root = paths.parents[*slot] = root_of(paths.parents, *slot);
        if (root != *slot) paths.sums[root] += paths.sums[*slot];
    }
}

static int wanted_level(f4 sums, bool with_slack) {
    float load = sums[SUM_LOAD] / maxf(sums[SUM_CONSTRAINTS], 1) * (with_slack ? 1.3f : 1);
    float budget = clampf(BUDGET_PER_LOAD * load, LEAST_BUDGET, GREATEST_BUDGET);
    int level = 0;
    // Joints lose energy in proportion to the substep, so small mechanisms always go up one.
    while (level < LEVELS - 1 && (load > LEVEL_LOADS[level] || (level == 0 && sums[SUM_JOINTS] > 0)) &&
           sums[SUM_CONSTRAINTS] * (float)(2 << level) <= budget) {
        level++;
    }
    return level;
}

// Leaves in each path's sums the highest level that one of its bodies wants or holds. Returns whether any is above 0.
static bool choose_levels(clt_world *world, clt_ints members, load_paths paths) {
    bool has_levels = false;
    FOR_LISTED(members, slot) {
        f4 *path = &paths.sums[paths.parents[*slot]];
        if (!(world->step_flags.at[*slot] & STEP_MOVABLE) || 2 * (*path)[SUM_CONSTRAINTS] > GREATEST_BUDGET) continue;
        clt_body_properties *body = &world->properties.at[*slot];
        // The slack keeps a path near a threshold from changing its stiffness back and forth.
        int level = wanted_level(*path, body->level > 0);
        bool is_affordable = (*path)[SUM_CONSTRAINTS] * (float)(1 << body->level) <= GREATEST_BUDGET;
        if (level < body->level && body->level_hold > 0 && is_affordable) level = body->level;
        else body->level_hold = level ? (uint8_t)minf(body->level_hold + HOLD_GAIN, LEVEL_HOLD) : 1;
        body->level_hold--;
        (*path)[SUM_LEVEL] = maxf((*path)[SUM_LEVEL], (float)level);
        has_levels |= level > 0;
    }
    return has_levels;
}

// A constraint between two paths takes the higher level.
static void assign_levels(clt_world *world, clt_ints members, load_paths paths, bool has_levels) {
    bool is_changed = has_levels != world->head.has_levels;
    FOR_LISTED(members, slot) {
        if (!(world->step_flags.at[*slot] & STEP_MOVABLE)) continue;
        uint8_t level = (uint8_t)paths.sums[paths.parents[*slot]][SUM_LEVEL];
        is_changed |= has_levels && level != world->properties.at[*slot].level;
        world->properties.at[*slot].level = level;
    }
    for (int32_t i = 0; has_levels && i < world->constraints.count; i++) {
        movers ends = movers_of(&world->constraints.at[i]);
        float level = maxf(paths.sums[paths.parents[ends.a]][SUM_LEVEL], paths.sums[paths.parents[ends.b]][SUM_LEVEL]);
        world->constraints.at[i].level = (uint8_t)level;
        world->levels |= 1U << (int)level;
    }
    world->has_plan &= !is_changed;
    world->head.has_levels = has_levels;
}

// Whether no path can want a level, because no one constraint would.
static bool is_light(const clt_world *world) {
    for (int32_t i = 0; i < world->constraints.count; i++) {
        const clt_constraint *each = &world->constraints.at[i];
        if (each->group < GROUP_FACE || force_of(world, each) * inverse_mass_of(world, each) > LEVEL_LOADS[0])
            return false;
    }
    return true;
}

CLT_STAGE bool clt_choose_levels(clt_world *world) {
    world->levels = 1;
    if (!world->head.has_levels && ((world->constraints.count > BUSY && world->head.steps % 8) || is_light(world)))
        return true;
    size_t mark = world->arena.used;
    load_paths paths;
    paths.forces = TAKE(world, float, world->constraints.count);
    paths.peaks = TAKE(world, float, world->bodies.count);
    paths.parents = TAKE(world, int32_t, world->bodies.count);
    paths.sums = TAKE(world, f4, world->bodies.count);
    bool has_room = paths.forces && paths.peaks && paths.parents && paths.sums;
    if (has_room) {
        clt_ints members = world->joints.count > 0 ? world->active : clt_list_active(world, 0, STEP_TOUCHING);
        find_paths(world, members, paths);
        assign_levels(world, members, paths, choose_levels(world, members, paths));
    }
    clt_arena_release(&world->arena, mark);
    return has_room;
}

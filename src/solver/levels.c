// Substep levels: effort goes where the load is.
//
// A constraint gives in proportion to its load, and halving the substep makes it four times stiffer. So a load path
// under strain (a column, a weight on a chain) moves up a level, whatever else it happens to touch. A load path is the
// bodies that are joined, or that touch and bear like loads. One with very many constraints, a deep pile, cannot afford
// a level, and its width keeps it steady.
//
// A load is a constraint's force over the reduced mass of its bodies, in px/tick^2.
#include "solver/solver.h"

/// Steps for which a body keeps a level after it was last needed: this many for each step in which it was, so that a
/// passing blow costs little; and at most.
#define HOLD_GAIN 3
#define LEVEL_HOLD 90
/// The mean load on a path's constraints from which each level above 0 is wanted.
static const float LEVEL_LOADS[LEVELS - 1] = {1.6f, 2.8f, 6};
/// Constraints, times their level's cost, that a path may have: this much for each unit of load, within the bounds.
#define BUDGET_PER_LOAD 100.0f
#define LEAST_BUDGET 128.0f
#define GREATEST_BUDGET 2048.0f
/// Bodies that touch are on one path if each bears this share of what the other bears. Those at different levels need
/// the greater share, so that a path does not join and leave by turns.
#define ALIKE 0.15f
#define VERY_ALIKE 0.3f
/// Paths are looked for in every step, and a step less often for each so many constraints, down to once in the next
/// many. At that rate a load must last until the next look.
#define CONSTRAINTS_A_STEP 64
#define LONGEST_INTERVAL 8

/// Lanes of a path's sums.
enum { SUM_LOAD, SUM_CONSTRAINTS, SUM_JOINTS };

/// Indexed by slot, except for `loads`.
typedef struct load_paths {
    float *loads; ///< Of each constraint, in the last step.
    float *peaks; ///< The greatest on each movable body.
    int32_t *parents;
    f4 *sums;
} load_paths;

CLT_INLINE int level_of(const clt_world *world, int32_t slot) {
    return (int)((world->flags.at[slot] & BODY_LEVEL) / BODY_LEVEL_UNIT);
}

CLT_INLINE float load_of(const clt_world *world, const clt_constraint *constraint) {
    return force_of(world, constraint) * ((constraint->a < 0 ? 0 : world->bodies.at[constraint->a].inverse_mass) +
                                          (constraint->b < 0 ? 0 : world->bodies.at[constraint->b].inverse_mass));
}

/// A constraint's movable bodies. If there is only one, it is both.
typedef struct movers {
    int32_t a, b;
} movers;

CLT_INLINE movers movers_of(const clt_constraint *constraint) {
    return (movers){constraint->movers & A_MOVES ? constraint->a : constraint->b,
                    constraint->movers & B_MOVES ? constraint->b : constraint->a};
}

CLT_INLINE bool are_alike(const clt_world *world, const float *peaks, movers ends) {
    float lesser = minf(peaks[ends.a], peaks[ends.b]);
    float greater = maxf(peaks[ends.a], peaks[ends.b]);
    if (lesser < ALIKE * greater) return false;
    return !world->head.has_levels || lesser >= VERY_ALIKE * greater ||
           level_of(world, ends.a) == level_of(world, ends.b);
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
        float load = paths.loads[i] = load_of(world, &constraints[i]);
        paths.peaks[ends.a] = maxf(paths.peaks[ends.a], load);
        paths.peaks[ends.b] = maxf(paths.peaks[ends.b], load);
    }
    for (int32_t i = 0; i < count; i++) {
        movers ends = movers_of(&constraints[i]);
        bool is_joint = constraints[i].group < GROUP_FACE;
        if (!is_joint && !are_alike(world, paths.peaks, ends)) continue;
        unite(paths.parents, ends.a, ends.b);
        paths.sums[ends.a] += (f4){paths.loads[i], 1, is_joint, 0};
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

// `steps` have passed since the last look. A body rises one level at a time, since what was squeezed at the old
// stiffness springs back at the new.
static int level_for(clt_world *world, int32_t slot, f4 path, int steps) {
    uint8_t *hold = &world->properties.at[slot].level_hold;
    int level = level_of(world, slot);
    // The slack keeps a path near a threshold from changing its stiffness back and forth.
    int wanted = wanted_level(path, level > 0);
    if (wanted < level && *hold >= steps) {
        *hold = (uint8_t)(*hold - steps);
        return level;
    }
    bool is_passing = steps == LONGEST_INTERVAL && level == 0 && *hold == 0 && path[SUM_JOINTS] == 0;
    *hold = wanted ? (uint8_t)minf((float)(*hold + HOLD_GAIN * steps), LEVEL_HOLD) : 0;
    return is_passing ? 0 : wanted > level ? level + 1 : wanted;
}

CLT_STAGE static void choose_levels(clt_world *world, clt_ints members, load_paths paths, int steps) {
    bool has_levels = false;
    FOR_LISTED(members, slot) {
        if (!(world->step_flags.at[*slot] & STEP_MOVABLE)) continue;
        int level = level_for(world, *slot, paths.sums[paths.parents[*slot]], steps);
        has_levels |= level > 0;
        world->has_plan &= level == level_of(world, *slot);
        world->flags.at[*slot] = (world->flags.at[*slot] & ~BODY_LEVEL) | (uint32_t)level * BODY_LEVEL_UNIT;
    }
    world->has_plan &= has_levels == world->head.has_levels;
    world->head.has_levels = has_levels;
}

// A constraint between two paths takes the higher level.
CLT_STAGE static void assign_levels(clt_world *world) {
    uint32_t levels = 1;
    for (clt_constraint *each = world->constraints.at, *end = each + world->constraints.count; each < end; each++) {
        movers ends = movers_of(each);
        int a = level_of(world, ends.a);
        int b = level_of(world, ends.b);
        each->level = (uint8_t)(a > b ? a : b);
        levels |= 1U << each->level;
    }
    world->levels = levels;
}

// Whether no path can want a level, because no one constraint would.
static bool is_light(const clt_world *world) {
    for (int32_t i = 0; i < world->constraints.count; i++) {
        const clt_constraint *each = &world->constraints.at[i];
        if (each->group < GROUP_FACE || load_of(world, each) > LEVEL_LOADS[0]) return false;
    }
    return true;
}

CLT_STAGE static bool look(clt_world *world, int steps) {
    size_t mark = world->arena.used;
    load_paths paths;
    paths.loads = TAKE(world, float, world->constraints.count);
    paths.peaks = TAKE(world, float, world->bodies.count);
    paths.parents = TAKE(world, int32_t, world->bodies.count);
    paths.sums = TAKE(world, f4, world->bodies.count);
    bool has_room = paths.loads && paths.peaks && paths.parents && paths.sums;
    if (has_room) {
        clt_ints members = clt_list_active(world, BODY_LEVEL, STEP_TOUCHING | STEP_JOINTED);
        find_paths(world, members, paths);
        choose_levels(world, members, paths, steps);
    }
    clt_arena_release(&world->arena, mark);
    return has_room;
}

bool clt_choose_levels(clt_world *world) {
    int interval = 1 + world->constraints.count / CONSTRAINTS_A_STEP;
    if (interval > LONGEST_INTERVAL) interval = LONGEST_INTERVAL;
    if (++world->head.steps_since_look >= interval) {
        world->head.steps_since_look = 0;
        if ((world->head.has_levels || !is_light(world)) && !look(world, interval)) return false;
    }
    world->levels = 1;
    if (world->head.has_levels) assign_levels(world);
    return true;
}

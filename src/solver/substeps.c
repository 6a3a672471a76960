// The substeps of the soft solver. A body that nothing holds or touches never comes here.
//
// Levels nest: between solving and relaxing its own constraints, a level runs two substeps of the one above. So
// constraints of different levels may share a body.
#include "solver/joint_batch.h"

/// Substeps in a tick, at level 0.
#define SUBSTEPS 4

static const clt_kernels *const KERNELS[GROUP_FACE] = {
    [GROUP_ANGLE] = &clt_angle_kernels, [GROUP_PULLEY] = &clt_pulley_kernels,  [GROUP_AXIS] = &clt_axis_kernels,
    [GROUP_ROD] = &clt_rod_kernels,     [GROUP_CENTRE_ROD] = &clt_rod_kernels, [GROUP_PIN] = &clt_pin_kernels,
};

CLT_STAGE static void run_all(const clt_level *level, clt_joint_stage for_joints, clt_kernel for_contacts) {
    for (uint32_t groups = level->groups; groups; groups &= groups - 1) {
        int group = __builtin_ctz(groups);
        clt_kernel run = group < GROUP_FACE ? KERNELS[group]->stages[for_joints] : for_contacts;
        if (run) run(&level->solver, &level->runs[group]);
    }
}

// Forces and warm starting in one: all that changed a velocity in the last substep changes it again.
CLT_INLINE void repeat_changes(const clt_solver *solver, int32_t end) {
    f4 *velocities = solver->velocities;
    f4 *starts = solver->starts;
    for (int32_t i = 1; i < end; i++) {
        f4 velocity = velocities[i];
        velocities[i] = velocity + (velocity - starts[i]);
        starts[i] = velocity;
    }
}

// Scales the change that the coming substep is to make, for a substep of another length.
static void scale_changes(const clt_solver *solver, int32_t end, float factor) {
    f4 *velocities = solver->velocities;
    const f4 *starts = solver->starts;
    for (int32_t i = 1; i < end; i++) velocities[i] = starts[i] + (velocities[i] - starts[i]) * factor;
}

// Makes the last substep's change stand for that of one twice as long.
static void double_last_changes(const clt_solver *solver, int32_t end) {
    const f4 *velocities = solver->velocities;
    f4 *starts = solver->starts;
    for (int32_t i = 1; i < end; i++) starts[i] -= velocities[i] - starts[i];
}

// Its bodies, and those of higher levels, have had their forces and warm starting.
CLT_STAGE static void run_substep(const clt_level *level) {
    const clt_solver *solver = &level->solver;
    run_all(level, JOINTS_SOLVE, clt_solve_contacts);
    if (level->first > 1) {
        scale_changes(solver, level->first, 0.5f);
        run_substep(level + 1);
        repeat_changes(solver, level->first);
        run_substep(level + 1);
        double_last_changes(solver, level->first);
    }
    const f4 *velocities = solver->velocities;
    f4 *displacements = solver->displacements;
    float h = solver->h;
    for (int32_t i = level->first, end = level->end; i < end; i++) displacements[i] += velocities[i] * h;
    if (level->turned_end > 0) clt_turn_bodies(level);
    run_all(level, JOINTS_RELAX, clt_relax_contacts);
    if (solver->world->has_moving_walls || solver->world->has_belts) run_all(level, JOINTS_SKIP, clt_add_contact_work);
    if (solver->world->measures_forces) run_all(level, JOINTS_SKIP, clt_sum_contact_impulses);
}

// Takes room for the level's batches. Returns the next level's lanes, or null when memory runs out.
static const clt_lanes *make_runs(clt_level *level, const int32_t *batch_counts, int32_t jointed_end,
                                  const clt_lanes *lanes) {
    level->groups = 0;
    level->turned_end = 0;
    for (int group = 0; group < GROUPS; lanes += batch_counts[group++]) {
        level->runs[group] = (clt_run){group, batch_counts[group], lanes, NULL, NULL};
        if (batch_counts[group] == 0) continue;
        level->groups |= 1U << group;
        if (group == GROUP_AXIS || group == GROUP_ROD || group == GROUP_PIN) level->turned_end = jointed_end;
        int32_t size = group < GROUP_FACE ? KERNELS[group]->batch_size : clt_contact_batch_size(group);
        // The spare room lets a short batch at the end be addressed as a whole one.
        level->runs[group].batches =
            clt_arena_take(&level->solver.world->arena, (size_t)batch_counts[group] + 3, (size_t)size);
        if (!level->runs[group].batches) return NULL;
        if (group < GROUP_FACE || !level->solver.world->measures_forces) continue;
        f4 *impulses = level->runs[group].impulses = TAKE(level->solver.world, f4, 2 * batch_counts[group]);
        if (!impulses) return NULL;
        __builtin_memset(impulses, 0, 2 * (size_t)batch_counts[group] * sizeof *impulses);
    }
    return lanes;
}

static bool make_levels(clt_world *world, const clt_material_laws *laws, int substeps, clt_level *levels, int top) {
    int32_t count = world->solver_slots.count;
    f4 *room = TAKE(world, f4, 7 * count + 3);
    float *work = TAKE(world, float, count);
    if (!room || !work) return false;
    __builtin_memset(work, 0, (size_t)count * sizeof *work);
    for (int i = 0; i < 4; i++) room[i * count] = F4_ZERO;
    const clt_lanes *lanes = world->lanes.at;
    for (int i = top; lanes && i >= 0; i--) {
        float own_substeps = (float)(substeps << i);
        levels[i].solver = (clt_solver){world,
                                        laws,
                                        room,
                                        room + count,
                                        room + 6 * count,
                                        room + 2 * count,
                                        room + 3 * count,
                                        room + 4 * count,
                                        room + 5 * count,
                                        work,
                                        world->dt / own_substeps,
                                        own_substeps / world->dt,
                                        (float)(1 << i),
                                        {0, 0, 0}};
        levels[i].solver.joint_softness = rigid_softness(&levels[i].solver);
        levels[i].first = i == top ? 1 : world->level_ends[i + 1];
        levels[i].end = world->level_ends[i];
        lanes = make_runs(&levels[i], world->batch_counts[i], world->jointed_ends[i], lanes);
    }
    return lanes;
}

CLT_STAGE static bool run_levels(clt_world *world, int substeps, const clt_level *levels, int top) {
    int32_t *islands = TAKE(world, int32_t, levels->end);
    f4 *sums = TAKE(world, f4, world->bodies.count);
    if (!islands || !sums) return false;
    for (int i = top; i >= 0; i--) {
        scale_changes(&levels[i].solver, levels[i].first, 2);
        clt_load_bodies(&levels[i]);
        clt_turn_bodies(&levels[i]);
        run_all(&levels[i], JOINTS_PREPARE, clt_prepare_contacts);
    }
    for (int substep = 0; substep < substeps; substep++) {
        if (substep > 0) repeat_changes(&levels->solver, levels->end);
        run_substep(levels);
    }
    for (int i = 0; i <= top; i++) run_all(&levels[i], JOINTS_ADD_WORK, NULL);
    const float *taken_back = clt_balance_energy(&levels->solver, islands, sums);
    for (int i = 0; i <= top; i++) run_all(&levels[i], JOINTS_STORE, clt_store_contact_forces);
    for (int i = 0; world->measures_forces && i <= top; i++) {
        for (const clt_run *run = levels[i].runs + GROUP_FACE; run < levels[i].runs + GROUPS; run++) {
            if (run->count) clt_store_contact_impulses(world, run, taken_back);
        }
    }
    bool is_finite = true;
    for (int i = 0; i <= top; i++) is_finite &= clt_store_bodies(&levels[i]);
    if (!is_finite) clt_discard_forces(world);
    return true;
}

CLT_STAGE bool clt_solve_constraints(clt_world *world, const clt_material_laws *laws) {
    if (!clt_colour_graph(world)) return false;
    // At least two, and none longer than the one that the stiffness was chosen for.
    int substeps = (int)maxf(2, __builtin_ceilf(SUBSTEPS * world->dt - 0.1f));
    int top = 31 - __builtin_clz(world->levels);
    world->has_moving_walls = clt_list_active(world, BODY_KINEMATIC | BODY_GLIDING | BODY_CONVEYOR, 0).count > 0;
    clt_level levels[LEVELS];
    size_t mark = world->arena.used;
    bool has_room = make_levels(world, laws, substeps, levels, top) && run_levels(world, substeps, levels, top);
    clt_arena_release(&world->arena, mark);
    return has_room;
}

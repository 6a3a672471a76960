// The step, from top to bottom.
#include "solver/solver.h"

/// Waking an island changes what touches, which may wake another. Any beyond this many wake in the next step.
#define WAKING_ROUNDS 4

// Room for the lists that are filled without asking.
CLT_STAGE static bool reserve_lists(clt_world *world) {
    int32_t bodies = world->bodies.count;

    int32_t contacts = world->contacts.count;
    if (!RESERVE(world->predictions, world->paused ? world->predictions.count + bodies : bodies) ||
        !RESERVE(world->prediction_indices, bodies))
        return false;
    world->prediction_indices.count = bodies;
    return RESERVE(world->active, world->paused ? world->active.count + bodies : bodies) &&
           RESERVE(world->parents, bodies) && RESERVE(world->flagged, bodies + 4) &&
           RESERVE_MORE(world->sleep_changed, 2 * bodies) && RESERVE_MORE(world->ended, 2 * contacts) &&
           RESERVE(world->pending, contacts) && RESERVE(world->neighbours, 1) &&
           RESERVE(world->found, world->shapes.count + 1) &&
           RESERVE(world->sweep_scratch, 2 * world->head.largest_block + 1);
}

CLT_STAGE static bool collide(clt_world *world) {
    clt_purge_contacts(world);
    clt_predict_all(world);
    if (!clt_resolve_joints(world)) return false;
    clt_wake_islands(world);
    if (!clt_apply_springs(world) || !clt_find_pairs(world) || !reserve_lists(world)) return false;
    uint32_t *flags = world->flags.at;
    for (int round = 1; world->active.count > 0; round++) {
        clt_update_contacts(world);
        FOR_LISTED(clt_list_active(world, BODY_EDITED), slot) flags[*slot] &= ~BODY_EDITED;
        if (round == WAKING_ROUNDS || !world->head.has_waking) break;
        FOR_LISTED(world->active, slot) flags[*slot] |= BODY_COLLIDED;
        clt_wake_islands(world);
    }
    return true;
}

int32_t clt_world_collide(clt_world *world, double ticks) {
    static const clt_range ranges[] = {{0, CLT_MAX_STEP}};
    clt_status status = world ? clt_check_ranges(&ticks, ranges, 1) : CLT_STALE_HANDLE;
    if (status) return status;
    if (world->paused) return CLT_WRONG_PHASE;
    world->active.count = world->ended.count = world->broken.count = world->sleep_changed.count = 0;
    world->head.started_count = world->predictions.count = 0;
    world->has_walkers = world->has_teleported = false;
    world->ticks = ticks < SHORTEST_STEP ? 0 : ticks;
    world->dt = (float)world->ticks;
    if (!reserve_lists(world)) return CLT_OUT_OF_MEMORY;
    if (!collide(world)) {
        clt_end_step(world);
        return CLT_OUT_OF_MEMORY;
    }
    world->paused = true;
    world->edited_in_pause = false;
    return world->head.started_count;
}

// Takes in what the host changed while the step was paused.
CLT_COLD static bool absorb_edits(clt_world *world) {
    if (!reserve_lists(world)) return false;
    // A removed body's slot has no flags, or those of a new body, which waits for the next step.
    int32_t kept = 0;
    for (int32_t i = 0; i < world->active.count; i++) {
        if (world->flags.at[world->active.at[i]] & BODY_ACTIVE) world->active.at[kept++] = world->active.at[i];
    }
    world->active.count = kept;
    clt_purge_contacts(world);
    FOR_LISTED(clt_list_active(world, BODY_EDITED), slot) clt_predict(world, *slot);
    if (!clt_resolve_joints(world)) return false;
    clt_wake_islands(world);
    clt_refresh_contacts(world);
    return true;
}

CLT_COLD static void hold_arrivals(clt_world *world) {
    FOR_LISTED(clt_list_active(world, BODY_EDITED), slot) {
        uint32_t *flags = &world->flags.at[*slot];
        if ((*flags & (BODY_MOVABLE | BODY_HAS_SOLVED_VELOCITY | BODY_BOUNCED)) != BODY_MOVABLE ||
            !prediction_of(world, *slot)->has_arrived)
            continue;
        world->bodies.at[*slot].displacement = F4_ZERO;
        *flags |= BODY_HAS_SOLVED_MOTION;
    }
}

CLT_STAGE static bool solve(clt_world *world) {
    bool is_listed = clt_list_constraints(world);
    bool had_plan = world->has_plan;
    world->has_plan = false;
    if (!is_listed || !clt_reserve_solver(world)) return false;
    if (world->has_teleported) clt_separate_teleported(world);
    clt_apply_restitution(world, world->pending.at, world->pending.count);
    uint32_t levels = clt_build_islands(world);
    if (world->constraints.count == 0) return true;
    if (world->has_walkers) clt_start_walking(world);
    if (world->has_initial_error) clt_mark_initial_errors(world);
    bool solved = clt_solve_constraints(world, levels, had_plan);
    if (world->has_initial_error) clt_drop_closing_forces(world);
    if (world->has_walkers) clt_finish_walking(world);
    return solved;
}

clt_status clt_world_solve(clt_world *world) {
    if (!world) return CLT_STALE_HANDLE;
    if (!world->paused) return CLT_WRONG_PHASE;
    bool solved = (!world->edited_in_pause || absorb_edits(world)) &&
                  (world->dt == 0 || world->active.count == 0 || solve(world));
    if (solved && world->active.count > 0) {
        if (world->edited_in_pause) hold_arrivals(world);
        if (world->dt > 0) clt_solve_continuous(world);
        clt_integrate(world);
        clt_break_joints(world);
        if (world->head.settings.sleeping && world->dt > 0) clt_update_sleep(world);
    }
    clt_end_step(world);
    world->head.steps++;
    return solved ? CLT_OK : CLT_OUT_OF_MEMORY;
}

clt_status clt_world_step(clt_world *world, double ticks) {
    int32_t started = clt_world_collide(world, ticks);
    return started < 0 ? (clt_status)started : clt_world_solve(world);
}

// The step, from top to bottom.
#include "matter/matter.h"

/// Waking an island changes what touches, which may wake another. Any beyond this many wake in the next step.
#define WAKING_ROUNDS 4

// Room for the lists that are filled without asking.
CLT_STAGE static bool reserve_lists(clt_world *world) {
    int32_t bodies = world->bodies.count;
    if (!RESERVE(world->predictions, world->paused ? world->predictions.count + bodies : bodies) ||
        !RESERVE(world->prediction_indices, bodies))
        return false;
    world->prediction_indices.count = bodies;
    return RESERVE(world->active, world->paused ? world->active.count + bodies : bodies) &&
           RESERVE_MORE(world->sleep_changed, 2 * bodies) && RESERVE_MORE(world->ended, 2 * world->contacts.count) &&
           RESERVE(world->new_manifolds, world->contacts.count) && RESERVE(world->neighbours, 1);
}

// Leaves the old scratch in place if there is no room for a new one.
CLT_STAGE static bool take_scratch(clt_world *world) {
    clt_scratch scratch = {0};
    scratch.listed = TAKE(world, int32_t, world->bodies.count + 1);
    scratch.found = TAKE(world, int32_t, world->shapes.count + 1);
    scratch.islands = TAKE(world, int32_t, world->bodies.count);
    scratch.has_moved = TAKE(world, bool, world->bodies.count);
    scratch.sweep = TAKE(world, float, 2 * world->head.largest_block);
    if (!scratch.listed || !scratch.found || !scratch.islands || !scratch.has_moved || !scratch.sweep) return false;
    world->scratch = scratch;
    return true;
}

CLT_STAGE static bool collide(clt_world *world) {
    clt_purge_contacts(world);
    clt_predict_all(world);
    if (!clt_resolve_joints(world) || !clt_wake_islands(world)) return false;
    if (!clt_apply_springs(world) || !clt_find_pairs(world) || !reserve_lists(world)) return false;
    uint32_t *flags = world->flags.at;
    for (int round = 1; world->active.count > 0; round++) {
        if (!clt_update_contacts(world)) return false;
        clt_apply_facets(world);
        if (!world->head.settings.coulomb) clt_cut_back_ledges(world);
        clt_note_overlaps(world);
        FOR_LISTED(clt_list_active(world, BODY_EDITED, 0), slot) flags[*slot] &= ~BODY_EDITED;
        if (round == WAKING_ROUNDS || !world->head.has_waking) break;
        FOR_LISTED(world->active, slot) world->step_flags.at[*slot] |= STEP_COLLIDED;
        if (!clt_wake_islands(world)) return false;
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
    world->has_teleported = false;
    world->ticks = ticks < SHORTEST_STEP ? 0 : ticks;
    world->dt = (float)world->ticks;
    if (!reserve_lists(world) || !take_scratch(world)) {
        clt_arena_release(&world->arena, 0);
        return CLT_OUT_OF_MEMORY;
    }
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
    if (!reserve_lists(world) || !take_scratch(world)) return false;
    // A removed body's slot has no flags, or those of a new body, which waits for the next step.
    int32_t kept = 0;
    for (int32_t i = 0; i < world->active.count; i++) {
        if (world->step_flags.at[world->active.at[i]] & STEP_ACTIVE) world->active.at[kept++] = world->active.at[i];
    }
    world->active.count = kept;
    clt_purge_contacts(world);
    FOR_LISTED(clt_list_active(world, BODY_EDITED, 0), slot) clt_predict(world, *slot);
    if (!clt_resolve_joints(world) || !clt_wake_islands(world)) return false;
    clt_refresh_contacts(world);
    clt_apply_facets(world);
    clt_note_overlaps(world);
    return true;
}

CLT_COLD static void hold_arrivals(clt_world *world) {
    FOR_LISTED(clt_list_active(world, BODY_EDITED, 0), slot) {
        uint32_t *flags = &world->step_flags.at[*slot];
        if ((*flags & (STEP_MOVABLE | STEP_HAS_SOLVED_VELOCITY | STEP_BOUNCED)) != STEP_MOVABLE ||
            !prediction_of(world, *slot)->has_arrived)
            continue;
        world->bodies.at[*slot].displacement = F4_ZERO;
        *flags |= STEP_HAS_SOLVED_MOTION;
    }
}

CLT_STAGE static bool solve(clt_world *world) {
    bool is_coulomb = world->head.settings.coulomb;
    const clt_material_laws laws = {is_coulomb ? clt_coulomb_grip : clt_matter_grip, clt_matter_bounce_loss};
    clt_ints bouncy;
    clt_ints hidden;

    if (!clt_list_constraints(world, &bouncy)) return false;
    if (!clt_separate_overlaps(world, &hidden)) return false;
    if (!clt_apply_restitution(world, &laws, bouncy)) return false;

    if (world->constraints.count == 0) return true;
    if (!clt_choose_levels(world)) return false;
    clt_deferrals deferred = {0};
    if (!is_coulomb && !clt_defer_friction(world, &deferred)) return false;
    clt_move_anchors(world);
    bool solved = clt_solve_constraints(world, &laws);
    clt_apply_deferred_friction(world, deferred);

    clt_reveal_overlaps(world, hidden);
    return solved;
}

clt_status clt_world_solve(clt_world *world) {
    if (!world) return CLT_STALE_HANDLE;
    if (!world->paused) return CLT_WRONG_PHASE;
    bool solved = (!world->edited_in_pause || absorb_edits(world)) &&
                  (world->dt == 0 || world->active.count == 0 || solve(world));
    if (solved && world->active.count > 0) {
        if (world->edited_in_pause) hold_arrivals(world);
        if (world->dt > 0) clt_hold_followers(world);
        if (world->dt > 0) clt_solve_continuous(world);
        clt_integrate(world);
        clt_break_joints(world);
        if (world->head.settings.sleeping && world->dt > 0) {
            clt_build_islands(world);
            clt_update_sleep(world);
        }
    }
    world->has_plan &= solved;
    clt_end_step(world);
    world->head.steps++;
    return solved ? CLT_OK : CLT_OUT_OF_MEMORY;
}

clt_status clt_world_step(clt_world *world, double ticks) {
    int32_t started = clt_world_collide(world, ticks);
    return started < 0 ? (clt_status)started : clt_world_solve(world);
}

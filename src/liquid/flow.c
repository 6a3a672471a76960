// The liquids' part of a step, from top to bottom.
#include "liquid/flow.h"

/// Liquid this many particles deep would be squashed to nothing, if it stayed linear: at 50, the mean is 2%.
#define CRUSHING_DEPTH 1090
/// px/tick^2. Under less gravity than this a liquid gets no softer.
#define LEAST_GRAVITY (1000.0f / 3600)
/// The spacings that sound may travel in a substep.
#define COURANT 1.5f
/// Substeps in a tick. A liquid that would need more is made softer.
#define MOST_SUBSTEPS 32
#define STINT_SUBSTEPS 3
/// Squeezed particles ring faster than sound, and at COURANT deep water would boil. So beyond this compression a tick
/// takes more substeps: as many again for each HASTE_COMPRESSION, up to MOST_HASTE times as many.
#define SAFE_COMPRESSION 0.12f
#define HASTE_COMPRESSION 0.16f
#define MOST_HASTE 3
/// Fewer particles than this are a splash, which is over before it can ring.
#define SQUEEZED_PARTICLES 32
#define COMPRESSION_LEVELS 64
/// px^2/tick at a viscosity of 1. It goes with the square.
#define HONEY 2000.0f

// Fills in what does not depend on the step, and takes the room.
CLT_COLD static bool prepare(clt_flow *flow, clt_world *world, float ticks) {
    *flow = (clt_flow){.world = world, .least_spacing = CLT_HUGE};
    clt_box bounds = clt_tame_particles(world, &flow->has_filled);
    flow->count = world->particles.count;
    if (flow->count == 0) return true;
    flow->quad_count = (flow->count + 3) / 4;
    flow->kinds = TAKE(world, clt_kind, world->liquids.count);
    if (!flow->kinds) return false;
    const clt_liquid *liquids = world->liquids.at;
    for (int32_t i = 0; i < world->liquids.count; i++) {
        if (liquids[i].count == 0) continue;
        flow->is_alone = liquids[i].count == flow->count;
        flow->is_plain = flow->is_alone && liquids[i].viscosity == 0;
        flow->least_spacing = minf(flow->least_spacing, liquids[i].spacing);
        flow->most_spacing = maxf(flow->most_spacing, liquids[i].spacing);
        flow->mass_unit = maxf(flow->mass_unit, liquids[i].density);
    }
    for (int32_t i = 0; i < world->liquids.count; i++) {
        const clt_liquid *liquid = &liquids[i];
        float area = liquid->spacing * liquid->spacing;
        flow->kinds[i] = (clt_kind){{SMOOTHING * liquid->spacing, area, area * liquid->density / flow->mass_unit, 0},
                                    liquid->spacing,
                                    liquid->damping,
                                    (uint64_t)1 << i};
        for (int32_t j = 0; j < world->liquids.count; j++)
            flow->kinds[i].meets |=
                (uint64_t)filter_allows(liquid, liquids[j].group, liquids[j].category, liquids[j].mask) << j;
    }
    flow->bounds = bounds - (CLT_MAX_PARTICLE_SPEED * ticks + SMOOTHING * flow->most_spacing);
    return clt_take_particle_room(flow);
}

// The compression that SQUEEZED_PARTICLES reach, rounded down. Also finds the mean.
CLT_STAGE static float deep_compression(clt_flow *flow) {
    const clt_world *world = flow->world;
    float sum = 0;
    int32_t counts[COMPRESSION_LEVELS + 1] = {0};
    for (int32_t i = 0; i < world->particles.count; i++) {
        float compression = (float)world->particles.at[i].compression;
        sum += compression;
        if (compression > SAFE_COMPRESSION) counts[(int)(compression * COMPRESSION_LEVELS)]++;
    }
    flow->mean_compression = sum / (float)flow->count;
    int level = COMPRESSION_LEVELS;
    for (int32_t count = counts[level]; level > 0 && count < SQUEEZED_PARTICLES;) count += counts[--level];
    return (float)level / COMPRESSION_LEVELS;
}

// All liquids get the modulus that the neediest asks for, so that where two meet neither shakes the other. Returns the
// number of substeps.
CLT_COLD static int choose_substeps(clt_flow *flow) {
    const clt_world *world = flow->world;
    flow->gravity = vec((float)world->head.settings.gravity_x, (float)world->head.settings.gravity_y);
    float gravity = maxf(vec_length(flow->gravity), LEAST_GRAVITY);
    float quickest = 0; // The square of the greatest speed of sound in spacings, for each unit of modulus.
    for (int32_t i = 0; i < world->liquids.count; i++) {
        const clt_liquid *liquid = &world->liquids.at[i];
        if (liquid->count == 0) continue;
        float weight = gravity * liquid->spacing * liquid->density / flow->mass_unit;
        flow->modulus = maxf(flow->modulus, CRUSHING_DEPTH * liquid->stiffness * weight);
        quickest = maxf(quickest, (liquid->viscosity > 0 ? 1 + RIGIDITY : 1) / flow->kinds[i].traits[TRAIT_MASS]);
    }
    // A tick takes whole substeps, and the liquid may as well be as stiff as they allow.
    float rate = minf(__builtin_ceilf(rootf(flow->modulus * quickest) / COURANT), MOST_SUBSTEPS);
    flow->modulus = rate * rate * (COURANT * COURANT) / quickest;
    f4 sides = box_limits(flow->bounds) - flow->bounds;
    flow->squeeze = minf((sides[0] * absf(flow->gravity.x) + sides[1] * absf(flow->gravity.y)) / flow->modulus, 1);
    flow->sound = rate * COURANT * flow->least_spacing;
    int substeps = (int)maxf(__builtin_ceilf(world->dt * rate - 0.01f), 1);
    float haste = minf(1 + (deep_compression(flow) - SAFE_COMPRESSION) / HASTE_COMPRESSION, MOST_HASTE);
    // In whole stints, since a force that is held for two substeps keeps time with the ringing.
    if (haste > 1) substeps = STINT_SUBSTEPS * (int)maxf(__builtin_ceilf(world->dt * rate * haste / STINT_SUBSTEPS), 1);
    flow->h = world->dt / (float)substeps;
    for (int32_t i = 0; i < world->liquids.count; i++) {
        const clt_liquid *liquid = &world->liquids.at[i];
        float viscosity = HONEY * liquid->viscosity * liquid->viscosity * liquid->density / flow->mass_unit;
        flow->kinds[i].traits[TRAIT_MEMORY] = viscosity / (viscosity + RIGIDITY * flow->modulus * flow->h);
    }
    return substeps;
}

CLT_STAGE static void move_particles(const clt_flow *flow) {
    f4 scale = (f4){1, 1, 0, 0} * (flow->h * UNITS_A_PX);
    for (f4 *state = flow->states, *end = state + flow->count; state < end; state++)
        *state = (f4)((u4)*state + rounded(F4_SHUFFLE(*state, *state, 2, 3, 2, 3) * scale));
}

CLT_INLINE bool exchange_forces(clt_flow *flow, bool starts_step, bool starts_stint) {
    bool is_whole = starts_stint || !flow->is_plain;
    clt_weigh_touches(flow, is_whole);
    if (is_whole) {
        clt_find_stress(flow);
    } else {
        clt_find_pressure(flow);
    }
    if (starts_step && (!clt_seep(flow) || !clt_find_films(flow) || !clt_tie_solids(flow))) return false;
    clt_apply_stress(flow, is_whole);
    clt_press_touches(flow);
    clt_accelerate_solids(flow, flow->h);
    return true;
}

// With `are_held`, the particles go only where the solids sweep them, and keep their velocities.
CLT_STAGE static bool run_stints(clt_flow *flow, int substeps, bool are_held) {
    for (int done = 0, stints = (substeps + STINT_SUBSTEPS - 1) / STINT_SUBSTEPS; stints > 0; stints--) {
        int end = done + (substeps - done) / stints;
        flow->length = flow->h * (float)(end - done);
        clt_sort_particles(flow, are_held);
        if (!clt_find_touches(flow) || (!are_held && !clt_list_particle_neighbours(flow))) return false;
        for (int first = done; done < end; done++) {
            clt_measure_touches(flow, done == first);
            for (int32_t i = 0; are_held && i < flow->world->touches.count; i++)
                set_velocity(flow, flow->world->touches.at[i].rank, vec(0, 0));
            if (!are_held && !exchange_forces(flow, done == 0, done == first)) return false;
            clt_keep_out_of_solids(flow);
            move_particles(flow);
            clt_move_solids(flow);
        }
        clt_store_particles(flow, are_held);
    }
    return true;
}

// Sweeps the particles along with the bodies that are not where the liquid last saw them, by `lag` px at most.
CLT_COLD static void catch_up(clt_world *world, float lag) {
    size_t mark = world->arena.used;
    clt_flow flow;
    if (prepare(&flow, world, 1) && flow.count > 0 && clt_gather_solids(&flow, 1, false)) {
        int substeps = (int)minf(__builtin_ceilf(lag / flow.least_spacing), 2 * STINT_SUBSTEPS);
        flow.h = 1 / (float)substeps;
        run_stints(&flow, substeps, true);
    }
    clt_arena_release(&world->arena, mark);
}

// A fill could leave out only the bodies that were there at the time. This drops its particles from the later ones, and
// prepares the flow again.
CLT_COLD static bool drop_buried(clt_flow *flow, size_t mark) {
    clt_world *world = flow->world;
    if (!clt_gather_solids(flow, 1, false)) return false;
    // What the liquid last saw of the bodies must outlast this.
    for (int32_t i = 0; i < flow->solid_count; i++) {
        for (int axis = 0; axis < 3; axis++) world->wet_bodies.at[i].pose[axis] += flow->solids[i].shift[axis];
    }
    clt_sort_particles(flow, true);
    if (!clt_find_touches(flow)) return false;
    for (int32_t rank = 0; rank < flow->count; rank++) {
        clt_particle *particle = &world->particles.at[flow->particle_of[rank]];
        if (particle->compression != CLT_JUST_FILLED) continue;
        particle->compression = 0;
        FOR_TOUCHES(flow, rank, touch) {
            if (touch->separation < 0 && !touch->is_open) particle->x = CLT_UNLIMITED;
        }
    }
    clt_arena_release(&world->arena, mark);
    return prepare(flow, world, world->dt);
}

CLT_STAGE bool clt_advance_liquids(clt_world *world) {
    // In a very short step, a body that was placed would fling the liquid.
    float lag = clt_greatest_lag(world);
    if (lag > 0.5f * CLT_MAX_PARTICLE_SPEED * world->dt) catch_up(world, lag);
    if (world->dt == 0) return true;
    size_t mark = world->arena.used;
    clt_flow flow;
    bool has_room = prepare(&flow, world, world->dt) && (!flow.has_filled || drop_buried(&flow, mark));
    if (has_room && flow.count == 0) world->wet_bodies.count = 0;
    if (has_room && flow.count > 0) {
        has_room = clt_gather_solids(&flow, world->dt, true) && run_stints(&flow, choose_substeps(&flow), false);
        if (has_room) {
            clt_accelerate_solids(&flow, 0);
            clt_hand_on_pressure(&flow);
        }
    }
    clt_arena_release(&world->arena, mark);
    return has_room;
}

CLT_STAGE void clt_reconcile_liquids(clt_world *world) {
    clt_note_reactions(world);
    float least_spacing = CLT_HUGE;
    for (int32_t i = 0; i < world->liquids.count; i++)
        least_spacing = minf(least_spacing, world->liquids.at[i].spacing);
    // Within its clearance a particle is still outside, and the solid makes up the difference in the next step.
    float lag = clt_greatest_lag(world);
    if (lag > WALL_CLEARANCE * least_spacing) catch_up(world, lag);
}

// Bodies on their way into the solver, and out again.
#include "solver/batches.h"

/// px and radians a tick. The solver's rounding leaves less than this on a body at rest, and programs test for 0.
#define STILL ((f4){1e-6f, 1e-6f, 1e-8f, 0})

CLT_STAGE void clt_load_bodies(const clt_level *level) {
    const clt_solver bodies = level->solver;
    const clt_world *world = bodies.world;
    const int32_t *slots = world->solver_slots.at;
    float dt = world->dt;
    for (int32_t index = level->first, count = level->end; index < count; index++) {
        if (slots[index] < 0) {
            const clt_moving_anchor *anchor = &world->moving_anchors.at[anchor_slot(slots[index])];
            bodies.displacements[index] = (f4){anchor->start.x, anchor->start.y, 0, 0};
            bodies.starts[index] = bodies.velocities[index] =
                (f4){anchor->displacement.x, anchor->displacement.y, 0, 0} / world->dt;
            bodies.masses[index] = F4_ZERO;
            continue;
        }
        const clt_body *body = &world->bodies.at[slots[index]];
        f4 velocity = body->velocity;
        f4 acceleration = bodies.accelerations[index] = prediction_of(world, slots[index])->acceleration;
        bodies.free_ends[index] = velocity + acceleration * dt;
        bodies.velocities[index] = velocity + acceleration * bodies.h;
        bodies.starts[index] = velocity;
        bodies.displacements[index] = F4_ZERO;
        bodies.masses[index] =
            (f4){body->inverse_mass, body->inverse_inertia, (float)joints_on(world->step_flags.at[slots[index]]), 0};
    }
}

CLT_STAGE void clt_turn_bodies(const clt_level *level) {
    f4 *pose = level->solver.poses;
    for (const f4 *moved = level->solver.displacements, *end = moved + level->turned_end; moved < end; moved += 4) {
        f4x4 fields = f4_transpose(moved[0], moved[1], moved[2], moved[3]);
        f4_turn(fields.z, &fields.z, &fields.w);
        f4x4 records = f4_transpose(fields.x, fields.y, fields.z, fields.w);
        *pose++ = records.x;
        *pose++ = records.y;
        *pose++ = records.z;
        *pose++ = records.w;
    }
}

// Extreme masses or arms can overflow single precision. The body then stays where it is, and its forces are dropped.
CLT_COLD void clt_discard_forces(clt_world *world) {
    world->mean_forces.count = 0;
    for (int32_t i = 0; i < world->contacts.count; i++) {
        clt_contact *contact = &world->contacts.at[i];
        clt_contact_manifold *manifold = &world->manifolds.at[i];
        if (contact->count == 0) continue;
        clt_contact_point *points = manifold->points;
        float forces = points[0].force + points[1].force + manifold->friction_force + manifold->rolling_torque;
        if (absf(forces + points[0].separation + points[1].separation) < CLT_HUGE) continue;
        points[0] = points[1] = (clt_contact_point){0};
        manifold->friction_force = manifold->rolling_torque = 0;
        contact->count = 0;
    }
    for (int32_t i = 0; i < world->joints.count; i++) {
        clt_joint *joint = &world->joints.at[i];
        if (!(vec_length(joint->load) < CLT_HUGE)) joint->load = vec(0, 0);
        if (!(absf(joint->torque) < CLT_HUGE)) joint->torque = 0;
        if (!(absf(joint->force_y) < CLT_HUGE)) joint->force_y = 0;
        for (int row = 0; row < JOINT_ROWS; row++) {
            if (!(absf(joint->forces[row]) < CLT_HUGE)) joint->forces[row] = 0;
        }
    }
}

// The part of a change of velocity that the body's own forces explain. Without the displacement that goes with it, a
// force that a program works out from positions would act late, and pump energy into whatever it shakes.
CLT_STAGE static f4 unresisted(f4 change, f4 gained) {
    bool only_turns = gained[0] == 0 && gained[1] == 0;
    f4 explained = change * gained;
    f4 whole = change * change;
    float share = only_turns ? explained[2] * inverse_or_zero(whole[2])
                             : (explained[0] + explained[1]) * inverse_or_zero(whole[0] + whole[1]);
    return change * (share > 0 ? minf(share, 1) : 0);
}

CLT_STAGE bool clt_store_bodies(const clt_level *level) {
    clt_world *world = level->solver.world;
    float dt = world->dt;
    // Substeps travel less than one whole step would, by this much for each unit of velocity that they gain.
    float shortfall = 0.5f * (dt - level->solver.h);
    bool overflowed = false;
    for (int32_t i = level->first; i < level->end; i++) {
        int32_t slot = world->solver_slots.at[i];
        if (slot < 0) continue;
        clt_body *body = &world->bodies.at[slot];
        uint32_t flags = world->step_flags.at[slot];

        if (!(flags & STEP_MOVABLE)) continue;
        const clt_prediction *prediction = prediction_of(world, slot);
        f4 velocity = level->solver.velocities[i];
        f4 displacement = level->solver.displacements[i] + prediction->offset;
        if (i4_bits(f4_abs(velocity) + f4_abs(displacement) < 1e12f) != 15) {
            velocity = displacement = F4_ZERO;
            overflowed = true;
        }
        f4 gained = prediction->acceleration * dt;
        f4 reaction = velocity - (body->velocity + gained);
        if (i4_bits(f4_abs(reaction) > f4_abs(gained) * 1e-3f + f4_abs(velocity) * 4e-6f + 1e-7f)) {
            flags |= STEP_HAS_SOLVED_VELOCITY;
            if (flags & STEP_FORCED) displacement += unresisted(velocity - body->velocity, gained) * shortfall;

            body->velocity = f4_keep(f4_abs(velocity) > STILL, velocity);
        } else {
            displacement += gained * shortfall;
        }
        flags |= i4_bits(f4_abs(displacement - body->displacement) > STOPPED_BY) & 3 ? STEP_STOPPED : 0;
        body->displacement = displacement;
        bool only_solved =
            (flags & (STEP_HAS_SOLVED_VELOCITY | STEP_TOUCHING | STEP_BOUNCED | STEP_FORCED | STEP_SHIFTED)) ==
            (STEP_HAS_SOLVED_VELOCITY | STEP_TOUCHING);
        if (only_solved && !i4_bits(f4_abs(displacement) * (f4){1, 1, body->max_extent, 0} >
                                    minf(RESTED_DISPLACEMENT, 0.1f * body->min_extent)))
            world->flags.at[slot] |= BODY_RESTED;
        world->step_flags.at[slot] = flags | STEP_HAS_SOLVED_MOTION;
    }
    return !overflowed;
}

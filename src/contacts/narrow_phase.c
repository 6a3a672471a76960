// Decides which contacts touch in this step, and where.
//
// A pair touches if it does now, or if the predicted displacement brings it together. Only touching pairs reach the
// solver, so each is announced before its first impulse, and a near miss has no effect at all.
#include "contacts/contacts.h"

/// Contacts between rested bodies take turns to be looked at, each once in this many steps.
#define RESTED_STEPS 8

static bool senses(const clt_world *world, const clt_contact *contact) {
    return (world->flags.at[contact->body_a] | world->flags.at[contact->body_b]) & BODY_SENSOR ||
           world->shapes.at[contact->shape_a].is_sensor || world->shapes.at[contact->shape_b].is_sensor;
}

// Applies edits to its bodies. False if they may no longer collide.
CLT_STAGE static bool review(clt_world *world, clt_contact *contact) {
    if (!clt_bodies_may_collide(world, contact->body_a, contact->body_b)) return false;
    if (is_solid(contact)) clt_wake_sleepers(world, contact);
    if ((world->flags.at[contact->body_a] | world->flags.at[contact->body_b]) & BODY_ONE_WAY) {
        // Making either a sensor is how programs drop through, so that takes effect at once.
        if (senses(world, contact) != ((contact->flags & CONTACT_SENSOR) != 0)) clt_end_contact(world, contact);
        contact->flags |= CONTACT_TIPPING;
        if (senses(world, contact)) contact->flags &= ~CONTACT_PASSING;
    } else {
        contact->flags &= ~CONTACT_PASSING;
    }
    clt_classify_contact(world, contact);
    if (contact->flags & CONTACT_TOUCHING) clt_mix_contact(world, contact);
    return true;
}

// Between rested bodies, a solid contact keeps the separations that the solver left, and one that is well apart stays
// so.
CLT_INLINE bool holds_at_rest(const clt_contact *contact, uint32_t either) {
    if (contact->flags & (CONTACT_NOT_SOLID | CONTACT_UNMIXED) || either & BODY_ASLEEP) return false;
    return contact->flags & CONTACT_TOUCHING ? contact->count > 0
                                             : contact->separation > 2 * RESTED_STEPS * RESTED_DISPLACEMENT;
}

// Tells from the boxes alone, since a wall's other records are far away in memory.
CLT_INLINE bool stays_clear_of_wall(const clt_world *world, const clt_contact *contact) {
    uint32_t a = world->flags.at[contact->body_a];
    if (contact->flags & (CONTACT_TOUCHING | CONTACT_PASSING) ||
        !((a ^ world->flags.at[contact->body_b]) & BODY_DYNAMIC))
        return false;
    int32_t mover = a & BODY_DYNAMIC ? contact->shape_a : contact->shape_b;
    int32_t wall = a & BODY_DYNAMIC ? contact->shape_b : contact->shape_a;
    return !box_overlaps(swept_bounds(&world->swept_boxes.at[mover], F4_ZERO), world->fat_boxes.at[wall]);
}

CLT_STAGE bool clt_update_contacts(clt_world *world) {
    size_t mark = world->arena.used;
    int32_t room = world->contacts.count - first_awake_contact(world);
    int32_t *lists = TAKE(world, int32_t, 3 * room);
    if (!lists) return false;
    clt_ints balls = {.raw = {lists, 0, room, sizeof *lists}};
    clt_ints others = {.raw = {lists + room, 0, room, sizeof *lists}};
    clt_ints unsettled = {.raw = {lists + 2 * room, 0, room, sizeof *lists}};
    world->new_manifolds.count = 0;
    const uint32_t *flags = world->flags.at;
    uint32_t *step_flags = world->step_flags.at;
    clt_contact *contacts = world->contacts.at;
    const clt_box *fat_boxes = world->fat_boxes.at;
    const clt_swept_box *swept = world->swept_boxes.at;
    uint32_t steps = world->head.steps;
    for (int32_t i = first_awake_contact(world); i < world->contacts.count; i++) {
        clt_contact *contact = &contacts[i];
        uint32_t step = step_flags[contact->body_a] | step_flags[contact->body_b];
        if ((step & (STEP_ACTIVE | STEP_COLLIDED)) != STEP_ACTIVE) {
            world->has_idle_contacts |= !(step & STEP_ACTIVE);
            continue;
        }
        uint32_t either = flags[contact->body_a] | flags[contact->body_b];
        bool is_plain = !(contact->flags & (CONTACT_SPECIAL | CONTACT_SENSOR | CONTACT_MADE_SENSOR));
        bool changed = either & BODY_EDITED || contact->flags & CONTACT_UNMIXED;
        if (!is_plain && (changed || !(contact->flags & CONTACT_SENSOR))) {
            step_flags[contact->body_a] |= (step_flags[contact->body_a] & STEP_ACTIVE) * STEP_NEAR_WALL;
            step_flags[contact->body_b] |= (step_flags[contact->body_b] & STEP_ACTIVE) * STEP_NEAR_WALL;
        }
        if (!(step & STEP_NEEDS_COLLIDE) && ((uint32_t)i + steps) % RESTED_STEPS && holds_at_rest(contact, either))
            continue;
        if (((!is_plain || changed) && !box_overlaps(fat_boxes[contact->shape_a], fat_boxes[contact->shape_b])) ||
            (changed && !review(world, contact))) {
            clt_remove_contact(world, i--);
            continue;
        }
        if (!is_plain && stays_clear_of_wall(world, contact)) {
            contact->separation = 0;
            continue;
        }
        if (contact->flags & (CONTACT_SENSOR | CONTACT_MADE_SENSOR)) {
            PUSH(unsettled, i);
            continue;
        }
        if (!(either & BODY_DYNAMIC)) {
            clt_end_contact(world, contact);
            continue;
        }
        if (either & BODY_ASLEEP && is_solid(contact)) clt_wake_sleepers(world, contact);
        bool are_parted = !(contact->flags & (CONTACT_TOUCHING | CONTACT_PASSING)) &&
                          flags[contact->body_a] & flags[contact->body_b] & BODY_DYNAMIC &&
                          !swept_boxes_meet(&swept[contact->shape_a], &swept[contact->shape_b], PARTED_MARGIN);
        if (are_parted && clt_part_neighbours(world, i)) {
            i--;
            continue;
        }
        bool is_balls = contact->flags & CONTACT_BALLS;
        balls.at[balls.count] = others.at[others.count] = i;
        balls.count += is_balls;
        others.count += !is_balls;
    }
    clt_update_solids(world, &balls, &others, &unsettled);
    FOR_LISTED(unsettled, index) clt_settle_contact(world, &contacts[*index]);
    clt_arena_release(&world->arena, mark);
    return true;
}

static bool is_placed(uint32_t flags) { return flags & BODY_DYNAMIC && flags & BODY_TELEPORTED; }

CLT_COLD void clt_refresh_contacts(clt_world *world) {
    world->new_manifolds.count = 0;
    for (int32_t i = first_awake_contact(world); i < world->contacts.count; i++) {
        clt_contact *contact = &world->contacts.at[i];
        if (!is_solid(contact) ||
            !((world->flags.at[contact->body_a] | world->flags.at[contact->body_b]) & BODY_EDITED))
            continue;
        // As in Matter.js, a change of material or filter comes too late for this step.
        if (!(contact->flags & CONTACT_UNMIXED)) clt_classify_contact(world, contact);
        uint32_t flags_a = world->flags.at[contact->body_a];
        uint32_t flags_b = world->flags.at[contact->body_b];
        clt_sweep sweep = clt_sweep_of(world, contact->shape_a, contact->shape_b);
        clt_sweep_look(&sweep, 0, KEEP_SEPARATION);
        bool can_push = (flags_a | flags_b) & BODY_DYNAMIC;
        if (can_push && clt_examine_contact(world, contact, &sweep.manifold, KEEP_SEPARATION)) continue;
        // As in Matter.js, a blow that was announced still lands when its bodies were taken apart, and at once on one
        // that was placed. Between two bodies that can turn, its lever is then too long to pass anything on.
        bool has_left = is_placed(flags_a) || is_placed(flags_b);
        bool both_turn = world->bodies.at[contact->body_a].inverse_inertia > 0 &&
                         world->bodies.at[contact->body_b].inverse_inertia > 0;
        if (!can_push || !is_new(world, contact) || (has_left && both_turn)) contact->count = 0;
        for (int j = 0; has_left && j < contact->count; j++) manifold_of(world, contact)->points[j].separation = 0;
    }
}

CLT_STAGE void clt_end_parted_contacts(clt_world *world) {
    const uint32_t by_host = STEP_HANDLED | STEP_FORCED;
    uint32_t sent_off = 0;
    // A car that jumps takes its wheels along.
    FOR_LISTED(clt_list_active(world, 0, by_host), slot)
    sent_off |= by_host | (world->step_flags.at[*slot] & STEP_JOINTED);
    for (int32_t i = first_awake_contact(world); sent_off && i < world->contacts.count; i++) {
        clt_contact *contact = &world->contacts.at[i];
        if ((contact->flags & (CONTACT_TOUCHING | CONTACT_NOT_SOLID)) != CONTACT_TOUCHING ||
            !((world->step_flags.at[contact->body_a] | world->step_flags.at[contact->body_b]) & sent_off) ||
            (contact->count > 0 && world->manifolds.at[i].points[0].separation <= KEEP_SEPARATION) ||
            is_new(world, contact))
            continue;
        clt_sweep sweep = clt_sweep_of(world, contact->shape_a, contact->shape_b);
        clt_sweep_look(&sweep, 1, KEEP_SEPARATION);
        if (sweep.manifold.separation > KEEP_SEPARATION) clt_end_contact(world, contact);
    }
}

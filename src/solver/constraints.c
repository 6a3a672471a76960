// Lists the contacts and joint rows that act in this step.
#include "solver/batches.h"

// Growing keeps only the constraints so far.
static bool reserve_constraints(clt_world *world, int32_t more) {
    world->has_plan &= world->constraints.count + more <= world->constraints.raw.capacity;
    return RESERVE_MORE(world->constraints, more);
}

// Writes a constraint over the last step's, and returns the bits that differ, apart from its colour and level.
CLT_INLINE uint32_t put_constraint(clt_constraint *constraint, int32_t a, uint32_t flags_a, int32_t b, uint32_t flags_b,
                                   int32_t source, int group) {
    uint32_t movers = (flags_a / STEP_MOVABLE & 1) | (flags_b / STEP_MOVABLE & 1) << 1;
    // As on every target, the first byte is the lowest.
    const uint32_t fresh[4] = {(uint32_t)a | ((flags_a & STEP_ACTIVE) - 1), (uint32_t)b | ((flags_b & STEP_ACTIVE) - 1),
                               (uint32_t)source, (uint32_t)group | movers << 8};
    uint32_t old[4];
    __builtin_memcpy(old, constraint, sizeof old);
    __builtin_memcpy(constraint, fresh, sizeof fresh);
    return (old[0] ^ fresh[0]) | (old[1] ^ fresh[1]) | (old[2] ^ fresh[2]) | (uint16_t)(old[3] ^ fresh[3]);
}
_Static_assert(STEP_ACTIVE == 1, "One less than that bit makes a slot -1");

CLT_INLINE void note_changes(clt_world *world, uint32_t changes) { world->has_plan &= !changes; }

CLT_INLINE uint32_t marks_of(const clt_joint *joint) {
    return STEP_JOINTED | (joint->first_group != GROUP_ROD && joint->first_group != GROUP_CENTRE_ROD) * STEP_PINNED;
}

CLT_INLINE void mark_jointed(uint32_t *flags, uint32_t marks) {
    uint32_t is_movable = *flags / STEP_MOVABLE & 1;
    *flags = (*flags | is_movable * marks) + is_movable * STEP_JOINT_UNIT;
}

CLT_STAGE static void list_rows(clt_world *world, int32_t index) {
    clt_joint *joint = &world->joints.at[index];
    if (!joint_acts(world, joint)) return;
    int32_t slots[2] = {joint->bodies[0], joint->bodies[1]};
    uint32_t flags[2] = {joint_step_flags(world, joint, 0), joint_step_flags(world, joint, 1)};
    uint32_t marks = marks_of(joint) | (joint->kind == CLT_HINGE || joint->kind == CLT_WHEEL ? STEP_ON_AXLE : 0) |
                     (has_motor(joint) ? STEP_MOTORISED : 0);
    for (int side = 0; side < 2; side++) {
        if (slots[side] >= 0) mark_jointed(&world->step_flags.at[slots[side]], marks);
    }
    joint->is_growing &= joint->moved_at == world->head.steps;
    if (joint->is_line && (joint->has_moving_anchor || (slots[0] | slots[1]) < 0)) {
        joint->has_moving_anchor &= joint->moved_at == world->head.steps;
        int side = flags[0] & STEP_ACTIVE ? 1 : 0;
        if (!(flags[side] & STEP_ACTIVE)) {
            slots[side] = anchor_slot(world->moving_anchors.count);
            flags[side] = STEP_ACTIVE;
            joint->is_growing = false; // Its anchor moves instead.
            PUSH(world->moving_anchors, ((clt_moving_anchor){.joint = index, .side = side}));
        }
    }
    for (int row = 0; row < joint->row_count; row = end_of_constraint(joint, row)) {
        int group = row == 0 ? joint->first_group : clt_joint_group(joint, row);
        if (joint->is_growing && group == GROUP_CENTRE_ROD) group = GROUP_ROD;
        clt_constraint *constraint = &world->constraints.at[world->constraints.count++];
        note_changes(
            world, put_constraint(constraint, slots[0], flags[0], slots[1], flags[1], JOINT_ROWS * index + row, group));
    }
}

// Lists the awake joints from `first` on while they are single rows between two bodies. Returns where it stopped.
CLT_STAGE static int32_t list_simple_joints(clt_world *world, int32_t first) {
    uint32_t *flags = world->step_flags.at;
    clt_constraint *constraint = world->constraints.at + world->constraints.count;
    uint32_t changes = 0;
    const clt_joint *joints = world->joints.at;
    const int32_t *awake = world->awake_joints.at;
    int32_t i = first;
    for (int32_t count = world->awake_joints.count; i < count; i++) {
        const clt_joint *joint = &joints[awake[i]];
        int32_t a = joint->bodies[0];
        int32_t b = joint->bodies[1];
        if (!joint->is_live || !joint->row_count) continue;
        if (joint->row_count > 1 || joint->is_growing || joint->has_moving_anchor || (a | b) < 0) break;
        if ((flags[a] | flags[b]) & STEP_MOVABLE) {
            changes |=
                put_constraint(constraint++, a, flags[a], b, flags[b], JOINT_ROWS * awake[i], joint->first_group);
            uint32_t marks = marks_of(joint) | (joint->kind == CLT_HINGE) * STEP_ON_AXLE;
            mark_jointed(&flags[a], marks);
            mark_jointed(&flags[b], marks);
        }
    }
    world->constraints.count = (int32_t)(constraint - world->constraints.at);
    note_changes(world, changes);
    return i;
}

static bool list_joint_constraints(clt_world *world) {
    if (!clt_list_awake_joints(world)) return false;
    const clt_ints awake = world->awake_joints;
    for (int32_t i = 0; i < awake.count; i++) {
        if (!reserve_constraints(world, awake.count - i + JOINT_ROWS) || !RESERVE_MORE(world->moving_anchors, 1))
            return false;
        i = list_simple_joints(world, i);
        if (i < awake.count) list_rows(world, awake.at[i]);
    }
    return true;
}

// Whether the pair is let through: as a sensor that knows of it, by the host, or by a one-way side.
CLT_INLINE bool is_ignored(const clt_contact *contact) {
    return ((contact->flags & CONTACT_NOT_SOLID) != 0) & ((contact->flags & (CONTACT_TOUCHING | CONTACT_PASSING)) != 0);
}

static bool list_ignored_pairs(clt_world *world, int32_t count) {
    world->ignored_pairs.count = 0;
    if (!clt_pair_set_reserve(&world->ignored_pairs, count)) return false;
    for (const clt_contact *contact = world->contacts.at + first_awake_contact(world); count > 0; contact++) {
        if (!is_ignored(contact)) continue;
        clt_pair_set_add(&world->ignored_pairs, contact->shape_a, contact->shape_b);
        count--;
    }
    return true;
}

// Which contacts are solid follows no pattern, so they are sifted without a branch. Returns how many are ignored.
CLT_STAGE static int32_t list_solid_contacts(const clt_world *world, clt_ints *solid) {
    const clt_contact *contacts = world->contacts.at;
    int32_t *next = solid->at;
    int32_t ignored = 0;
    for (int32_t i = first_awake_contact(world), count = world->contacts.count; i < count; i++) {
        *next = i;
        next += is_solid(&contacts[i]);
        ignored += is_ignored(&contacts[i]);
    }
    solid->count = (int32_t)(next - solid->at);
    return ignored;
}

CLT_STAGE static bool list_contact_constraints(clt_world *world, clt_ints *impacts) {
    clt_ints listed = {.raw = {TAKE(world, int32_t, world->contacts.count), 0, world->contacts.count, sizeof(int32_t)}};
    if (!listed.at || !reserve_constraints(world, world->contacts.count + 1)) return false;
    uint32_t *flags = world->step_flags.at;
    clt_constraint *constraint = world->constraints.at + world->constraints.count;

    clt_contact *contacts = world->contacts.at;
    // The impacts are some of these, and take their place.
    clt_ints solid = listed;
    int32_t ignored = list_solid_contacts(world, &solid);
    uint32_t all_flags = 0;
    uint32_t changes = 0;
    FOR_LISTED(solid, index) {
        int32_t i = *index;
        clt_contact *contact = &contacts[i];
        int32_t a = contact->body_a;
        int32_t b = contact->body_b;
        uint32_t flags_a = flags[a];
        uint32_t flags_b = flags[b];
        if (!((flags_a | flags_b) & STEP_MOVABLE)) continue;
        int group =
            (flags_a & flags_b & STEP_MOVABLE ? GROUP_FACE : GROUP_FACE_WALL) + ((contact->flags & CONTACT_ROUND) != 0);
        flags[a] = flags_a | (flags_a & STEP_MOVABLE) * (STEP_TOUCHING / STEP_MOVABLE);
        flags[b] = flags_b | (flags_b & STEP_MOVABLE) * (STEP_TOUCHING / STEP_MOVABLE);
        if (contact->restitution > 0 || (contact->time > 0 && contact->flags & CONTACT_ROUND)) PUSH(listed, i);
        contact->time = 0;
        all_flags |= contact->flags;
        changes |= put_constraint(constraint++, a, flags_a, b, flags_b, i, group);
    }
    world->constraints.count = (int32_t)(constraint - world->constraints.at);
    note_changes(world, changes);
    *impacts = listed;
    world->has_belts = all_flags & CONTACT_BELT;
    world->has_rare_friction = all_flags & CONTACT_RARE_FRICTION;
    return list_ignored_pairs(world, ignored);
}

bool clt_list_constraints(clt_world *world, clt_ints *impacts) {
    int32_t before = world->constraints.count;
    world->constraints.count = world->moving_anchors.count = 0;
    if (!list_joint_constraints(world) || !list_contact_constraints(world, impacts)) return false;
    world->has_plan &= world->constraints.count == before;
    return true;
}

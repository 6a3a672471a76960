// Lists the contacts and joint rows that act in this step.
#include "dynamics/joint.h"
#include "dynamics/solver.h"

// The joint's one task is the last so far.
CLT_COLD static void draw_end(clt_world *world, clt_joint *joint) {
    clt_task *task = &world->tasks.at[world->tasks.count - 1];

    joint->is_drawn &= joint->drawn_at == world->head.steps;
    if (joint_flags(world, joint, 0) & joint_flags(world, joint, 1) & BODY_ACTIVE) return;
    *(joint_flags(world, joint, 0) & BODY_ACTIVE ? &task->b : &task->a) = DRAWN_END;
    world->drawn_ends++;
}

CLT_STAGE static bool list_joint_tasks(clt_world *world) {
    clt_joint *joints = world->joints.at;
    const uint32_t *flags = world->flags.at;
    int32_t count = 0;
    for (int32_t i = 0, end = world->joints.count; i < end; i++) {
        clt_joint *joint = &joints[i];
        int32_t a = joint->bodies[0];
        int32_t b = joint->bodies[1];
        if (!joint->is_live || !(((a < 0 ? 0 : flags[a]) | (b < 0 ? 0 : flags[b])) & BODY_MOVABLE)) continue;
        if (!RESERVE(world->tasks, count + JOINT_ROWS)) return false;
        for (uint32_t rows = joint->rows; rows; rows &= rows - 1) {
            int row = __builtin_ctz(rows);
            int group = row == ROW_MAIN ? joint->main_group : clt_joint_group(joint, row);
            world->tasks.at[count++] = (clt_task){a, b, i, (uint8_t)group, 0, 0, (uint8_t)row};
        }
        world->tasks.count = count;
        if (joint->is_line && (joint->is_drawn || (a | b) < 0)) draw_end(world, joint);
    }
    return true;
}

// Whether the pair is let through: as a sensor that knows of it, by the host, or by a one-way side.
CLT_INLINE bool is_waived(const clt_contact *contact) {
    return contact->flags & CONTACT_NOT_SOLID && contact->flags & (CONTACT_TOUCHING | CONTACT_PASSING);
}

static bool list_waived(clt_world *world, int32_t count) {
    world->waived.count = 0;
    if (!clt_pair_set_reserve(&world->waived, count)) return false;
    for (const clt_contact *contact = world->contacts.at; count > 0; contact++) {
        if (!is_waived(contact)) continue;
        clt_pair_set_add(&world->waived, contact->shape_a, contact->shape_b);
        count--;
    }
    return true;
}

CLT_STAGE static bool list_contact_tasks(clt_world *world) {
    if (!RESERVE_MORE(world->tasks, world->contacts.count)) return false;
    uint32_t *flags = world->flags.at;
    clt_task *task = world->tasks.at + world->tasks.count;
    world->pending.count = 0;
    clt_contact *contacts = world->contacts.at;
    int32_t waived = 0;
    uint32_t all_flags = 0;
    for (int32_t i = 0, count = world->contacts.count; i < count; i++) {
        clt_contact *contact = &contacts[i];
        if (!is_solid(contact)) {
            waived += is_waived(contact);
            continue;
        }
        int32_t a = contact->body_a;
        int32_t b = contact->body_b;
        uint32_t moves_a = flags[a] & BODY_MOVABLE;
        uint32_t moves_b = flags[b] & BODY_MOVABLE;
        if (!(moves_a | moves_b)) continue;
        int group = (moves_a & moves_b ? GROUP_FLAT : GROUP_FLAT_WALL) + ((contact->flags & CONTACT_ROUND) != 0);
        flags[a] |= moves_a * (BODY_TOUCHING / BODY_MOVABLE);
        flags[b] |= moves_b * (BODY_TOUCHING / BODY_MOVABLE);
        contact->time = 0;
        all_flags |= contact->flags;
        *task++ = (clt_task){a, b, i, (uint8_t)group, 0, 0, 0};
        if (contact->restitution > 0) PUSH(world->pending, i);
    }
    world->tasks.count = (int32_t)(task - world->tasks.at);
    world->has_belts = all_flags & CONTACT_BELT;
    return list_waived(world, waived);
}

bool clt_list_tasks(clt_world *world) {
    world->tasks.count = world->drawn_ends = 0;
    return RESERVE(world->tasks, 1) && list_joint_tasks(world) && list_contact_tasks(world);
}

// What a host reads after each half of a step, and its edits to pairs.
#include "dynamics/stages.h"

// The body's pose and velocity at its first touch in the paused step.
static void describe_body(const clt_world *world, int32_t slot, double *out) {
    const clt_body *body = &world->bodies.at[slot];
    const clt_body_state *state = &world->states.at[slot];
    const double now[6] = {state->x, state->y, state->angle, state->vx, state->vy, state->spin};
    bool moves = world->flags.at[slot] & BODY_MOVABLE;
    for (int i = 0; i < 3; i++) {
        out[i] = now[i] + body->travel[i] * body->first_touch;
        out[3 + i] = moves ? body->next[i] - body->kick[i] * world->dt / body->time_scale : now[3 + i];
    }
}

CLT_STAGE static void describe(const clt_world *world, const clt_contact *contact, clt_pair *pair) {
    const clt_body *a = &world->bodies.at[contact->body_a];
    const clt_body *b = &world->bodies.at[contact->body_b];
    uint32_t flags_a = world->flags.at[contact->body_a];
    uint32_t flags_b = world->flags.at[contact->body_b];
    pair->serial = contact->serial;
    pair->key_a = contact->shape_a;
    pair->key_b = contact->shape_b;
    pair->slot_a = contact->body_a;
    pair->part_a = world->shapes.at[contact->shape_a].part;
    pair->slot_b = contact->body_b;
    pair->part_b = world->shapes.at[contact->shape_b].part;
    pair->is_new = (contact->flags & CONTACT_STARTED) != 0;
    pair->is_sensor = (contact->flags & (CONTACT_SENSOR | CONTACT_MADE_SENSOR)) != 0;
    pair->is_asleep = !is_awake(flags_a) && !is_awake(flags_b);
    pair->normal_x = contact->normal.x;
    pair->normal_y = contact->normal.y;
    pair->friction_force = contact->friction_force;
    pair->count = pair->depth = 0;
    // Before the solver, points are where the bodies first touch; after it, they have moved on with B.
    float time = world->paused ? contact->time : 0;
    f4 travel_a = a->travel * time;
    f4 travel_b = b->travel * time;
    float gaps[2] = {CLT_HUGE, CLT_HUGE};
    for (int i = 0; i < contact->count; i++) {
        clt_vec arm = contact->points[i].arm;
        clt_vec apart = vec_sub(motion_at(travel_b, arm), motion_at(travel_a, vec_sub(arm, contact->origin_a)));
        gaps[i] = contact->points[i].gap + vec_dot(apart, contact->normal);
        pair->depth = maxf((float)pair->depth, -gaps[i]);
    }
    for (int i = 0; i < contact->count; i++) {
        if (gaps[i] > maxf(gaps[!i], 0) + 0.5f) continue;
        double *point = pair->points[(int)pair->count++];
        point[0] = b->x + travel_b[0] + contact->points[i].arm.x;
        point[1] = b->y + travel_b[1] + contact->points[i].arm.y;
        point[2] = contact->points[i].force;
    }
    if (!world->paused) return;
    describe_body(world, contact->body_a, pair->bodies[0]);
    describe_body(world, contact->body_b, pair->bodies[1]);
}

static const clt_ints *plain_list(const clt_world *world, clt_list list) {
    const clt_ints *lists[] = {&world->active, &world->ended, &world->broken, &world->sleep_changed};
    return (unsigned)list < CLT_STARTED ? lists[list] : NULL;
}

int32_t clt_world_gather(clt_world *world, clt_list list) {
    if (!world) return CLT_STALE_HANDLE;
    if ((unsigned)list > CLT_TOUCHING) return CLT_OUT_OF_RANGE;
    if (plain_list(world, list)) return plain_list(world, list)->count;
    uint32_t wanted = list == CLT_STARTED ? CONTACT_STARTED : CONTACT_TOUCHING;
    world->report.count = 0;
    for (int32_t i = 0; i < world->contacts.count; i++) {
        const clt_contact *contact = &world->contacts.at[i];
        if (!(contact->flags & wanted) ||
            (world->homes.at[contact->shape_a] | world->homes.at[contact->shape_b]) & SHAPE_DEAD)
            continue;
        if (!RESERVE_MORE(world->report, 1)) return CLT_OUT_OF_MEMORY;
        describe(world, contact, &world->report.at[world->report.count++]);
    }
    return world->report.count;
}

const void *clt_world_list(clt_world *world, clt_list list) {
    if (!world) return NULL;
    return plain_list(world, list) ? (const void *)plain_list(world, list)->at : world->report.at;
}

CLT_COLD clt_status clt_pair_edit(clt_world *world, int32_t key_a, int32_t key_b, int32_t is_active, int32_t is_sensor,
                                  double friction, double restitution) {
    static const float limits[][2] = {{0, UNLIMITED}, {0, 1e6f}};
    int32_t index = world && key_a >= 0 && key_b >= 0 ? clt_pair_map_get(&world->contact_map, key_a, key_b) : -1;
    if (index < 0 || !(world->contacts.at[index].flags & CONTACT_TOUCHING)) return CLT_STALE_HANDLE;
    clt_status status = clt_check_ranges((const double[]){friction, restitution}, limits, 2);
    if (status) return status;
    clt_contact *contact = &world->contacts.at[index];
    contact->flags &= ~(CONTACT_MADE_SENSOR | CONTACT_CANCELLED);
    if (is_sensor && !(contact->flags & CONTACT_SENSOR)) contact->flags |= CONTACT_MADE_SENSOR;
    if (is_sensor) contact->points[0].force = contact->points[1].force = 0;
    if (!world->paused) {
        clt_disturb(world, contact->body_a);
        clt_disturb(world, contact->body_b);
        return CLT_OK;
    }
    contact->flags |= CONTACT_UNMIXED | (is_active ? 0 : CONTACT_CANCELLED);
    contact->friction = (float)clampd(friction, 0, 1e6);
    contact->restitution = (float)restitution;
    return CLT_OK;
}

// Pairs of dynamic shapes whose fat boxes overlap, but which are not about to touch. Most never do, so they are kept
// as two indices and nothing else: a shape that outgrows its fat box forgets its neighbours and lists them afresh.
// A pair may be listed twice, or have a contact as well.
#include "contacts/contacts.h"

/// px. A pair gets a contact within the first separation, and loses it beyond the second.
#define NEAR_SEPARATION 0.3f
#define FAR_SEPARATION 0.8f
/// Pairs that are tested in one go.
#define SIFTED 64

CLT_STAGE void clt_forget_neighbours(clt_world *world) {
    const uint8_t *proxies = world->proxies.at;
    clt_neighbours *kept = world->neighbours.at;
    for (const clt_neighbours *pair = kept, *end = pair + world->neighbours.count; pair < end; pair++) {
        clt_neighbours copy = *pair;
        *kept = copy;
        kept += (proxies[copy.a] == PROXY_DYNAMIC) & (proxies[copy.b] == PROXY_DYNAMIC);
    }
    world->neighbours.count = (int32_t)(kept - world->neighbours.at);
}

// Moves the pairs that meet to `met`, and the others to `kept`. Returns how many meet.
CLT_STAGE static int32_t sift(const clt_swept_box *swept_boxes, const clt_neighbours *pairs, int32_t count,
                              clt_neighbours *kept, clt_neighbours *met) {
    int32_t meetings = 0;
    for (int32_t i = 0; i < count; i++) {
        clt_neighbours pair = pairs[i];
        kept[i - meetings] = met[meetings] = pair;
        meetings += swept_boxes_meet(&swept_boxes[pair.a], &swept_boxes[pair.b], NEAR_SEPARATION);
    }
    return meetings;
}

static bool meet(clt_world *world, clt_neighbours pair) {
    return clt_are_partners(&world->partners, pair.a, pair.b) ||
           !clt_bodies_may_collide(world, world->shapes.at[pair.a].body, world->shapes.at[pair.b].body) ||
           clt_add_contact(world, pair.a, pair.b);
}

CLT_STAGE bool clt_meet_neighbours(clt_world *world) {
    clt_neighbours *pairs = world->neighbours.at;
    clt_neighbours met[SIFTED] = {0};
    int32_t kept = 0;
    bool has_room = true;
    for (int32_t first = 0, count = world->neighbours.count; first < count; first += SIFTED) {
        int32_t sifted = count - first < SIFTED ? count - first : SIFTED;
        int32_t meetings = sift(world->swept_boxes.at, pairs + first, sifted, pairs + kept, met);
        kept += sifted - meetings;
        for (int32_t i = 0; i < meetings; i++) {
            has_room = has_room && meet(world, met[i]);
            if (!has_room) pairs[kept++] = met[i];
        }
    }
    world->neighbours.count = kept;
    return has_room;
}

CLT_STAGE bool clt_part_neighbours(clt_world *world, int32_t index) {
    clt_neighbours pair = {world->contacts.at[index].shape_a, world->contacts.at[index].shape_b};
    if (swept_boxes_meet(&world->swept_boxes.at[pair.a], &world->swept_boxes.at[pair.b], FAR_SEPARATION) ||
        !RESERVE_MORE(world->neighbours, 1))
        return false;
    PUSH(world->neighbours, pair);
    clt_remove_contact(world, index);
    return true;
}

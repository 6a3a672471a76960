// Pairs the shapes whose fat boxes each meet very many others: a heap that was spawned on one point, or a flock whose
// speed has drawn its boxes out. Listing all those pairs would cost the square of their number. So a crowd is searched
// afresh in every step, by where its members go as seen from its mean motion, and each looks at only so many.
#include "contacts/contacts.h"

typedef struct crowd_grids {
    clt_grid members, others;
} crowd_grids;

CLT_COLD static bool build_grids(clt_world *world, clt_ints crowd, f4 drift, crowd_grids *grids) {
    clt_node *leaves = TAKE(world, clt_node, world->shapes.count);
    if (!leaves) return false;
    int32_t count = 0;
    for (int32_t index = 0, next = 0; index < world->proxies.count; index++) {
        if (next < crowd.count && crowd.at[next] == index) next++;
        else if ((world->proxies.at[index] & PROXY_TYPE) == PROXY_DYNAMIC)
            leaves[count++] = (clt_node){world->fat_boxes.at[index], 0, index};
    }
    if (!clt_grid_build(&grids->others, leaves, count)) return false;
    for (int32_t i = 0; i < crowd.count; i++)
        leaves[i] = (clt_node){swept_bounds(&world->swept_boxes.at[crowd.at[i]], drift) - BOX_MARGIN, 0, crowd.at[i]};
    return clt_grid_build(&grids->members, leaves, crowd.count);
}

// `place` is where the shape stands among the members' filed items, or -1 if it is one of the large ones.
CLT_COLD static bool pair_member(clt_world *world, const crowd_grids *grids, int32_t index, int32_t place, f4 drift) {
    const clt_swept_box *swept = world->swept_boxes.at;
    int32_t *found = world->scratch.found;
    bool is_rare = place < 0 && grids->members.large.count < CROWD;
    int32_t count = clt_grid_query_some(&grids->members, swept_bounds(&swept[index], drift) - BOX_MARGIN, found,
                                        is_rare ? INT32_MAX : CROWD);
    // All of a heap would choose the same few, so each takes those that are filed next to it.
    if (count == CROWD && place >= 0) {
        count = 0;
        for (int32_t i = place + 1; i < grids->members.items.count && count < CROWD / 4; i++)
            found[count++] = grids->members.items.at[i];
    }
    count += clt_grid_query(&grids->others, world->fat_boxes.at[index], found + count);
    int32_t kept = 0;
    for (int32_t i = 0; i < count; i++) {
        if (swept_boxes_meet(&swept[index], &swept[found[i]], BOX_MARGIN)) found[kept++] = found[i];
    }
    return clt_add_contacts(world, index, clt_find_walls(world, world->fat_boxes.at[index], kept), true);
}

CLT_COLD bool clt_pair_crowd(clt_world *world, clt_ints crowd) {
    f4 drift = F4_ZERO;
    FOR_LISTED(crowd, index) drift += world->swept_boxes.at[*index].path / (float)crowd.count;
    drift = F4_SHUFFLE(drift, drift, 2, 3, 2, 3);
    crowd_grids grids = {0};
    bool has_room = build_grids(world, crowd, drift, &grids);
    for (int32_t i = 0; has_room && i < grids.members.large.count; i++) {
        int32_t index = grids.members.large.at[i].item;
        has_room = index < 0 || pair_member(world, &grids, index, -1, drift);
    }
    for (int32_t i = 0; has_room && i < grids.members.items.count; i++)
        has_room = pair_member(world, &grids, grids.members.items.at[i], i, drift);
    clt_grid_release(&grids.members);
    clt_grid_release(&grids.others);
    return has_room;
}

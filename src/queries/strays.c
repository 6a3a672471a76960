// Strays: the shapes that are not where the broad phase has them, because the last step sent them out of their fat
// boxes or the host has changed them since. Mending the broad phase would change the next step, so they are kept apart
// until then, in a few trees. New ones make a new tree, which swallows those of about its size.
#include "queries/strays.h"

static clt_box present_box(const clt_world *world, const clt_shape *shape) {
    clt_pose pose = pose_of(world, shape->body);
    bool is_turned = pose.angle != world->motions.at[shape->body].angle;
    // Its points were turned in single precision.
    clt_box box = is_turned ? f4_all(-shape->max_extent - shape->radius) : shape->box;
    return box_place(box - 1e-6f * shape->max_extent, (d2){pose.position.x, pose.position.y});
}

CLT_INLINE bool add_leaves(clt_world *world, int32_t slot, bool is_changed) {
    clt_search *search = &world->search;
    FOR_SHAPES(world, &world->bodies.at[slot], index) {
        clt_box box = present_box(world, &world->shapes.at[index]);
        bool is_filed = world->proxies.at[index] != (PROXY_KINEMATIC | PROXY_MOVED);
        if (!is_changed && is_filed && box_holds(world->fat_boxes.at[index], box)) continue;
        if (!RESERVE_MORE(search->leaves, 1)) return false;
        PUSH(search->leaves, ((clt_node){box, 0, index}));
        search->places.at[index] = -1;
    }
    return true;
}

// Starts afresh, from the bodies that can have moved since the broad phase saw them.
CLT_STAGE static bool list_all_strays(clt_world *world) {
    clt_search *search = &world->search;
    for (int32_t i = 0; i < search->strays.count; i++) {
        if (search->strays.at[i].item >= 0) search->places.at[search->strays.at[i].item] = 0;
    }
    search->strays.count = search->runs = 0;
    const uint32_t changed = BODY_EDITED | BODY_GLIDING;
    const uint32_t *flags = world->flags.at;
    for (int32_t first = 0, count = world->flags.count; first < count; first += 4) {
        if (!i4_bits((*(const i4 *)&flags[first] & (int32_t)(changed | BODY_DYNAMIC | BODY_KINEMATIC)) != 0)) continue;
        for (int32_t slot = first; slot < first + 4 && slot < count; slot++) {
            if ((flags[slot] & changed || is_awake(flags[slot])) && !add_leaves(world, slot, flags[slot] & changed))
                return false;
        }
    }
    return clt_refresh_grid(world);
}

CLT_STAGE static bool plant_leaves(clt_search *search) {
    if (search->leaves.count == 0) return true;
    if (!RESERVE(search->leaves, search->leaves.count + search->strays.count) ||
        !RESERVE_MORE(search->strays, 2 * search->leaves.count + MOST_RUNS))
        return false;
    while (search->runs > 0) {
        int32_t first = search->runs > 1 ? search->run_ends[search->runs - 2] : 0;
        if (search->strays.count - first > 4 * search->leaves.count + 8) break;
        for (int32_t i = first; i < search->strays.count; i++) {
            clt_node node = search->strays.at[i];
            if (node.item >= 0 && search->places.at[node.item] == i + 1) PUSH(search->leaves, node);
        }
        search->strays.count = first;
        search->runs--;
    }
    clt_tree run = {.raw = {search->strays.at + search->strays.count, 0, 2 * search->leaves.count, sizeof(clt_node)}};
    clt_tree_build(&run, search->leaves.at, search->leaves.count);
    for (int32_t i = 0; i < run.count; i++) {
        if (run.at[i].item >= 0) search->places.at[run.at[i].item] = search->strays.count + i + 1;
    }
    search->run_ends[search->runs++] = search->strays.count += run.count;
    return true;
}

CLT_STAGE bool clt_find_strays(clt_world *world) {
    clt_search *search = &world->search;
    if (!RESERVE(search->places, world->shapes.count) || !RESERVE(search->in_grid, world->shapes.count + 1))
        return false;
    while (search->places.count < world->shapes.count) PUSH(search->places, 0);
    // No step will do this for a draft.
    if (search->is_draft && world->contacts.count == 0) clt_free_dead_shapes(world);
    search->leaves.count = 0;
    bool has_room = search->is_ready || list_all_strays(world);
    for (int32_t i = 0; search->is_ready && has_room && i < search->moved.count; i++)
        has_room = add_leaves(world, search->moved.at[i], true);
    clt_unmark_bodies(world, MARK_MOVED, &search->moved);
    search->is_ready = has_room && plant_leaves(search);
    for (int32_t i = 0; !search->is_ready && i < search->leaves.count; i++)
        search->places.at[search->leaves.at[i].item] = 0;
    return search->is_ready;
}

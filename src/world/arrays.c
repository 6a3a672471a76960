// The list of a world's arrays, for releasing and copying them all.
#include "world/world.h"

#define SPAN(first, next) (offsetof(clt_world, next) - offsetof(clt_world, first))
_Static_assert(SPAN(flags, step_flags) == LASTING_ARRAYS * sizeof(clt_array), "A new array must be listed here");
_Static_assert(SPAN(flags, arena) == ALL_ARRAYS * sizeof(clt_array), "A new array must be listed here");

CLT_COLD clt_world_arrays clt_list_arrays(clt_world *world) {
    return (clt_world_arrays){{
        &world->flags.raw,
        &world->bodies.raw,
        &world->motions.raw,
        &world->extras.raw,
        &world->properties.raw,
        &world->free_bodies.raw,
        &world->shapes.raw,
        &world->proxies.raw,
        &world->fat_boxes.raw,
        &world->swept_boxes.raw,
        &world->neighbours.raw,
        &world->points.raw,
        &world->static_tree.raw,
        &world->kinematic_tree.raw,
        &world->contacts.raw,
        &world->manifolds.raw,
        &world->overlaps.raw,
        &world->partners.lists.raw,
        &world->partners.spilled.raw,
        &world->joints.raw,
        &world->free_joints.raw,
        &world->joined.raw,
        &world->overruled.raw,
        // The rest are not in snapshots.
        &world->step_flags.raw,
        &world->active.raw,
        &world->ended.raw,
        &world->broken.raw,
        &world->sleep_changed.raw,
        &world->report.raw,
        &world->predictions.raw,
        &world->prediction_indices.raw,
        &world->new_manifolds.raw,
        &world->springs.raw,
        &world->ignored_pairs.raw,
        &world->constraints.raw,
        &world->moving_anchors.raw,
        &world->lanes.raw,
        &world->solver_slots.raw,
    }};
}

// Reads lists of parts, and measures the distance between two.
#include "collision/parts.h"

#define HEADER ((int32_t)(sizeof(clt_part_header) / sizeof(double)))

CLT_COLD clt_status clt_read_parts(const double *parts, int32_t length, clt_solids *solids) {
    if (!parts || length <= 0) return CLT_BAD_SHAPE;
    for (int32_t at = 0; at < length;) {
        const clt_part_header *header = (const clt_part_header *)(parts + at);
        if (length - at < HEADER || !(header->count >= 1 && 2 * header->count <= length - at - HEADER))
            return CLT_BAD_SHAPE;
        int32_t count = (int32_t)header->count;
        if (count != header->count || !(header->radius >= 0 && header->radius <= CLT_MAX_COORDINATE))
            return CLT_BAD_SHAPE;
        if (count > CLT_MAX_POINTS || solids->count >= CLT_MAX_POINTS) return CLT_OVER_LIMIT;
        clt_status status = clt_xy_check(parts + at + HEADER, count);
        if (status) return status;
        if (!RESERVE_MORE(*solids, 1)) return CLT_OUT_OF_MEMORY;
        PUSH(*solids, ((clt_solid){(const clt_xy *)(parts + at + HEADER), count, header->radius}));
        at += HEADER + 2 * count;
    }
    return CLT_OK;
}

CLT_STAGE clt_box clt_solid_box(const clt_solid *solid, clt_xy origin) {
    clt_box box = f4_all(CLT_HUGE);
    for (int32_t i = 0; i < solid->count; i++) {
        clt_xy point = clt_xy_sub(solid->core[i], origin);
        box = box_union(box, box_place(f4_all((float)-solid->radius), (d2){point.x, point.y}));
    }
    return box;
}

CLT_COLD bool clt_index_solids(clt_tree *tree, const clt_solids *solids, clt_xy origin) {
    clt_node *leaves = clt_allocate((size_t)(solids->count + 1) * sizeof *leaves);
    for (int32_t i = 0; leaves && i < solids->count; i++)
        leaves[i] = (clt_node){clt_solid_box(&solids->at[i], origin), 0, i};
    bool is_built = leaves && clt_tree_build(tree, leaves, solids->count);
    clt_free(leaves);
    return is_built;
}

// No solids in these boxes are nearer than this, or overlap more deeply.
static float least_gap(clt_box a, clt_box b) {
    f4 separations = a - box_limits(b);
    float x = maxf(separations[0], separations[2]);
    float y = maxf(separations[1], separations[3]);
    return x > 0 && y > 0 ? 0.999999f * vec_length(vec(x, y)) : maxf(x, y);
}

typedef struct nearest_search {
    const clt_node *nodes;
    const clt_solid *solids, *probe;
    clt_box box;
    clt_meeting gap;
} nearest_search;

// NOLINTNEXTLINE(misc-no-recursion): the depth of a tree is bounded.
CLT_COLD static void find_nearest(nearest_search *search, int32_t at) {
    const clt_node *node = &search->nodes[at];
    if (least_gap(node->box, search->box) >= search->gap.distance) return;
    if (node->item >= 0) {
        clt_meeting gap = clt_measure_gap(&search->solids[node->item], search->probe);
        if (gap.distance < search->gap.distance) search->gap = gap;
        return;
    }
    int32_t children[2] = {at + 1, node[1].skip};
    bool swaps = least_gap(search->nodes[children[1]].box, search->box) < least_gap(node[1].box, search->box);
    find_nearest(search, children[swaps]);
    find_nearest(search, children[!swaps]);
}

CLT_COLD int32_t clt_parts_distance(const double *parts_a, int32_t length_a, const double *parts_b, int32_t length_b,
                                    double *out) {
    clt_solids a = {0};
    clt_solids b = {0};
    clt_tree tree = {0};
    clt_status status = out ? clt_read_parts(parts_a, length_a, &a) : CLT_OUT_OF_RANGE;
    if (!status) status = clt_read_parts(parts_b, length_b, &b);
    if (!status && !clt_index_solids(&tree, &a, a.at->core[0])) status = CLT_OUT_OF_MEMORY;
    nearest_search search = {.nodes = tree.at, .solids = a.at, .gap.distance = CLT_UNLIMITED};
    for (int32_t i = 0; !status && i < b.count; i++) {
        search.probe = &b.at[i];
        search.box = clt_solid_box(search.probe, a.at->core[0]);
        find_nearest(&search, 0);
    }
    if (!status) clt_report_gap(&search.gap, out);
    clt_array_release(&a.raw);
    clt_array_release(&b.raw);
    clt_array_release(&tree.raw);
    return status;
}

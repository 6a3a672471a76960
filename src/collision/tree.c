#include "collision/tree.h"

/// Below this depth, leaves are halved by count, which bounds the recursion.
#define MAX_SPATIAL_DEPTH 48

/// Twice the centre, as a box with no size.
CLT_INLINE clt_box centre_of(clt_box box) { return box + box_limits(box); }

// Splits the centres at the middle of their longer axis, and returns how many went first.
static int32_t split(clt_node *leaves, int32_t count) {
    clt_box centres = centre_of(leaves[0].box);
    for (int32_t i = 1; i < count; i++) centres = box_union(centres, centre_of(leaves[i].box));
    uint32_t axis_bit = centres[0] + centres[2] < centres[1] + centres[3] ? 1 : 2;
    f4 middle = centre_of(centres) * 0.5f;
    int32_t first = 0;
    for (int32_t i = 0; i < count; i++) {
        clt_node leaf = leaves[i];
        leaves[i] = leaves[first];
        leaves[first] = leaf;
        first += (i4_bits(centre_of(leaf.box) < middle) & axis_bit) != 0;
    }
    return first > 0 && first < count ? first : count / 2;
}

// NOLINTNEXTLINE(misc-no-recursion): the depth is bounded.
static void build(clt_node *nodes, int32_t at, clt_node *leaves, int32_t count, int depth) {
    if (count == 1) {
        nodes[at] = (clt_node){leaves->box, at + 1, leaves->item};
        return;
    }
    int32_t first = count > 2 && depth < MAX_SPATIAL_DEPTH ? split(leaves, count) : count / 2;
    build(nodes, at + 1, leaves, first, depth + 1);
    build(nodes, at + 2 * first, leaves + first, count - first, depth + 1);
    nodes[at] = (clt_node){box_union(nodes[at + 1].box, nodes[at + 2 * first].box), at + 2 * count - 1, -1};
}

CLT_STAGE bool clt_tree_build(clt_tree *tree, clt_node *leaves, int32_t count) {
    int32_t nodes = count ? 2 * count - 1 : 0;
    if (!RESERVE(*tree, nodes)) return false;
    tree->count = nodes;
    if (count) build(tree->at, 0, leaves, count, 0);
    return true;
}

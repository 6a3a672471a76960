// A bounding-box tree that is built whole and never edited. Nodes lie in depth-first order, so a search needs no stack.
#pragma once
#include "base/base.h"
#include "geometry/geometry.h"

typedef struct clt_node {
    clt_box box;
    /// The first node after this one's subtree.
    int32_t skip;
    /// -1 for a branch.
    int32_t item;
} clt_node;

typedef CLT_ARRAY(clt_node) clt_tree;

/// Builds from `count` leaves, which it reorders. False when memory runs out.
bool clt_tree_build(clt_tree *tree, clt_node *leaves, int32_t count);

/// The next item whose box overlaps `box`, or -1. Start `*cursor` at 0.
CLT_INLINE int32_t clt_tree_next(const clt_tree *tree, clt_box box, int32_t *cursor) {
    f4 limits = box_limits(box);
    for (int32_t i = *cursor; i < tree->count;) {
        const clt_node *node = &tree->at[i];
        if (i4_bits(node->box <= limits) != 15) {
            i = node->skip;
        } else if (node->item < 0) {
            i++;
        } else {
            *cursor = i + 1;
            return node->item;
        }
    }
    return -1;
}

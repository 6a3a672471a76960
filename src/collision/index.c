// The index of boxes that answers queries.
#include "base/base.h"
#include "collision/tree.h"

struct clt_index {
    int32_t count;
    clt_node nodes[];
};

CLT_COLD static float narrow(double coordinate) {
    return coordinate == coordinate ? (float)clampd(coordinate, -1e12, 1e12) : 0;
}

CLT_COLD static clt_box loose_box(double min_x, double min_y, double max_x, double max_y) {
    return box_place((f4){narrow(min_x), narrow(min_y), narrow(-max_x), narrow(-max_y)}, (d2){0, 0});
}

CLT_COLD clt_index *clt_index_create(const double *boxes, int32_t count) {
    if (count < 0 || count > CLT_MAX_BODIES || (count && !boxes)) return NULL;
    // The leaves wait behind the room for the nodes.
    clt_index *index = clt_allocate(sizeof *index + 3 * (size_t)count * sizeof(clt_node));
    if (!index) return NULL;
    clt_node *leaves = index->nodes + 2 * count;
    for (int32_t i = 0; i < count; i++) {
        const double *box = boxes + 4 * i;
        leaves[i] = (clt_node){loose_box(box[0], box[1], box[2], box[3]), 0, i};
    }
    clt_tree tree = {.raw = {index->nodes, 0, 2 * count, sizeof(clt_node)}};
    clt_tree_build(&tree, leaves, count);
    index->count = tree.count;
    return index;
}

int32_t clt_index_query(const clt_index *index, double x0, double y0, double x1, double y1, double half_width,
                        double half_height, int32_t *found) {
    if (!index || !found) return CLT_STALE_HANDLE;
    if (!__builtin_isfinite(x0 + y0 + x1 + y1 + half_width + half_height)) return CLT_NOT_FINITE;
    clt_box around = loose_box((x0 < x1 ? x0 : x1) - half_width, (y0 < y1 ? y0 : y1) - half_height,
                               (x0 < x1 ? x1 : x0) + half_width, (y0 < y1 ? y1 : y0) + half_height);
    double across_x = y0 - y1;
    double across_y = x1 - x0;
    int32_t count = 0;
    for (int32_t i = 0; i < index->count;) {
        const clt_node *node = &index->nodes[i];
        clt_box box = node->box;
        // Twice the box's distance from the line of travel, against twice its extent towards that line.
        double away = across_x * ((double)box[0] - box[2] - 2 * x0) + across_y * ((double)box[1] - box[3] - 2 * y0);
        double extent = __builtin_fabs(across_x) * (2 * half_width - box[0] - box[2]) +
                        __builtin_fabs(across_y) * (2 * half_height - box[1] - box[3]);
        bool met = box_overlaps(box, around) && __builtin_fabs(away) <= extent;
        if (met && node->item >= 0) found[count++] = node->item;
        i = met ? i + 1 : node->skip;
    }
    return count;
}

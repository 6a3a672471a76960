// Cuts any outline into convex parts: triangulate it, keep the triangles that it winds around, then take out every
// inner edge that convexity can spare (Hertel and Mehlhorn's method, which gives at most four times the fewest parts).
#include <stddef.h>

#include "base/base.h"
#include "geometry/mesh.h"

// A corner that turns by less than this, in radians, is a straight line seen through rounding.
#define STRAIGHT 1e-9
// Corners that are closer than this share of their distance from the origin are one point seen through rounding.
#define COINCIDENT 1e-12

CLT_COMPACT static clt_xy point_at(const clt_mesh *mesh, int32_t edge) { return clt_mesh_origin(mesh, edge)->point; }

/// The change of heading at b, positive when clockwise on screen.
CLT_COMPACT static double turn_at(clt_xy a, clt_xy b, clt_xy c) {
    clt_xy in = clt_xy_sub(b, a);
    clt_xy onward = clt_xy_sub(c, b);
    return clt_atan2(clt_xy_cross(in, onward), clt_xy_dot(in, onward));
}

/// Copies the points that matter to `ring`, and returns how many they are.
CLT_COMPACT static int32_t simplify(const clt_xy *points, int32_t count, double min_gap, double min_turn,
                                    clt_xy *ring) {
    int32_t size = 0;
    for (int32_t i = 0; i < count; i++) {
        if (size > 0 && clt_xy_length(clt_xy_sub(points[i], ring[size - 1])) <= min_gap) continue;
        if (size > 1 && __builtin_fabs(turn_at(ring[size - 2], ring[size - 1], points[i])) < min_turn) size--;
        ring[size++] = points[i];
    }
    while (size > 1 && clt_xy_length(clt_xy_sub(ring[0], ring[size - 1])) <= min_gap) size--;
    return size;
}

/// The index after `i` when counting from 0 with the bits reversed, which goes from coarse to fine; 0 after the last.
/// Taken in order, the points or edges of a smooth curve would each flip most of the edges so far.
CLT_COMPACT static int32_t next_scattered(int32_t i, int32_t count) {
    for (int32_t bit = 1 << 14; bit > 0; bit /= 2) {
        if (!(i & bit) && i + bit < count) return i + bit;
        i &= ~bit;
    }
    return 0;
}

/// Puts the ring's points in the mesh, and notes the vertex of each.
CLT_COMPACT static void insert_ring(clt_mesh *mesh, const clt_xy *ring, int32_t count, int32_t *vertex_of) {
    // A power of two for the scale keeps points that are on one line in whole pixels on one line in the grid.
    double scale = 0x1p60;
    for (int32_t i = 0; i < count; i++) {
        while (scale * clt_xy_length(clt_xy_sub(ring[i], ring[0])) > CLT_MESH_EXTENT) scale *= 0.5;
    }
    for (int32_t i = 0, left = count; left > 0; i = next_scattered(i, count), left--) {
        // Clearing the lowest bit gives a neighbour that is in the mesh already.
        int32_t near = i > 0 ? mesh->vertices[vertex_of[i & (i - 1)]].edge : 0;
        clt_xy place = clt_xy_along((clt_xy){0.0, 0.0}, scale, clt_xy_sub(ring[i], ring[0]));
        vertex_of[i] = clt_mesh_insert(mesh, near, place, ring[i], 0.0);
        if (vertex_of[i] < 0) return;
        clt_mesh_vertex *vertex = &mesh->vertices[vertex_of[i]];
        double back = clt_xy_length(clt_xy_sub(ring[i], ring[(i + count - 1) % count]));
        double ahead = clt_xy_length(clt_xy_sub(ring[i], ring[(i + 1) % count]));
        vertex->spacing = back < ahead ? back : ahead;
        vertex->visits++;
    }
    vertex_of[count] = vertex_of[0];
}

/// Traces the ring's edges, except that one which is also walked backwards, as the way to a hole is, cancels out.
CLT_COMPACT static void trace_ring(clt_mesh *mesh, const int32_t *vertex_of, int32_t count, bool *done) {
    for (int32_t i = 0; i < count; i++) done[i] = false;
    for (int32_t i = 0, left = count; left > 0 && mesh->effort >= 0; i = next_scattered(i, count), left--) {
        int32_t from = vertex_of[i];
        int32_t to = vertex_of[i + 1];
        bool revisited = mesh->vertices[from].visits > 1 && mesh->vertices[to].visits > 1;
        for (int32_t j = 0; revisited && j < count && !done[i]; j++) {
            if (vertex_of[j] == to && vertex_of[j + 1] == from && !done[j]) done[i] = done[j] = true;
        }
        mesh->splits = 0;
        if (!done[i]) clt_mesh_trace(mesh, from, to, 1);
        done[i] = true;
    }
}

/// Spreads winding numbers inwards from the frame. Afterwards only edges between inside and outside have passes,
/// and every edge is pending.
CLT_COMPACT static void find_inside(clt_mesh *mesh) {
    clt_mesh_edge *edges = mesh->edges;
    clt_mesh_queue(mesh, 0);
    for (int32_t i = 0; i < mesh->pending_count; i++) {
        int32_t edge = mesh->pending[i];
        edges[edges[edge].next].winding = edges[edge].winding;
        edges[edge ^ 1].winding = edges[edge].winding - edges[edge].passes;
        clt_mesh_queue(mesh, edges[edge].next);
        clt_mesh_queue(mesh, edge ^ 1);
    }
    for (int32_t edge = 0; edge < mesh->edge_count; edge++) {
        edges[edge].passes = (edges[edge].winding != 0) - (edges[edge ^ 1].winding != 0);
    }
}

/// Gives a long edge a vertex across from each finely spaced one that faces it. Terrain then falls into upright
/// slabs, where it would have been a fan of slivers from its two bottom corners.
CLT_COMPACT static void split_long_edges(clt_mesh *mesh) {
    clt_mesh_relax(mesh);
    for (int32_t edge = 0; edge < mesh->edge_count && mesh->effort >= 0; edge++) {
        if (mesh->edges[edge].passes <= 0) continue;
        clt_mesh_vertex *apex = clt_mesh_origin(mesh, mesh->edges[edge].previous);
        clt_xy start = point_at(mesh, edge);
        clt_xy span = clt_xy_sub(point_at(mesh, edge ^ 1), start);
        double length = clt_xy_length(span);
        double foot = clt_xy_dot(clt_xy_sub(apex->point, start), span) / length;
        double margin = 0.5 * apex->spacing;
        if (margin > 0.0 && length > 6.0 * margin && foot > margin && foot < length - margin) {
            apex->spacing = 0.0;
            clt_mesh_split(mesh, edge, foot / length);
        }
    }
}

/// The turn from one edge on to the next, on the grid, unless it is so slight that the grid may have caused it.
CLT_COMPACT static double turn_between(const clt_mesh *mesh, int32_t before, int32_t after) {
    const clt_mesh_vertex *a = clt_mesh_origin(mesh, before);
    const clt_mesh_vertex *b = clt_mesh_origin(mesh, after);
    const clt_mesh_vertex *c = clt_mesh_origin(mesh, after ^ 1);
    double turn = turn_at(a->grid, b->grid, c->grid);
    double true_turn = turn_at(a->point, b->point, c->point);
    if (__builtin_fabs(turn) + __builtin_fabs(true_turn) > 4e-3) return turn;
    return __builtin_fabs(true_turn) < STRAIGHT ? 0.0 : true_turn;
}

/// Whether the corner at the start of an edge would still be convex without the edge.
CLT_COMPACT static bool can_spare(const clt_mesh *mesh, int32_t edge) {
    double turn = turn_between(mesh, mesh->edges[edge].previous, mesh->edges[edge ^ 1].next);
    return turn >= 0.0 && turn < CLT_PI;
}

/// Takes out inner edges, longest first, so that the cuts which remain are short. Marks them and all outside edges.
CLT_COMPACT static void merge_faces(clt_mesh *mesh, clt_xy *keys) {
    int32_t pairs = mesh->edge_count / 2;
    for (int32_t pair = 0; pair < pairs; pair++) {
        keys[pair] = (clt_xy){-clt_xy_length(clt_xy_sub(point_at(mesh, 2 * pair), point_at(mesh, 2 * pair + 1))), 0.0};
    }
    clt_xy_sort(keys, pairs, mesh->list);
    for (int32_t i = 0; i < pairs; i++) {
        int32_t edge = 2 * mesh->list[i];
        clt_mesh_edge *pair = &mesh->edges[edge];
        bool spare = pair[0].winding && pair[1].winding && can_spare(mesh, edge) && can_spare(mesh, edge + 1);
        if (spare) clt_mesh_detach(mesh, edge);
        pair[0].marked = spare || !pair[0].winding;
        pair[1].marked = spare || !pair[1].winding;
    }
}

/// An edge between two crossings that only rounding parts could point anywhere. Returns how many corners are left.
CLT_COMPACT static int32_t drop_doubles(const clt_xy *corners, int32_t *hull, int32_t count) {
    int32_t kept = 0;
    for (int32_t i = 0; i < count; i++) {
        clt_xy corner = corners[hull[i]];
        clt_xy next = corners[hull[i + 1 < count ? i + 1 : 0]];
        if (clt_xy_length(clt_xy_sub(next, corner)) > COINCIDENT * clt_xy_length(corner)) hull[kept++] = hull[i];
    }
    return kept;
}

/// Writes each unmarked face as a part. Returns the number of vertices, or a negative clt_status.
CLT_COMPACT static int32_t write_parts(clt_mesh *mesh, clt_xy *corners, double *out, int32_t capacity) {
    int32_t *outer_before = mesh->pending; // For each corner, how many of the face's edges so far were outline.
    int32_t *hull = mesh->list;
    int32_t size = 0;
    for (int32_t first = 0; first < mesh->edge_count; first++) {
        int32_t count = 0;
        int32_t outer = 0;
        for (int32_t edge = first; !mesh->edges[edge].marked; edge = mesh->edges[edge].next) {
            clt_mesh_edge *half = &mesh->edges[edge];
            half->marked = true;
            corners[count] = point_at(mesh, edge);
            outer_before[count] = outer;
            outer += half->passes;
            if (turn_between(mesh, half->previous, edge) != 0.0) count++;
        }
        if (count < 3) continue;
        // What is convex on the grid may be just short of it in true coordinates.
        count = clt_outline_hull((const double *)corners, count, hull);
        if (count < 0) return count;
        count = drop_doubles(corners, hull, count);
        for (int32_t i = 0; count >= 3 && i < count; i++, size++) {
            if (size >= capacity) continue;
            bool last = i == count - 1;
            int32_t outer_after = last ? outer + outer_before[hull[0]] : outer_before[hull[i + 1]];
            double *vertex = out + 3 * (size_t)size;
            vertex[0] = corners[hull[i]].x;
            vertex[1] = corners[hull[i]].y;
            vertex[2] = (outer_after == outer_before[hull[i]] ? CLT_EDGE_IS_INTERNAL : 0) + (last ? CLT_ENDS_PART : 0);
        }
    }
    return size;
}

CLT_COMPACT int32_t clt_outline_decompose(const double *xy, int32_t count, double min_gap, double min_turn, double *out,
                                          int32_t capacity) {
    int32_t result = count > CLT_MAX_OUTLINE_POINTS ? CLT_OVER_LIMIT : clt_xy_check(xy, count);
    if (result < 0) return result;
    if (!(min_gap >= 0.0 && min_turn >= 0.0) || (!out && capacity > 0)) return CLT_OUT_OF_RANGE;
    clt_xy *ring = clt_allocate((sizeof(clt_xy) + sizeof(int32_t) + sizeof(bool)) * ((size_t)count + 1));
    if (!ring) return CLT_OUT_OF_MEMORY;
    int32_t *vertex_of = (int32_t *)(ring + count);
    bool *done = (bool *)(vertex_of + count + 1);
    count = simplify((const clt_xy *)xy, count, min_gap, min_turn + STRAIGHT, ring);

    clt_mesh mesh = {0};
    clt_mesh_start(&mesh);
    if (mesh.effort >= 0) insert_ring(&mesh, ring, count, vertex_of);
    if (mesh.effort >= 0) trace_ring(&mesh, vertex_of, count, done);
    if (mesh.effort >= 0) find_inside(&mesh);
    if (mesh.effort >= 0) split_long_edges(&mesh);
    if (mesh.effort >= 0) find_inside(&mesh);
    clt_free(ring);

    clt_xy *scratch = mesh.effort < 0 ? NULL : clt_allocate(sizeof(clt_xy) * (size_t)mesh.edge_count);
    result = mesh.effort < 0 ? mesh.status : CLT_OUT_OF_MEMORY;
    if (scratch) {
        merge_faces(&mesh, scratch);
        result = write_parts(&mesh, scratch, out, capacity);
    }
    clt_free(scratch);
    clt_mesh_free(&mesh);
    return result;
}

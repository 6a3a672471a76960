#include "geometry/mesh.h"

#include <stddef.h>

#include "base/base.h"

// Room for the longest outline, a vertex opposite each of its points, and as many crossings as a body can have parts.
#define MOST_VERTICES 32768
// Some twenty times what the longest sensible outlines take.
#define MOST_EFFORT 30000000
// Laying an edge again can cross another, which is then laid again too. This bounds the stack that it takes.
#define DEEPEST 64

CLT_COMPACT static clt_xy grid_at(const clt_mesh *mesh, int32_t edge) { return clt_mesh_origin(mesh, edge)->grid; }

/// Positive when the point is on the side of the edge where its face is.
CLT_COMPACT static double side_of(const clt_mesh *mesh, int32_t edge, clt_xy point) {
    return clt_xy_turn(grid_at(mesh, edge), grid_at(mesh, edge ^ 1), point);
}

/// The corner of the edge's triangle that is not on the edge.
CLT_COMPACT static clt_xy apex_of(const clt_mesh *mesh, int32_t edge) {
    return grid_at(mesh, mesh->edges[edge].previous);
}

/// From 0 to 15, without pattern, yet the same in every run.
static uint32_t dice(clt_mesh *mesh) {
    mesh->seed = mesh->seed * 1664525U + 1013904223U;
    return mesh->seed >> 28U;
}

CLT_COMPACT static void link_edges(clt_mesh *mesh, int32_t first, int32_t second) {
    mesh->edges[first].next = second;
    mesh->edges[second].previous = first;
}

CLT_COMPACT void clt_mesh_queue(clt_mesh *mesh, int32_t edge) {
    if (mesh->edges[edge].marked) return;
    mesh->edges[edge].marked = true;
    mesh->pending[mesh->pending_count++] = edge;
}

CLT_COMPACT void clt_mesh_detach(clt_mesh *mesh, int32_t edge) {
    for (int side = 0; side < 2; side++, edge ^= 1) {
        int32_t heir = mesh->edges[edge ^ 1].next;
        link_edges(mesh, mesh->edges[edge].previous, heir);
        clt_mesh_origin(mesh, edge)->edge = heir;
    }
}

/// Lays `edge` across a face, from the start of one of the face's half-edges to the start of another.
CLT_COMPACT static void attach(clt_mesh *mesh, int32_t edge, int32_t start, int32_t end) {
    for (int side = 0; side < 2; side++, edge ^= 1, start = end) {
        mesh->edges[edge].from = mesh->edges[start].from;
        clt_mesh_queue(mesh, mesh->edges[start].previous);
        clt_mesh_queue(mesh, start);
        link_edges(mesh, mesh->edges[start].previous, edge);
        link_edges(mesh, edge ^ 1, start);
    }
}

CLT_COMPACT static void flip(clt_mesh *mesh, int32_t edge) {
    int32_t start = mesh->edges[edge].previous;
    int32_t end = mesh->edges[edge ^ 1].previous;
    clt_mesh_detach(mesh, edge);
    attach(mesh, edge, start, end);
}

/// Whether the far corner is inside the circle through the edge's triangle, by more than rounding could explain.
CLT_COMPACT static bool wants_flip(const clt_mesh *mesh, int32_t edge) {
    clt_xy far = apex_of(mesh, edge ^ 1);
    double sum = 0.0;
    double size = 0.0;
    for (int corner = 0; corner < 3; corner++, edge = mesh->edges[edge].next) {
        clt_xy arm = clt_xy_sub(apex_of(mesh, edge), far);
        double term = clt_xy_dot(arm, arm) * side_of(mesh, edge, far);
        sum += term;
        size += __builtin_fabs(term);
    }
    return sum > 1e-14 * size;
}

CLT_COMPACT void clt_mesh_relax(clt_mesh *mesh) {
    while (mesh->pending_count > 0 && --mesh->effort >= 0) {
        int32_t edge = mesh->pending[--mesh->pending_count];
        mesh->edges[edge].marked = false;
        if (edge >= CLT_MESH_FRAME_EDGES && !mesh->edges[edge].passes && wants_flip(mesh, edge)) flip(mesh, edge);
    }
}

/// Adds a vertex, and the six half-edges that it will need, unlinked. Returns the first of those, or -1.
CLT_COMPACT static int32_t add_vertex(clt_mesh *mesh, clt_xy grid, clt_xy point) {
    if (mesh->vertex_count == MOST_VERTICES) return mesh->effort = -1;
    if (mesh->vertex_count == mesh->vertex_capacity) {
        size_t old = (size_t)mesh->vertex_capacity;
        size_t capacity = old ? 2 * old : 32;
        clt_mesh_vertex *vertices =
            clt_enlarge(mesh->vertices, old * sizeof(clt_mesh_vertex), capacity * sizeof(clt_mesh_vertex));
        clt_mesh_edge *edges =
            clt_enlarge(mesh->edges, 6 * old * sizeof(clt_mesh_edge), 6 * capacity * sizeof(clt_mesh_edge));
        int32_t *pending = clt_enlarge(mesh->pending, 12 * old * sizeof(int32_t), 12 * capacity * sizeof(int32_t));
        if (vertices) mesh->vertices = vertices;
        if (edges) mesh->edges = edges;
        if (pending) mesh->pending = pending;
        if (!vertices || !edges || !pending) {
            mesh->status = CLT_OUT_OF_MEMORY;
            return mesh->effort = -1;
        }
        mesh->list = pending + 6 * capacity;
        mesh->vertex_capacity = (int32_t)capacity;
    }
    int32_t first = mesh->edge_count;
    for (int i = 0; i < 6; i++) mesh->edges[mesh->edge_count++] = (clt_mesh_edge){.from = mesh->vertex_count};
    mesh->vertices[mesh->vertex_count++] = (clt_mesh_vertex){.grid = grid, .point = point, .edge = first};
    return first;
}

CLT_COMPACT void clt_mesh_start(clt_mesh *mesh) {
    // Differences of grid coordinates stay within 2^26, so the products in clt_xy_turn are exact.
    static const clt_xy FRAME[] = {{-0x1p25, -0x1p24}, {0x1p25, -0x1p24}, {0.0, 0x1p25}};
    mesh->effort = MOST_EFFORT;
    mesh->status = CLT_OVER_LIMIT;
    for (int32_t i = 0; i < 3; i++) {
        mesh->edge_count = 0;
        if (add_vertex(mesh, FRAME[i], FRAME[i]) < 0) return;
    }
    for (int32_t edge = 0; edge < CLT_MESH_FRAME_EDGES; edge++) {
        mesh->edges[edge].from = (edge + 1) / 2 % 3;
        clt_mesh_origin(mesh, edge)->edge = edge;
        link_edges(mesh, edge, (edge + (edge & 1 ? 4 : 2)) % CLT_MESH_FRAME_EDGES);
    }
}

void clt_mesh_free(clt_mesh *mesh) {
    clt_free(mesh->vertices);
    clt_free(mesh->edges);
    clt_free(mesh->pending);
}

CLT_COMPACT static void add_passes(clt_mesh *mesh, int32_t edge, int32_t passes) {
    mesh->edges[edge].passes += passes;
    mesh->edges[edge ^ 1].passes -= passes;
    clt_mesh_queue(mesh, edge);
}

/// Joins a new vertex to the corners of the edge's triangle. One that is `on_edge` takes the edge's place as well.
CLT_COMPACT static int32_t add_to_triangle(clt_mesh *mesh, int32_t edge, clt_xy grid, clt_xy point, bool on_edge) {
    int32_t spoke = add_vertex(mesh, grid, point);
    if (spoke < 0) return -1;
    clt_mesh_edge *edges = mesh->edges;
    int32_t second = edges[edge].next;
    int32_t third = edges[edge].previous;
    edges[spoke + 1].from = edges[edge].from;
    link_edges(mesh, third, spoke + 1);
    link_edges(mesh, spoke + 1, spoke);
    link_edges(mesh, spoke, edge);
    attach(mesh, spoke + 2, spoke, second);
    attach(mesh, spoke + 4, spoke + 2, third);
    if (on_edge) {
        int32_t passes = edges[edge].passes;
        for (int side = 0; side < 3; side++, edge = edges[edge].next) add_passes(mesh, edge, -passes);
        flip(mesh, edge);
    }
    clt_mesh_relax(mesh);
    return mesh->vertex_count - 1;
}

CLT_COMPACT int32_t clt_mesh_insert(clt_mesh *mesh, int32_t edge, clt_xy place, clt_xy point, double snap) {
    clt_xy grid = {__builtin_floor(place.x + 0.5), __builtin_floor(place.y + 0.5)};
    // Walk there, leaving each triangle by an edge that has the point beyond it.
    int32_t touched = -1;
    for (int passed = 0; passed < 3 && --mesh->effort >= 0; passed++, edge = mesh->edges[edge].next) {
        if (clt_xy_length(clt_xy_sub(grid_at(mesh, edge), grid)) <= snap) return mesh->edges[edge].from;
        double side = side_of(mesh, edge, grid);
        if (side == 0.0) touched = edge;
        if (side < 0.0) {
            // Always trying the edges in one order can lead round in a circle.
            edge = dice(mesh) < 8 ? edge ^ 1 : mesh->edges[edge ^ 1].next;
            passed = -1;
            touched = -1;
        }
    }
    return mesh->effort < 0 ? -1 : add_to_triangle(mesh, touched < 0 ? edge : touched, grid, point, touched >= 0);
}

CLT_COMPACT int32_t clt_mesh_split(clt_mesh *mesh, int32_t edge, double fraction) {
    int32_t from = mesh->edges[edge].from;
    int32_t to = mesh->edges[edge ^ 1].from;
    const clt_mesh_vertex *start = &mesh->vertices[from];
    const clt_mesh_vertex *end = &mesh->vertices[to];
    // The grid point is seldom quite on the edge, so the outline is lifted off and laid again by way of it.
    int32_t passes = mesh->edges[edge].passes;
    add_passes(mesh, edge, -passes);
    clt_xy span = clt_xy_sub(end->grid, start->grid);
    clt_xy point = clt_xy_along(start->point, fraction, clt_xy_sub(end->point, start->point));
    // Lines that all but coincide would cross again at every grid point if no vertex nearby could serve, yet they can
    // chase each other between two such vertices. So how near varies, and now and then the place backs off the ends.
    uint32_t snap = dice(mesh);
    // The longer one edge's chase has gone on, the further it backs off.
    double back = 16.0 * ++mesh->splits;
    double margin = snap < 2 ? back / (2.0 * back + clt_xy_length(span)) : 0.0;
    clt_xy place = clt_xy_along(start->grid, clampd(fraction, margin, 1.0 - margin), span);
    int32_t via = clt_mesh_insert(mesh, edge, place, point, snap);
    if (++mesh->depth > DEEPEST) mesh->effort = -1;
    clt_mesh_trace(mesh, via, from, -passes);
    clt_mesh_trace(mesh, via, to, passes);
    mesh->depth--;
    return via;
}

/// Flips the first `count` edges of `list`, which all cross the line, until none does (Sloan's method).
CLT_COMPACT static void clear_line(clt_mesh *mesh, clt_xy start, clt_xy end, int32_t count) {
    for (int32_t at = 0; count > 0 && --mesh->effort >= 0; at++) {
        if (at >= count) at = 0;
        int32_t edge = mesh->list[at];
        clt_xy near = apex_of(mesh, edge);
        clt_xy far = apex_of(mesh, edge ^ 1);
        bool convex =
            clt_xy_turn(near, far, grid_at(mesh, edge)) * clt_xy_turn(near, far, grid_at(mesh, edge ^ 1)) < 0.0;
        if (!convex) continue;
        flip(mesh, edge);
        if (clt_xy_turn(start, end, near) * clt_xy_turn(start, end, far) >= 0.0) mesh->list[at] = mesh->list[--count];
    }
}

/// Of the half-edges that leave `from`, the one that points at `end`, or else whose triangle the line to `end` enters.
CLT_COMPACT static int32_t edge_towards(clt_mesh *mesh, int32_t from, clt_xy end) {
    int32_t edge = mesh->vertices[from].edge;
    while (--mesh->effort >= 0) {
        int32_t following = mesh->edges[edge].previous ^ 1;
        if (side_of(mesh, edge, end) >= 0.0 && side_of(mesh, following, end) < 0.0) break;
        edge = following;
    }
    return edge;
}

/// How far from a to b a point is, as a fraction, if it is all but on the line between them; otherwise 0.
CLT_COMPACT static double foot_on(clt_xy a, clt_xy b, clt_xy point) {
    clt_xy span = clt_xy_sub(b, a);
    double foot = clt_xy_dot(clt_xy_sub(point, a), span) / clt_xy_dot(span, span);
    return foot > 0.0 && foot < 1.0 && __builtin_fabs(clt_xy_turn(a, b, point)) < 2.0 * clt_xy_length(span) ? foot
                                                                                                            : 0.0;
}

/// How far along an edge a line crosses it, as a fraction. Where an end of one is all but on the other, they meet
/// there: if they are nearly parallel, the true crossing would be rounded into another a little further on, and so on.
CLT_COMPACT static double crossing_on(const clt_mesh *mesh, int32_t edge, clt_xy start, clt_xy end) {
    clt_xy from = grid_at(mesh, edge);
    clt_xy to = grid_at(mesh, edge ^ 1);
    double foot = foot_on(from, to, start);
    if (foot > 0.0 || foot_on(start, end, from) > 0.0) return foot;
    if (foot_on(start, end, to) > 0.0) return 1.0;
    double before = clt_xy_turn(start, end, from);
    return before / (before - clt_xy_turn(start, end, to));
}

CLT_COMPACT void clt_mesh_trace(clt_mesh *mesh, int32_t from, int32_t to, int32_t passes) {
    for (int32_t target = to; from != to && mesh->effort >= 0;) {
        clt_xy start = mesh->vertices[from].grid;
        clt_xy end = mesh->vertices[target].grid;
        int32_t edge = edge_towards(mesh, from, end);
        if (side_of(mesh, edge, end) == 0.0) {
            add_passes(mesh, edge, passes);
            from = mesh->edges[edge ^ 1].from;
            target = to;
            clt_mesh_relax(mesh);
            continue;
        }

        // Gather the edges across the line, as far as a vertex on it or a piece of the outline.
        int32_t count = 0;
        edge = mesh->edges[edge].next;
        while (!mesh->edges[edge].passes && --mesh->effort >= 0) {
            mesh->list[count++] = edge;
            double side = clt_xy_turn(start, end, apex_of(mesh, edge ^ 1));
            if (side == 0.0) break;
            edge = side > 0.0 ? mesh->edges[edge ^ 1].next : mesh->edges[edge ^ 1].previous;
        }
        if (mesh->edges[edge].passes) {
            target = clt_mesh_split(mesh, edge, crossing_on(mesh, edge, start, end));
            if (target == from) target = to;
        } else {
            clear_line(mesh, start, end, count);
        }
    }
}

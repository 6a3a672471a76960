// A subdivision of the plane as half-edges, kept a constrained Delaunay triangulation while it is being built.
//
// Every decision about which side of a line a point is on is taken on a grid of whole numbers, small enough for the
// arithmetic to be exact, so no input can tangle the mesh. The true coordinates ride along for the result.
#pragma once
#include "geometry/point.h"

/// Grid coordinates of the points lie within this distance of zero.
#define CLT_MESH_EXTENT 0x1p23

/// Half-edges below this index belong to the triangle that encloses everything.
#define CLT_MESH_FRAME_EDGES 6

typedef struct clt_mesh_vertex {
    clt_xy grid, point;
    int32_t edge;   ///< One of the half-edges that start here.
    int32_t visits; ///< How often the outline passes through.
    double spacing; ///< The length of the outline's shortest edge here; 0 for an added vertex.
} clt_mesh_vertex;

/// Half-edges come in pairs: the twin of e is e ^ 1. A face is a cycle of them, clockwise on screen.
typedef struct clt_mesh_edge {
    int32_t from, next, previous;
    int32_t passes;  ///< Times the outline runs along it, less the times it runs back. If not 0, it is never flipped.
    int32_t winding; ///< Of the outline around its face, once that has been worked out.
    bool marked;     ///< On `pending`, or in the later stages, done with.
} clt_mesh_edge;

typedef struct clt_mesh {
    clt_mesh_vertex *vertices;
    clt_mesh_edge *edges;
    int32_t *pending; ///< Half-edges that wait to be looked at.
    int32_t *list;    ///< Scratch, with a place for every half-edge.
    int32_t vertex_count, vertex_capacity, edge_count, pending_count, depth;
    int32_t splits; ///< Since the present edge of the outline was begun.
    uint32_t seed;
    int32_t effort; ///< Steps left before the work is given up. Negative after any failure.
    int32_t status; ///< The clt_status to report once `effort` is negative.
} clt_mesh;

/// Sets up the enclosing triangle in a zeroed mesh. Call clt_mesh_free even if `effort` comes out negative.
void clt_mesh_start(clt_mesh *mesh);

void clt_mesh_free(clt_mesh *mesh);

/// Adds a vertex at a place on the grid, unless the walk there from `edge` meets one within `snap`, and returns it.
int32_t clt_mesh_insert(clt_mesh *mesh, int32_t edge, clt_xy place, clt_xy point, double snap);

/// Makes the line between two vertices a chain of edges with more passes, adding vertices where it crosses others.
void clt_mesh_trace(clt_mesh *mesh, int32_t from, int32_t to, int32_t passes);

/// Takes an edge of the outline through a vertex at a fraction of the way along it, and returns the vertex.
int32_t clt_mesh_split(clt_mesh *mesh, int32_t edge, double fraction);

/// Puts a half-edge on `pending` unless it is marked.
void clt_mesh_queue(clt_mesh *mesh, int32_t edge);

/// Flips pending edges, and those that their flips disturb, until the triangles are as fat as they can be.
void clt_mesh_relax(clt_mesh *mesh);

/// Takes an edge out, which joins the faces on its two sides.
void clt_mesh_detach(clt_mesh *mesh, int32_t edge);

static inline clt_mesh_vertex *clt_mesh_origin(const clt_mesh *mesh, int32_t edge) {
    return &mesh->vertices[mesh->edges[edge].from];
}

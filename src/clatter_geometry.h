// Geometry that needs no world. Lengths are px, angles radians, and y points down, so an outline that is clockwise
// on screen has positive area. An outline is `count` points stored as x0, y0, x1, y1...
#pragma once
#include <stdint.h>

#include "base/api.h"

/// Sine with the same bits on every platform. Within 1 ulp up to 2e8 radians, and finite for any finite angle.
CLT_API double clt_sin(double angle);

/// Cosine, with the guarantees of clt_sin.
CLT_API double clt_cos(double angle);

/// The direction of (x, y), from -pi to pi, within 2 ulp and with the same bits on every platform.
CLT_API double clt_atan2(double y, double x);

/// Writes four numbers to `out`: the signed area (px^2), the centroid's x and y, and the moment of inertia about the
/// centroid per unit mass (px^2). Without area these are 0, the mean of the points and 0. Returns a clt_status.
CLT_API int32_t clt_outline_measure(const double *xy, int32_t count, double *out);

/// Writes the indices of the strictly convex hull, clockwise on screen from the lowest index, to `indices`, which has
/// room for `count`. Returns how many (1 or 2 when the points span no area), or a negative clt_status.
CLT_API int32_t clt_outline_hull(const double *xy, int32_t count, int32_t *indices);

/// Rounds an outline's corners as Matter.js does. Corner i takes radii[i] (px, 0 for sharp), or the last radius when
/// there are too few. A corner gets `quality` points, or a number that suits its radius if `quality` is negative, held
/// between `fewest` and `most` (1 to 10,000). Writes up to `capacity` points to `out`, and returns how many the whole
/// result has, or a negative clt_status.
CLT_API int32_t clt_outline_chamfer(const double *xy, int32_t count, const double *radii, int32_t radius_count,
                                    double quality, double fewest, double most, double *out, int32_t capacity);

/// The most points that clt_outline_decompose takes.
#define CLT_MAX_OUTLINE_POINTS 10000

/// Marks on a vertex from clt_outline_decompose.
enum {
    CLT_EDGE_IS_INTERNAL = 1, ///< The edge to the part's next vertex is a cut through the inside.
    CLT_ENDS_PART = 2,        ///< This is the last vertex of its part.
};

/// Cuts what an outline encloses into strictly convex parts, each clockwise on screen. The outline may have either
/// winding and may touch or cross itself: the inside is what a canvas would fill, by the nonzero rule. Points within
/// `min_gap` (px) of the one before, and corners that turn by less than `min_turn`, are dropped first.
/// Writes up to `capacity` vertices to `out` as x, y, marks. Returns how many the whole result has (0 if nothing is
/// enclosed), or a negative clt_status: CLT_OVER_LIMIT for too many points or crossings.
CLT_API int32_t clt_outline_decompose(const double *xy, int32_t count, double min_gap, double min_turn, double *out,
                                      int32_t capacity);

// Queries take each shape as a core and a radius, in world coordinates. The core is 1 point for a circle, 2 for a
// capsule or segment, or a convex outline that is clockwise on screen. The shape is all within `radius` px of it.

/// Writes seven numbers to `out`: the distance between the surfaces (px, negative in overlap), the unit normal x, y
/// from A to B, and the nearest (or deepest) point x, y of A and then of B. Returns a clt_status.
CLT_API int32_t clt_query_distance(const double *core_a, int32_t count_a, double radius_a, const double *core_b,
                                   int32_t count_b, double radius_b, double *out);

/// What a sweep or ray cast returns, unless it is a negative clt_status.
enum {
    CLT_QUERY_MISS = 0,
    CLT_QUERY_HIT = 1,
    CLT_QUERY_INSIDE = 2, ///< They overlap at the start. `out` is as clt_query_distance leaves it.
};

/// Moves B by (dx, dy) px without turning, until it meets A. On a hit, writes five numbers to `out`, which has room
/// for seven: the distance travelled (px), A's unit normal x, y, and the point x, y where they meet.
CLT_API int32_t clt_query_sweep(const double *core_a, int32_t count_a, double radius_a, const double *core_b,
                                int32_t count_b, double radius_b, double dx, double dy, double *out);

/// clt_query_sweep for a point that moves from (x0, y0) to (x1, y1).
CLT_API int32_t clt_query_raycast(const double *core_xy, int32_t count, double radius, double x0, double y0, double x1,
                                  double y1, double *out);

/// For two overlapping shapes and the normal from A to B, writes up to two corners of either that are inside the other
/// to `out`, B's first and the deepest first, as x, y, index (negated and less 1 for a corner of A). Returns how many,
/// or a negative clt_status. Only polygons have corners.
CLT_API int32_t clt_query_corners(const double *core_a, int32_t count_a, const double *core_b, int32_t count_b,
                                  double normal_x, double normal_y, double *out);

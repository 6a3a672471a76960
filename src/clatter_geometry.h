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

// Convex shapes as the step sees them: a core of 1 or more points, grown by a radius.
#pragma once
#include "base/base.h"

/// A circle has one point, a capsule or segment two, a polygon more. Coordinates are relative to the body.
typedef struct clt_convex {
    /// Four runs of `convex_stride` floats: x, y, and the x and y of the outward normal of the edge that starts at
    /// each point. The runs are padded with their last value. A circle has no block.
    const float *block;
    int32_t count;
    float radius;
    /// The circle's centre, or a point well inside the polygon.
    clt_vec centre;
} clt_convex;

CLT_INLINE int32_t convex_stride(int32_t count) { return (count + 3) & ~3; }
/// Floats in the block of a shape with this many points.
CLT_INLINE int32_t convex_block_size(int32_t count) { return count > 1 ? 4 * convex_stride(count) : 0; }
CLT_INLINE int32_t convex_next(const clt_convex *shape, int32_t i) { return i + 1 < shape->count ? i + 1 : 0; }

CLT_INLINE clt_vec convex_point(const clt_convex *shape, int32_t i) {
    return vec(shape->block[i], shape->block[convex_stride(shape->count) + i]);
}

CLT_INLINE clt_vec convex_normal(const clt_convex *shape, int32_t i) {
    int32_t stride = convex_stride(shape->count);
    return vec(shape->block[2 * stride + i], shape->block[3 * stride + i]);
}

/// A box is (min x, min y, -max x, -max y), so that a union is one minimum and a test one comparison.
typedef f4 clt_box;

CLT_INLINE clt_box box_union(clt_box a, clt_box b) { return f4_min(a, b); }
CLT_INLINE bool box_holds(clt_box outer, clt_box min_extent) { return i4_bits(outer <= min_extent) == 15; }
/// (max x, max y, -min x, -min y): boxes that overlap this one are below it in every lane.
CLT_INLINE f4 box_limits(clt_box a) { return -F4_SHUFFLE(a, a, 2, 3, 0, 1); }
CLT_INLINE bool box_overlaps(clt_box a, clt_box b) { return i4_bits(a <= box_limits(b)) == 15; }
/// Adding this moves a box by (by[0], by[1]).
CLT_INLINE f4 box_shift(f4 by) { return F4_SHUFFLE(by, -by, 0, 1, 4, 5); }
/// The longer side.
CLT_INLINE float box_size(clt_box a) { return -minf(a[0] + a[2], a[1] + a[3]); }

/// Moves a relative box to a world position, rounding outwards.
CLT_INLINE clt_box box_place(clt_box box, d2 position) {
    f4 origin = box_shift(f4_narrow_two(position));
    return box + origin - (f4_abs(origin) + f4_abs(box)) * 4.8e-7f;
}

/// Writes the block turned by (cos, sin).
CLT_INLINE void convex_turn_block(const float *from, float *to, int32_t count, clt_vec turn) {
    int32_t stride = convex_stride(count);
    for (int32_t i = 0; i < stride; i += 4) {
        for (int32_t at = i; at < 4 * stride; at += 2 * stride) {
            f4 x = f4_load(from + at);
            f4 y = f4_load(from + at + stride);
            f4_store(to + at, x * turn.x - y * turn.y);
            f4_store(to + at + stride, x * turn.y + y * turn.x);
        }
    }
}

CLT_INLINE clt_box convex_box(const clt_convex *shape) {
    clt_box box = box_shift((f4){shape->centre.x, shape->centre.y, 0, 0});
    int32_t stride = shape->count > 1 ? convex_stride(shape->count) : 0;
    for (int32_t i = 0; i < stride; i += 4) {
        f4 x = f4_load(shape->block + i);
        f4 y = f4_load(shape->block + stride + i);
        f4x4 corners = f4_transpose(x, y, -x, -y);
        box = f4_min(f4_min(box, f4_min(corners.x, corners.y)), f4_min(corners.z, corners.w));
    }
    return box - shape->radius;
}

/// Makes a shape from x, y pairs that are convex and clockwise on screen, filling `block`.
/// Points that single precision cannot tell apart must have been merged.
clt_convex clt_convex_make(const double *xy, int32_t count, float radius, float *block);
/// The radius of the largest circle about the centre that the shape holds.
float clt_convex_min_extent(const clt_convex *shape);
/// How far the core reaches from the origin: the most that a point of the surface advances in a turn of 1 rad.
float clt_convex_max_extent(const clt_convex *shape);

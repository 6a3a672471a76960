// Where two convex shapes touch. Results are relative to B's origin, so make B the smaller shape.
#pragma once
#include "geometry/geometry.h"

typedef struct clt_manifold {
    /// Unit, from A to B.
    clt_vec normal;
    /// The separation along the normal in px, negative in overlap. Never above the true distance.
    float separation;
    /// 0 when the separation is above the margin.
    int32_t count;
    /// Midway between the surfaces.
    clt_vec points[2];
    float separations[2];
    /// For a circle at a polygon's corner: +1 or -1, the way along perp(normal) that leads off the face.
    float brink;
} clt_manifold;

void clt_collide_polygons(const clt_convex *a, const clt_convex *b, clt_vec origin_a, float margin, clt_manifold *out);
/// The circle is in the polygon's frame, and so is the result, with the normal towards the circle.
void clt_collide_polygon_circle(const clt_convex *polygon, clt_vec centre, float radius, clt_manifold *out);

/// `origin_a` is A's origin seen from B's. Concentric circles get a normal of zero.
CLT_INLINE void clt_collide(const clt_convex *a, const clt_convex *b, clt_vec origin_a, float margin,
                            clt_manifold *out) {
    if (a->count > 1 && b->count > 1) {
        clt_collide_polygons(a, b, origin_a, margin, out);
        return;
    }
    const clt_convex *circle = b->count == 1 ? b : a;
    clt_vec centre = b->count == 1 ? b->centre : vec_add(a->centre, origin_a);
    float side = b->count == 1 ? -1 : 1;
    if (a->count > 1) {
        clt_collide_polygon_circle(a, vec_sub(centre, origin_a), b->radius, out);
    } else if (b->count > 1) {
        clt_collide_polygon_circle(b, centre, a->radius, out);
        out->normal = vec_neg(out->normal);
        out->brink = -out->brink;
    } else {
        clt_vec between = vec_sub(centre, vec_add(a->centre, origin_a));
        float distance = vec_length(between);
        out->normal = vec_scale(between, inverse_or_zero(distance));
        out->separation = distance - a->radius - b->radius;
        out->brink = 0;
    }
    out->count = out->separation <= margin;
    out->points[0] = vec_step(centre, out->normal, side * (circle->radius + 0.5f * out->separation));
    out->separations[0] = out->separation;
}

/// clt_collide as one shared copy, for callers outside the hottest loop.
void clt_collide_shapes(const clt_convex *a, const clt_convex *b, clt_vec origin_a, float margin, clt_manifold *out);

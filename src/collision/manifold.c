#include "collision/manifold.h"

/// B's face must beat A's by this much, in px, so that the choice does not flicker between equal faces.
#define FACE_PREFERENCE 0.005f
/// A circle this close to the end of a face, in px, is at its brink.
#define BRINK 0.3f

typedef struct face {
    float separation;
    int32_t index;
} face;

CLT_INLINE face better_face(face best, f4 separations, int32_t first) {
    f4 top = f4_greatest(separations);
    int32_t index = first + __builtin_ctz(i4_bits(separations == top) | 8);
    return top[0] > best.separation ? (face){top[0], index} : best;
}

// The face of `own` that has all of `other` furthest outside it. `origin` is own's origin seen from other's.
CLT_INLINE face best_face(const clt_convex *own, const clt_convex *other, clt_vec origin) {
    int32_t stride = convex_stride(own->count);
    int32_t other_stride = convex_stride(other->count);
    face best = {-CLT_HUGE, 0};
    for (int32_t i = 0; i < stride; i += 4) {
        const float *at = own->block + i;
        f4 nx = f4_load(at + 2 * stride);
        f4 ny = f4_load(at + 3 * stride);
        f4 least = f4_all(CLT_HUGE);
        for (int32_t j = 0; j < other_stride; j += 4) {
            const float *x = other->block + j;
            const float *y = x + other_stride;
            least = f4_min(least, f4_min(f4_min(nx * x[0] + ny * y[0], nx * x[1] + ny * y[1]),
                                         f4_min(nx * x[2] + ny * y[2], nx * x[3] + ny * y[3])));
        }
        best = better_face(best, least - (nx * (f4_load(at) + origin.x) + ny * (f4_load(at + stride) + origin.y)), i);
    }
    return best;
}

CLT_INLINE int32_t most_opposed_face(const clt_convex *shape, clt_vec normal) {
    int32_t stride = convex_stride(shape->count);
    face best = {-CLT_HUGE, 0};
    for (int32_t i = 0; i < stride; i += 4) {
        const float *at = shape->block + 2 * stride + i;
        best = better_face(best, f4_load(at) * -normal.x - f4_load(at + stride) * normal.y, i);
    }
    return best.index;
}

typedef struct edge {
    clt_vec from, to;
    float radius;
} edge;

CLT_INLINE edge edge_of(const clt_convex *shape, int32_t index, clt_vec origin) {
    return (edge){vec_add(convex_point(shape, index), origin),
                  vec_add(convex_point(shape, convex_next(shape, index)), origin), shape->radius};
}

static clt_vec nearest_on_edge(const edge *line, clt_vec point) {
    clt_vec along = vec_sub(line->to, line->from);
    float share = vec_dot(vec_sub(point, line->from), along) * inverse_or_zero(vec_dot(along, along));
    return vec_step(line->from, along, clampf(share, 0, 1));
}

// Rounded ends meet along the line between the edges' nearest points. False if that is the face's normal anyway.
CLT_COLD static bool meet_at_ends(const edge *reference, const edge *incident, bool side_by_side, clt_manifold *out) {
    float least = CLT_HUGE;
    clt_vec start = reference->from;
    clt_vec between = vec(0, 0);
    for (int i = 0; i < 4; i++) {
        const edge *own = i < 2 ? reference : incident;
        clt_vec end = i & 1 ? own->to : own->from;
        clt_vec near = nearest_on_edge(i < 2 ? incident : reference, end);
        clt_vec apart = i < 2 ? vec_sub(near, end) : vec_sub(end, near);
        if (vec_length(apart) >= least) continue;
        least = vec_length(apart);
        start = i < 2 ? end : near;
        between = apart;
    }
    clt_vec normal = vec_unit(between);
    if (least < 1e-3f || (side_by_side && vec_dot(normal, out->normal) > 0.9995f)) return false;
    out->normal = normal;
    out->separation = out->separations[0] = least - reference->radius - incident->radius;
    out->points[0] = vec_step(start, normal, reference->radius + 0.5f * out->separation);
    out->count = 1;
    return true;
}

// Cuts the incident edge, which runs against the reference edge, to the span of the reference edge.
CLT_INLINE void clip(edge reference, edge incident, float core_separation, clt_manifold *out) {
    clt_vec normal = out->normal;
    clt_vec tangent = vec_perp(normal);
    float radii = reference.radius + incident.radius;
    float incident_low = vec_dot(incident.to, tangent);
    float incident_high = vec_dot(incident.from, tangent);
    float low = maxf(vec_dot(reference.from, tangent), incident_low);
    float high = minf(vec_dot(reference.to, tangent), incident_high);
    if (radii > 0 && (core_separation > 0 || low > high)) {
        edge edges[2] = {reference, incident};
        if (meet_at_ends(&edges[0], &edges[1], low <= high, out)) return;
    }
    float surface = vec_dot(reference.from, normal);
    float low_separation = vec_dot(incident.to, normal) - surface;
    float high_separation = vec_dot(incident.from, normal) - surface;
    if (high - low > 1e-3f) {
        float slope = (high_separation - low_separation) / (incident_high - incident_low);
        out->separations[0] = low_separation + slope * (low - incident_low) - radii;
        out->separations[1] = high_separation + slope * (high - incident_high) - radii;
        out->count = 2;
    } else {
        // Corner to corner, or a segment end on.
        low = high = 0.5f * (low + high);
        out->separations[0] = out->separations[1] = out->separation;
        out->count = 1;
    }
    surface += reference.radius;
    out->points[0] = vec_step(vec_scale(tangent, low), normal, surface + 0.5f * out->separations[0]);
    out->points[1] = vec_step(vec_scale(tangent, high), normal, surface + 0.5f * out->separations[1]);
}

CLT_STAGE void clt_collide_polygons(const clt_convex *a, const clt_convex *b, clt_vec origin_a, float margin,
                                    clt_manifold *out) {
    float radii = a->radius + b->radius;
    face best = best_face(a, b, origin_a);
    bool flipped = false;
    if (best.separation - radii <= margin) {
        face of_b = best_face(b, a, vec_neg(origin_a));
        flipped = of_b.separation > best.separation + FACE_PREFERENCE;
        if (flipped) best = of_b;
    }
    const clt_convex *reference = flipped ? b : a;
    const clt_convex *incident = flipped ? a : b;
    out->normal = convex_normal(reference, best.index);
    out->separation = best.separation - radii;
    out->count = 0;
    out->brink = 0;
    if (out->separation <= margin) {
        clt_vec none = vec(0, 0);
        clip(edge_of(reference, best.index, flipped ? none : origin_a),
             edge_of(incident, most_opposed_face(incident, out->normal), flipped ? origin_a : none), best.separation,
             out);
        if (out->separation > margin) out->count = 0;
    }
    if (flipped) out->normal = vec_neg(out->normal);
}

CLT_STAGE void clt_collide_polygon_circle(const clt_convex *polygon, clt_vec centre, float radius, clt_manifold *out) {
    int32_t stride = convex_stride(polygon->count);
    face best = {-CLT_HUGE, 0};
    for (int32_t i = 0; i < stride; i += 4) {
        const float *at = polygon->block + i;
        f4 separations = f4_load(at + 2 * stride) * (centre.x - f4_load(at)) +
                         f4_load(at + 3 * stride) * (centre.y - f4_load(at + stride));
        best = better_face(best, separations, i);
    }
    clt_vec normal = convex_normal(polygon, best.index);
    float distance = best.separation;
    out->brink = 0;
    if (distance > 0 || polygon->count == 2) {
        clt_vec from_start = vec_sub(centre, convex_point(polygon, best.index));
        clt_vec from_end = vec_sub(centre, convex_point(polygon, convex_next(polygon, best.index)));
        float before = -vec_cross(normal, from_start);
        float beyond = vec_cross(normal, from_end);
        float past = maxf(before, beyond);
        if (past > -BRINK) out->brink = before > beyond ? -1 : 1;
        if (past > 1e-5f) {
            clt_vec from_corner = before > beyond ? from_start : from_end;
            distance = vec_length(from_corner);
            normal = vec_scale(from_corner, 1 / distance);
        }
    }
    out->normal = normal;
    out->separation = distance - polygon->radius - radius;
}

CLT_STAGE void clt_collide_shapes(const clt_convex *a, const clt_convex *b, clt_vec origin_a, float margin,
                                  clt_manifold *out) {
    clt_collide(a, b, origin_a, margin, out);
}

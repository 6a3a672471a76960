// Distances, ray casts and sweeps, in double precision and without iteration.
//
// All of them work on the difference of the two cores, A - B: the convex polygon of every move of B that makes the
// cores meet. Their distance is the origin's distance from it, and a sweep is a ray from the origin.
#include "collision/query.h"

#include "base/base.h"

typedef struct core {
    const clt_xy *points;
    int32_t count;
    int32_t at;   ///< The corner that a walk has reached.
    int32_t left; ///< Edges that it has still to pass.
} core;

/// A walk clockwise around A - B. Each edge is an edge of one core, less a corner of the other.
typedef struct walk {
    core a, b;
    clt_xy from, to;
    clt_xy from_on_a, to_on_a;
} walk;

CLT_COMPACT static int32_t check_shape(const double *xy, int32_t count, double radius, const double *out) {
    return out && radius >= 0.0 && radius <= 1e15 ? clt_xy_check(xy, count) : CLT_OUT_OF_RANGE;
}

static walk start_walk(const clt_solid *of_a, const clt_solid *of_b) {
    // Against a polygon, a single point adds no edge. Two points share one, of no length.
    core a = {of_a->core, of_a->count, 0, of_a->count > 1 || of_b->count == 1 ? of_a->count : 0};
    core b = {of_b->core, of_b->count, 0, of_b->count > 1 ? of_b->count : 0};
    for (int32_t i = 1; i < a.count; i++) a.at = clt_xy_before(a.points[i], a.points[a.at]) ? i : a.at;
    for (int32_t i = 1; i < b.count; i++) b.at = clt_xy_before(b.points[b.at], b.points[i]) ? i : b.at;
    return (walk){.a = a, .b = b, .to = clt_xy_sub(a.points[a.at], b.points[b.at]), .to_on_a = a.points[a.at]};
}

static int32_t following(const core *shape) { return shape->at + 1 < shape->count ? shape->at + 1 : 0; }

/// Moves on to the next edge in order of direction. False once all have been seen.
__attribute__((noinline)) static bool advance(walk *path) {
    core *a = &path->a;
    core *b = &path->b;
    if (a->left + b->left == 0) return false;
    clt_xy edge_a = clt_xy_sub(a->points[following(a)], a->points[a->at]);
    clt_xy edge_b = clt_xy_sub(b->points[b->at], b->points[following(b)]);
    bool a_goes_right = clt_xy_before((clt_xy){0.0, 0.0}, edge_a);
    bool b_goes_right = clt_xy_before((clt_xy){0.0, 0.0}, edge_b);
    bool a_is_first = a_goes_right == b_goes_right ? clt_xy_cross(edge_a, edge_b) >= 0.0 : a_goes_right;
    core *moving = a->left > 0 && (b->left == 0 || a_is_first) ? a : b;
    moving->at = following(moving);
    moving->left--;
    path->from = path->to;
    path->from_on_a = path->to_on_a;
    path->to_on_a = a->points[a->at];
    path->to = clt_xy_sub(path->to_on_a, b->points[b->at]);
    return true;
}

/// A meeting at the place a fraction of the way along the edge of A from `from` to `to`.
CLT_INLINE clt_meeting meeting_at(double distance, clt_xy normal, clt_xy from, clt_xy to, double fraction,
                                  double radius_a) {
    clt_xy on_core = clt_xy_along(from, fraction, clt_xy_sub(to, from));
    // Adding zero turns -0 into 0.
    return (clt_meeting){distance + 0.0, {normal.x + 0.0, normal.y + 0.0}, clt_xy_along(on_core, radius_a, normal)};
}

CLT_STAGE clt_meeting clt_measure_gap(const clt_solid *a, const clt_solid *b) {
    clt_meeting gap = {0};
    double nearest = __builtin_inf();
    double highest = -__builtin_inf(); // Of the origin above any edge.
    for (walk path = start_walk(a, b); advance(&path);) {
        clt_xy edge = clt_xy_sub(path.to, path.from);
        double length = clt_xy_length(edge);
        clt_xy normal = length > 0.0 ? (clt_xy){edge.y / length, -edge.x / length} : (clt_xy){0.0, -1.0};
        double height = -clt_xy_dot(normal, path.from);
        double along = clt_xy_cross(path.from, normal);
        if (length > 0.0 && height > highest) highest = height;

        bool behind = length > 0.0 && height < -COINCIDENT;
        double distance = __builtin_fabs(height);
        double fraction = along <= 0.0 ? 0.0 : along >= length ? 1.0 : along / length;
        if (along < 0.0 || along > length || length == 0.0) {
            clt_xy corner = along <= 0.0 ? path.from : path.to;
            distance = clt_xy_length(corner);
            if (distance > COINCIDENT && !behind) normal = (clt_xy){-corner.x / distance, -corner.y / distance};
        }
        // Of edges that are equally near, such as a segment's two sides, one facing the origin has the right normal.
        double rank = behind ? distance + COINCIDENT * (1.0 + distance) : distance;
        if (rank >= nearest) continue;
        nearest = rank;
        gap = meeting_at(distance, normal, path.from_on_a, path.to_on_a, fraction, a->radius);
    }
    bool inside = highest < -COINCIDENT && highest > -__builtin_inf();
    gap.distance = (inside ? -gap.distance : gap.distance) - a->radius - b->radius;
    return gap;
}

/// A line from the origin, as it is tried against one edge of A - B after another.
typedef struct line {
    clt_xy heading;
    double radius, radius_a;
    double least_side, greatest_side;
    clt_meeting *entry;
} line;

CLT_INLINE line start_line(clt_xy heading, double radius_a, double radius_b, clt_meeting *entry) {
    *entry = (clt_meeting){.distance = __builtin_inf()};
    return (line){heading, radius_a + radius_b, radius_a, __builtin_inf(), -__builtin_inf(), entry};
}

// Tries an edge and the rounding of its first corner.
CLT_INLINE void cross_edge(line *ray, clt_xy from, clt_xy to, clt_xy from_on_a, clt_xy to_on_a) {
    clt_xy heading = ray->heading;
    double radius = ray->radius;
    // How far each end of the edge is to the side of the line. Neighbouring edges get the same figure for their shared
    // corner, so no line slips between them.
    double from_side = clt_xy_cross(heading, from);
    double to_side = clt_xy_cross(heading, to);
    ray->least_side = from_side < ray->least_side ? from_side : ray->least_side;
    ray->greatest_side = from_side > ray->greatest_side ? from_side : ray->greatest_side;
    if ((from_side > to_side) & (from_side >= -radius) & (to_side <= radius)) {
        clt_xy edge = clt_xy_sub(to, from);
        double length = clt_xy_length(edge);
        clt_xy normal = {edge.y / length, -edge.x / length};
        double fraction = (from_side + radius * clt_xy_cross(heading, normal)) / (from_side - to_side);
        double distance = clt_xy_dot(clt_xy_along(clt_xy_along(from, fraction, edge), radius, normal), heading);
        if (fraction >= 0.0 && fraction <= 1.0 && distance <= ray->entry->distance)
            *ray->entry = meeting_at(distance, normal, from_on_a, to_on_a, fraction, ray->radius_a);
    }
    if (__builtin_fabs(from_side) < radius) {
        double half_chord = __builtin_sqrt((radius - from_side) * (radius + from_side));
        double distance = clt_xy_dot(from, heading) - half_chord;
        clt_xy normal = {(from_side * heading.y - half_chord * heading.x) / radius,
                         (-from_side * heading.x - half_chord * heading.y) / radius};
        if (distance < ray->entry->distance)
            *ray->entry = meeting_at(distance, normal, from_on_a, from_on_a, 0.0, ray->radius_a);
    }
}

CLT_INLINE double depth_of(const line *ray) {
    return ray->radius + (ray->greatest_side < -ray->least_side ? ray->greatest_side : -ray->least_side);
}

CLT_STAGE double clt_find_entry(const clt_solid *a, const clt_solid *b, clt_xy heading, clt_meeting *entry) {
    line ray = start_line(heading, a->radius, b->radius, entry);
    for (walk path = start_walk(a, b); advance(&path);)
        cross_edge(&ray, path.from, path.to, path.from_on_a, path.to_on_a);
    return depth_of(&ray);
}

CLT_STAGE double clt_find_ray_entry(const clt_solid *a, clt_xy start, clt_xy heading, clt_meeting *entry) {
    line ray = start_line(heading, a->radius, 0.0, entry);
    clt_xy from = a->core[a->count - 1];
    for (int32_t i = 0; i < a->count; from = a->core[i++])
        cross_edge(&ray, clt_xy_sub(from, start), clt_xy_sub(a->core[i], start), from, a->core[i]);
    return depth_of(&ray);
}

CLT_COLD void clt_report_gap(const clt_meeting *gap, double *out) {
    clt_xy on_b = clt_xy_along(gap->point, gap->distance, gap->normal);
    *(clt_query_result *)out =
        (clt_query_result){gap->distance, gap->normal.x, gap->normal.y, gap->point.x, gap->point.y, on_b.x, on_b.y};
}

CLT_COLD int32_t clt_query_distance(const double *core_a, int32_t count_a, double radius_a, const double *core_b,
                                    int32_t count_b, double radius_b, double *out) {
    int32_t status = check_shape(core_a, count_a, radius_a, out);
    if (status == CLT_OK) status = check_shape(core_b, count_b, radius_b, out);
    if (status < 0) return status;
    clt_meeting gap = clt_measure_gap(&(clt_solid){(const clt_xy *)core_a, count_a, radius_a},
                                      &(clt_solid){(const clt_xy *)core_b, count_b, radius_b});
    clt_report_gap(&gap, out);
    return CLT_OK;
}

CLT_COLD int32_t clt_query_sweep(const double *core_a, int32_t count_a, double radius_a, const double *core_b,
                                 int32_t count_b, double radius_b, double dx, double dy, double *out) {
    const double move[] = {dx, dy};
    int32_t status = clt_xy_check(move, 1);
    if (status == CLT_OK) status = clt_query_distance(core_a, count_a, radius_a, core_b, count_b, radius_b, out);
    if (status < 0) return status;
    if (out[0] < -COINCIDENT) return CLT_QUERY_INSIDE;
    double range = clt_xy_length((clt_xy){dx, dy});
    // The line through the nearest point keeps them apart unless B closes in on it.
    if (out[0] > range || dx * out[1] + dy * out[2] >= 0.0 || range == 0.0) return CLT_QUERY_MISS;
    clt_meeting entry;
    clt_find_entry(&(clt_solid){(const clt_xy *)core_a, count_a, radius_a},
                   &(clt_solid){(const clt_xy *)core_b, count_b, radius_b}, (clt_xy){dx / range, dy / range}, &entry);
    if (entry.distance > range) return CLT_QUERY_MISS;
    if (entry.distance < 0.0) entry.distance = 0.0;
    clt_report_gap(&entry, out);
    return CLT_QUERY_HIT;
}

int32_t clt_query_raycast(const double *core_xy, int32_t count, double radius, double x0, double y0, double x1,
                          double y1, double *out) {
    const double start[] = {x0, y0};
    return clt_query_sweep(core_xy, count, radius, start, 1, 0.0, x1 - x0, y1 - y0, out);
}

CLT_COMPACT int32_t clt_query_corners(const double *core_a, int32_t count_a, const double *core_b, int32_t count_b,
                                      double normal_x, double normal_y, double *out) {
    int32_t found = 0;
    for (int side = 0; side < 2; side++) {
        const clt_xy *points = (const clt_xy *)(side ? core_a : core_b);
        int32_t count = side ? count_a : count_b;
        int32_t status = check_shape((const double *)points, count, 0.0, out);
        if (status < 0) return status;
        if (count_a < 3 || count_b < 3) continue;

        clt_xy inward = side ? (clt_xy){normal_x, normal_y} : (clt_xy){-normal_x, -normal_y};
        int32_t corners[2] = {0, 0};
        for (int32_t i = 1; i < count; i++) {
            if (clt_xy_dot(clt_xy_sub(points[i], points[corners[0]]), inward) > 0.0) corners[0] = i;
        }
        int32_t before = (corners[0] + count - 1) % count;
        int32_t after = (corners[0] + 1) % count;
        corners[1] = clt_xy_dot(clt_xy_sub(points[after], points[before]), inward) > 0.0 ? after : before;
        for (int i = 0; i < 2 && found < 2; i++) {
            double gap[7] = {0.0};
            const clt_xy *corner = &points[corners[i]];
            status = clt_query_distance(side ? core_b : core_a, side ? count_b : count_a, 0.0, &corner->x, 1, 0.0, gap);
            if (status < 0) return status;
            if (gap[0] > COINCIDENT) continue;
            out[3 * found] = corner->x;
            out[3 * found + 1] = corner->y;
            out[3 * found++ + 2] = side ? -1 - corners[i] : corners[i];
        }
    }
    return found;
}

// Measures of an outline, and its convex hull.
#include "base/base.h"
#include "geometry/point.h"

int32_t clt_outline_measure(const double *xy, int32_t count, double *out) {
    int32_t status = out ? clt_xy_check(xy, count) : CLT_OUT_OF_RANGE;
    if (status < 0) return status;
    const clt_xy *points = (const clt_xy *)xy;

    // Sums over a fan of triangles from the first point, which keeps their precision far from the origin.
    clt_xy sum = {0.0, 0.0};
    clt_xy moment = {0.0, 0.0};
    clt_xy a = {0.0, 0.0};
    double twice_area = 0.0;
    double second_moment = 0.0;
    double extent_squared = 0.0;
    for (int32_t i = 1; i < count; i++) {
        clt_xy b = clt_xy_sub(points[i], points[0]);
        double weight = clt_xy_cross(a, b);
        twice_area += weight;
        moment = clt_xy_along(moment, weight, clt_xy_along(a, 1.0, b));
        second_moment += weight * (clt_xy_dot(a, a) + clt_xy_dot(a, b) + clt_xy_dot(b, b));
        sum = clt_xy_along(sum, 1.0, b);
        if (clt_xy_dot(b, b) > extent_squared) extent_squared = clt_xy_dot(b, b);
        a = b;
    }

    // An area this small is what rounding leaves of points on a line.
    bool flat = __builtin_fabs(twice_area) <= 1e-13 * extent_squared;
    clt_xy centre = flat ? (clt_xy){sum.x / count, sum.y / count}
                         : (clt_xy){moment.x / (3.0 * twice_area), moment.y / (3.0 * twice_area)};
    out[0] = flat ? 0.0 : 0.5 * twice_area;
    out[1] = points[0].x + centre.x;
    out[2] = points[0].y + centre.y;
    out[3] = flat ? 0.0 : second_moment / (6.0 * twice_area) - clt_xy_dot(centre, centre);
    return CLT_OK;
}

CLT_COMPACT int32_t clt_outline_hull(const double *xy, int32_t count, int32_t *indices) {
    int32_t status = indices ? clt_xy_check(xy, count) : CLT_OUT_OF_RANGE;
    if (status < 0) return status;
    const clt_xy *points = (const clt_xy *)xy;
    int32_t *chain = clt_allocate(sizeof(int32_t) * 2 * (size_t)count);
    if (!chain) return CLT_OUT_OF_MEMORY;

    int32_t *order = indices;
    clt_xy_sort(points, count, order);
    int32_t distinct = 1;
    for (int32_t i = 1; i < count; i++) {
        if (!clt_xy_equal(points[order[i]], points[order[distinct - 1]])) order[distinct++] = order[i];
    }

    // Andrew's monotone chain: left to right along the top, then back along the bottom to the first point. A point
    // joins only the side of the line between the two ends that it lies on, so rounding cannot put it in twice.
    clt_xy left = points[order[0]];
    clt_xy right = points[order[distinct - 1]];
    int32_t size = 0;
    int32_t kept = 1;
    for (int32_t step = 0; step < 2 * distinct - 1; step++) {
        bool returning = step >= distinct;
        int32_t rank = returning ? 2 * distinct - 2 - step : step;
        clt_xy point = points[order[rank]];
        double side = clt_xy_turn(left, right, point);
        if (rank > 0 && rank < distinct - 1 && (returning ? side <= 0.0 : side >= 0.0)) continue;
        while (size > kept && clt_xy_turn(points[chain[size - 2]], points[chain[size - 1]], point) <= 0.0) size--;
        chain[size++] = order[rank];
        if (rank == distinct - 1) kept = size;
    }
    if (size > 1) size--;

    int32_t first = 0;
    for (int32_t i = 1; i < size; i++) {
        if (chain[i] < chain[first]) first = i;
    }
    for (int32_t i = 0; i < size; i++) indices[i] = chain[(first + i) % size];
    clt_free(chain);
    return size;
}

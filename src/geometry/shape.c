#include "geometry/shape.h"

CLT_COLD clt_convex clt_convex_make(const double *xy, int32_t count, float radius, float *block) {
    double sum_x = 0;
    double sum_y = 0;
    double weights = 0;
    int32_t stride = count > 1 ? convex_stride(count) : 0;
    for (int32_t i = 0; i < stride; i++) {
        const double *from = &xy[2 * (i < count ? i : count - 1)];
        const double *to = i + 1 < count ? from + 2 : xy;
        double dx = to[0] - from[0];
        double dy = to[1] - from[1];
        double length = __builtin_sqrt(dx * dx + dy * dy);
        block[i] = (float)from[0];
        block[stride + i] = (float)from[1];
        block[2 * stride + i] = length > 0 ? (float)(dy / length) : 1;
        block[3 * stride + i] = length > 0 ? (float)(-dx / length) : 0;
        if (i >= count) continue;
        // The centre of the perimeter: inside, and not drawn towards a cluster of points.
        sum_x += length * (from[0] + to[0]);
        sum_y += length * (from[1] + to[1]);
        weights += 2 * length;
    }
    clt_vec centre =
        weights > 0 ? vec((float)(sum_x / weights), (float)(sum_y / weights)) : vec((float)xy[0], (float)xy[1]);
    return (clt_convex){block, count, radius, centre};
}

CLT_COLD float clt_convex_min_extent(const clt_convex *shape) {
    if (shape->count < 3) return shape->radius;
    float min_extent = CLT_HUGE;
    for (int32_t i = 0; i < shape->count; i++) {
        min_extent = minf(min_extent, vec_dot(convex_normal(shape, i), vec_sub(convex_point(shape, i), shape->centre)));
    }
    return maxf(min_extent, 0) + shape->radius;
}

CLT_COLD float clt_convex_max_extent(const clt_convex *shape) {
    float max_extent = vec_length(shape->centre);
    for (int32_t i = 0; shape->count > 1 && i < shape->count; i++)
        max_extent = maxf(max_extent, vec_length(convex_point(shape, i)));
    return max_extent;
}

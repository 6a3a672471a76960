// Rounded corners. Scenes are tuned on Matter.js's vertices, so its proportions are kept: an arc's centre is sqrt(2)
// radii in from the corner whatever the angle there, and the arc stops one step short of its end.
#include "base/base.h"
#include "geometry/point.h"

#define MOST_STEPS 10000.0
#define MOST_POINTS (1 << 24)

/// 1.75 * radius^0.32, from square roots alone: each binary digit of the exponent picks one.
CLT_COMPACT static double steps_for(double radius) {
    double steps = 1.75;
    for (uint64_t digits = 0x51eb851eb851ec00U; digits; digits <<= 1U) {
        radius = __builtin_sqrt(radius);
        if (digits >> 63U) steps *= radius;
    }
    return steps;
}

CLT_COMPACT static clt_xy unit(clt_xy a) {
    double length = clt_xy_length(a);
    return length > 0.0 ? (clt_xy){a.x / length, a.y / length} : (clt_xy){0.0, 0.0};
}

CLT_COMPACT int32_t clt_outline_chamfer(const double *xy, int32_t count, const double *radii, int32_t radius_count,
                                        double quality, double fewest, double most, double *out, int32_t capacity) {
    int32_t status = clt_xy_check(xy, count);
    if (status < 0) return status;
    if (!radii || radius_count < 1 || (!out && capacity > 0) || __builtin_isnan(quality)) return CLT_OUT_OF_RANGE;
    if (!(fewest >= 1.0 && fewest <= MOST_STEPS && most >= 1.0 && most <= MOST_STEPS)) return CLT_OUT_OF_RANGE;
    const clt_xy *points = (const clt_xy *)xy;
    clt_xy *rounded = (clt_xy *)out;

    int32_t size = 0;
    for (int32_t i = 0; i < count; i++) {
        double radius = radii[i < radius_count ? i : radius_count - 1];
        if (!(radius >= 0.0 && radius <= 1e15)) return CLT_OUT_OF_RANGE;
        clt_xy corner = points[i];
        clt_xy before = points[(i + count - 1) % count];
        if (clt_xy_equal(before, corner)) continue;
        int32_t after = i;
        while (clt_xy_equal(points[after], corner)) after = (after + 1) % count;

        clt_xy in = unit(clt_xy_sub(corner, before));
        clt_xy onward = unit(clt_xy_sub(points[after], corner));
        double turn = clt_atan2(clt_xy_cross(in, onward), clt_xy_dot(in, onward));
        if (__builtin_fabs(turn) < 1e-9) radius = 0.0;
        double steps = quality < 0.0 ? steps_for(radius) : quality;
        steps = steps < fewest ? fewest : steps;
        steps = steps > most ? most : steps;
        if (steps == 2.0 * __builtin_floor(0.5 * steps) + 1.0) steps += 1.0;
        if (radius == 0.0) steps = 1.0;

        clt_xy centre = clt_xy_along(corner, __builtin_sqrt(2.0) * radius, unit(clt_xy_sub(onward, in)));
        clt_xy start = turn > 0.0 ? (clt_xy){in.y, -in.x} : (clt_xy){-in.y, in.x};
        for (int32_t step = 0; step < steps; step++, size++) {
            if (size >= capacity) continue;
            clt_direction by = clt_direction_of(turn / steps * step);
            clt_xy spoke = {start.x * by.cos - start.y * by.sin, start.x * by.sin + start.y * by.cos};
            rounded[size] = clt_xy_along(centre, radius, spoke);
        }
        if (size > MOST_POINTS) return CLT_OVER_LIMIT;
    }
    return size;
}

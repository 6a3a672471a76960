// Outlines and queries. The first byte picks how the rest become points: tame ones, whose results are checked, or raw
// doubles, which only have to be survived.
#include <assert.h>
#include <stddef.h>
#include <string.h>

#include "../outline_checks.h"

#define MOST_POINTS 48
#define CAPACITY 8192

static double rows[3 * CAPACITY];

static int32_t read_points(const uint8_t *data, size_t size, int mode, clt_xy *points) {
    size_t width = mode == 0 ? sizeof(clt_xy) : 3;
    int32_t count = 0;
    for (; count < MOST_POINTS && size >= width; count++, size -= width, data += width) {
        if (mode == 0) {
            memcpy(&points[count], data, width);
            continue;
        }
        double shake = mode & 2 ? 3e-7 : 0.0;
        double x = (data[0] & (mode & 4 ? 7 : 255)) + shake * (data[2] & 15);
        double y = (data[1] & (mode & 4 ? 7 : 255)) + shake * (data[2] >> 4);
        points[count] = mode & 8 ? (clt_xy){0.8 * x - 0.6 * y, 0.6 * x + 0.8 * y} : (clt_xy){x, y};
    }
    return count;
}

static int32_t convex_hull_of(const clt_xy *points, int32_t count, clt_xy *hull) {
    int32_t indices[MOST_POINTS];
    int32_t size = clt_outline_hull(&points->x, count, indices);
    assert(size <= count || size < 0);
    for (int32_t i = 0; i < size; i++) hull[i] = points[indices[i]];
    return size;
}

/// The reported normal parts the shapes by the reported distance, and a sweep ends with them just touching.
static void check_queries(const clt_xy *points, int32_t count, double radius) {
    clt_xy a[MOST_POINTS] = {{0.0, 0.0}};
    clt_xy b[MOST_POINTS] = {{0.0, 0.0}};
    int32_t count_a = convex_hull_of(points, count / 2, a);
    int32_t count_b = convex_hull_of(points + count / 2, count - count / 2, b);
    double out[7];
    if (clt_query_distance(&a->x, count_a, radius, &b->x, count_b, 0.0, out) < 0) return;
    clt_xy normal = {out[1], out[2]};
    double gap = INFINITY;
    for (int32_t i = 0; i < count_a * count_b; i++) {
        gap = fmin(gap, clt_xy_dot(normal, clt_xy_sub(b[i / count_a], a[i % count_a])) - radius);
    }
    assert(fabs(gap - out[0]) < 1e-3 && fabs(clt_xy_length(normal) - 1.0) < 1e-9);

    clt_xy move = clt_xy_sub(points[0], points[count - 1]);
    int32_t outcome = clt_query_sweep(&a->x, count_a, radius, &b->x, count_b, 0.0, move.x, move.y, out);
    if (outcome != CLT_QUERY_HIT) return;
    for (int32_t i = 0; i < count_b; i++) b[i] = clt_xy_along(b[i], out[0] / clt_xy_length(move), move);
    clt_query_distance(&a->x, count_a, radius, &b->x, count_b, 0.0, out);
    assert(fabs(out[0]) < 1e-5);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size < 1) return 0;
    int mode = data[0] & 15;
    clt_xy points[MOST_POINTS] = {{0.0, 0.0}};
    int32_t count = read_points(data + 1, size - 1, mode, points);
    const double *xy = &points->x;

    clt_xy hull[MOST_POINTS];
    convex_hull_of(points, count, hull);
    clt_outline_measure(xy, count, rows);
    clt_outline_chamfer(xy, count, xy, count, xy[1], 2.0, 14.0, rows, CAPACITY);
    clt_query_sweep(xy, count / 2, xy[0], xy + 2 * (count / 2), count - count / 2, 0.0, xy[2], xy[3], rows);
    clt_query_corners(xy, count / 2, xy + 2 * (count / 2), count - count / 2, xy[0], xy[1], rows);
    int32_t vertices = clt_outline_decompose(xy, count, 0.0, 0.0, rows, CAPACITY);
    if (mode == 0 || count == 0) return 0;

    assert(vertices >= 0 && vertices <= CAPACITY);
    assert(parts_fill_outline(points, count, rows, vertices, 12));
    check_queries(points, count, data[0] >> 4);
    return 0;
}

#include "geometry/point.h"

#include "base/base.h"

// Far past any use; they keep byte counts inside 32 bits and products of coordinates finite.
#define MOST_POINTS (1 << 24)
#define FARTHEST 1e15

CLT_COMPACT __attribute__((noinline)) int32_t clt_xy_check(const double *xy, int32_t count) {
    if (!xy || count < 1) return CLT_BAD_SHAPE;
    if (count > MOST_POINTS) return CLT_OVER_LIMIT;
    for (int32_t i = 0; i < 2 * count; i++) {
        if (!(__builtin_fabs(xy[i]) <= FARTHEST)) return __builtin_isfinite(xy[i]) ? CLT_OUT_OF_RANGE : CLT_NOT_FINITE;
    }
    return CLT_OK;
}

static bool precedes(const clt_xy *points, int32_t a, int32_t b) {
    return clt_xy_equal(points[a], points[b]) ? a < b : clt_xy_before(points[a], points[b]);
}

// Heapsort: no memory, and no slow case.
CLT_COMPACT void clt_xy_sort(const clt_xy *points, int32_t count, int32_t *order) {
    for (int32_t i = 0; i < count; i++) order[i] = i;
    for (int32_t unbuilt = count / 2, size = count; size > 1;) {
        int32_t sinking = unbuilt > 0 ? order[--unbuilt] : order[--size];
        if (size < count) order[size] = order[0];
        int32_t at = unbuilt;
        for (int32_t child = 2 * at + 1; child < size; child = 2 * at + 1) {
            if (child + 1 < size && precedes(points, order[child], order[child + 1])) child++;
            if (!precedes(points, sinking, order[child])) break;
            order[at] = order[child];
            at = child;
        }
        order[at] = sinking;
    }
}
